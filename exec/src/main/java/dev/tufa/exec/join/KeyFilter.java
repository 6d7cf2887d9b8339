package dev.tufa.exec.join;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.expression.RowFilter;
import dev.tufa.exec.hash.BloomFilter;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.type.Int128;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The values of one key of a join's right input, as a test for the scans under its left input: a bitmap where the
 * range allows, and a Bloom filter otherwise. It rejects NULL, and always gives the same answer for the same value.
 */
public final class KeyFilter {
    private static final int BLOOM_BITS_PER_KEY = 16;
    private static final int FEWEST_BLOOM_BITS_PER_KEY = 8;
    private static final long MAX_BLOOM_WORDS = 1 << 22;
    private static final int BITS_PER_SORTED_ROW = 8;
    private static final int BITMAPS_PER_BUDGET = 32;
    private static final int CACHED_WORDS = 1 << 18;

    private final Keys keys;
    private final @Nullable KeyBitmap bitmap;
    private final BloomFilter bloom;
    private final boolean wholeRange;

    /**
     * How large a filter will be.
     *
     * @param bloomWords 0 for a bitmap
     */
    record Size(int bloomWords, long bytes) {
        /** Chooses a filter for so many right rows, of at most about {@code maxBytes}. */
        static Size of(Keys keys, long rowCount, long memoryLimitBytes, long maxBytes) {
            if (Keys.suitsBitmap(keys.span(), rowCount, memoryLimitBytes) && ofBitmap(keys).bytes <= maxBytes) {
                return ofBitmap(keys);
            }
            long wanted = LongMath.ceilingPowerOfTwo(1 + rowCount * BLOOM_BITS_PER_KEY / Long.SIZE);
            long affordable = Long.highestOneBit(Math.max(1, maxBytes / Long.BYTES));
            int words = (int) Math.min(MAX_BLOOM_WORDS, Math.min(wanted, affordable));
            return new Size(words, HeapSizes.ofArray((long) Long.BYTES * words));
        }

        /** A workspace may round the bitmap's length up to twice as much. */
        private static Size ofBitmap(Keys keys) {
            return new Size(0, keys.span() / 4);
        }

        /** Prefers even a thin bitmap for so many sorted rows, since it finds its rows without a test of each. */
        Size forSorted(Keys keys, long leftRows, long memoryLimitBytes) {
            Size bitmap = ofBitmap(keys);
            boolean pays = keys.span() <= Math.min(Keys.MAX_BITS, BITS_PER_SORTED_ROW * leftRows);
            return pays && bitmap.bytes <= memoryLimitBytes / BITMAPS_PER_BUDGET ? bitmap : this;
        }

        /** Whether the filter rejects nearly all other values. */
        boolean isSelective(long rowCount) {
            return bloomWords == 0 || (long) Long.SIZE * bloomWords >= FEWEST_BLOOM_BITS_PER_KEY * rowCount;
        }
    }

    KeyFilter(Keys keys, KeyBitmap values) {
        this.keys = keys;
        this.bitmap = values;
        this.bloom = new BloomFilter(new long[0]);
        this.wholeRange = isFull(values, keys.span());
    }

    /** {@code fill} adds all of the key's values to its argument. */
    KeyFilter(Keys keys, Size size, Workspace workspace, Consumer<KeyFilter> fill) {
        this.keys = keys;
        this.bitmap = size.bloomWords() == 0 ? new KeyBitmap(keys.min(), keys.max(), workspace) : null;
        this.bloom = new BloomFilter(workspace.longs(size.bloomWords()));
        fill.accept(this);
        this.wholeRange = bitmap != null && isFull(bitmap, keys.span());
    }

    private static boolean isFull(KeyBitmap bitmap, long span) {
        long[] bits = bitmap.bits();
        int word = 0;
        while (bits[word] == -1) {
            word++;
        }
        return (long) Long.SIZE * word + Long.numberOfTrailingZeros(~bits[word]) == span;
    }

    /** Adds a table's one key column. Dealing the rows costs about as much as adding them twice to a small filter. */
    void addAll(KeyColumns column) {
        Context context = column.context();
        int words = bitmap == null ? bloom.word(-1) + 1 : bitmap.bits().length;
        if ((context.threads() <= 2 && words <= CACHED_WORDS) || column.rowCount() <= DealtRows.chunkRows(context)) {
            column.forEachChunk(Tasks.inTurn(context), (values, first) -> add(values[0]));
            return;
        }
        int shift = DealtRows.shiftFor(context, words, column.rowCount());
        try (DealtRows dealt = new DealtRows(
                column,
                ((words - 1) >>> shift) + 1,
                (values, count, out, parts) -> deal(values[0], shift, out, parts))) {
            dealt.forEachPart(
                    part -> dealt.visit(part, (dealtWords, offsets, firstRow, from, to) -> add(dealtWords, from, to)));
        }
    }

    private void deal(Vector values, int shift, long[] words, int[] parts) {
        if (bitmap == null) {
            Hashes.ofRows(new Vector[] {values}, values.count(), words);
        } else {
            System.arraycopy(values.words(), 0, words, 0, values.count());
        }
        for (int i = 0; i < values.count(); i++) {
            int word = bitmap == null ? bloom.word(words[i]) : (int) (words[i] - bitmap.min()) >>> 6;
            parts[i] = values.isNull(i) ? DealtRows.LEFT_OUT : word >>> shift;
        }
    }

    private void add(long[] words, int from, int to) {
        if (bitmap == null) {
            bloom.add(words, from, to);
            return;
        }
        for (int i = from; i < to; i++) {
            bitmap.add(words[i]);
        }
    }

    void add(Vector values) {
        if (bitmap == null) {
            try (Workspace scratch = new Workspace()) {
                long[] hashes = scratch.unclearedLongs(values.count());
                Hashes.ofRows(new Vector[] {values}, values.count(), hashes);
                bloom.add(hashes, values.count());
            }
            return;
        }
        long[] words = values.words();
        for (int i = 0; i < values.count(); i++) {
            if (!values.isNull(i)) {
                bitmap.add(words[i]);
            }
        }
    }

    /** Returns one worker's test of a column that is alike to the key. */
    public RowFilter on(int column) {
        return new Test(column);
    }

    private final class Test implements RowFilter {
        private final int column;
        private final Vector scratch = new Vector();
        private final EntryLookup<KeyBitmap> likelyCodes = new EntryLookup<>(this::likelyCodes);
        private long[] hashes = {};

        Test(int column) {
            this.column = column;
        }

        @Override
        public int keep(MaterializedBatch batch, int[] kept) {
            if (batch.column(column) instanceof NarrowColumn narrow) {
                KeyBitmap members = bitmap != null ? bitmap : likelyCodes.of(narrow.dictionary(), batch.rowCount());
                if (wholeRange) {
                    return narrow.keepBetween(keys.min(), keys.max(), batch.selection(), kept);
                } else if (members != null) {
                    return narrow.keepMembers(members, batch.selection(), kept);
                }
            }
            Vector values = batch.read(column, scratch);
            int count = bitmap == null ? keepLikely(values, kept) : keepMembers(bitmap, values, kept);
            if (values.nulls() != null || values.highs() != null || (bitmap == null && keys.fitsWords())) {
                count = dropUnmatchable(values, kept, count);
            }
            batch.selection().toPositions(kept, count, kept);
            return count;
        }

        private KeyBitmap likelyCodes(Vector entries) {
            int[] codes = new int[entries.count()];
            KeyBitmap members = new KeyBitmap(0, codes.length - 1);
            Arrays.stream(codes, 0, keepLikely(entries, codes)).forEach(members::add);
            return members;
        }

        private int keepMembers(KeyBitmap members, Vector values, int[] kept) {
            long[] words = values.words();
            int count = 0;
            for (int row = 0; row < values.count(); row++) {
                kept[count] = row;
                count += members.bit(words[row]);
            }
            return count;
        }

        private int keepLikely(Vector values, int[] kept) {
            if (hashes.length < values.count()) {
                hashes = new long[values.count()];
            }
            Hashes.ofRows(new Vector[] {values}, values.count(), hashes);
            int count = 0;
            for (int row = 0; row < values.count(); row++) {
                kept[count] = row;
                count += bloom.bit(hashes[row]);
            }
            return count;
        }

        private int dropUnmatchable(Vector values, int[] kept, int count) {
            int left = 0;
            for (int i = 0; i < count; i++) {
                int row = kept[i];
                kept[left] = row;
                left += values.isNull(row) || (keys.fitsWords() && !isInRange(values, row)) ? 0 : 1;
            }
            return left;
        }

        /** Segments are skipped by the range, so a false positive outside it would leave a group half counted. */
        private boolean isInRange(Vector values, int row) {
            long word = values.words()[row];
            return Int128.fitsWord(values.high(row), word) && word >= keys.min() && word <= keys.max();
        }

        @Override
        public @Nullable ColumnRange range() {
            return keys.fitsWords() ? new ColumnRange(column, keys.min(), keys.max()) : null;
        }
    }
}
