package dev.tufa.exec.join;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.expression.RowFilter;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.type.Int128;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of one key of a join's right input, as a test for the scans under its left input: a bitmap where the
 * range allows, and a Bloom filter otherwise. It rejects NULL, and always gives the same answer for the same value.
 */
public final class KeyFilter {
    private static final int BLOOM_BITS_PER_KEY = 16;
    private static final long MAX_BLOOM_WORDS = 1 << 22;

    private final Keys keys;
    private final @Nullable KeyBitmap bitmap;
    private final long[] bloom;
    private final boolean wholeRange;

    KeyFilter(Context context, JoinTable table, int key, int column) {
        this.keys = table.keys(key);
        int rowCount = table.rows().rowCount();
        boolean exact = Keys.suitsBitmap(keys.span(), rowCount, context.memoryLimitBytes());
        long bloomWords = Math.min(MAX_BLOOM_WORDS, 1 + (long) rowCount * BLOOM_BITS_PER_KEY / Long.SIZE);
        table.reserve(exact ? keys.span() / 4 : 16 * bloomWords);
        this.bitmap = exact ? new KeyBitmap(keys.min(), keys.max(), table.workspace()) : null;
        this.bloom = table.workspace().longs(exact ? 0 : (int) LongMath.ceilingPowerOfTwo(bloomWords));
        Vector scratch = new Vector();
        long[] hashes = new long[exact ? 0 : Math.min(context.tuning().batchRows(), rowCount)];
        for (int from = 0; from < rowCount; from += context.tuning().batchRows()) {
            int count = Math.min(context.tuning().batchRows(), rowCount - from);
            add(table.rows().column(column).read(SelectionVector.range(from, count), scratch), hashes);
        }
        this.wholeRange = bitmap != null && rowCount >= keys.span() && bitCount(bitmap.bits()) == keys.span();
    }

    private static long bitCount(long[] bits) {
        return Arrays.stream(bits).map(Long::bitCount).sum();
    }

    private void add(Vector values, long[] hashes) {
        if (bitmap != null) {
            long[] words = values.words();
            for (int i = 0; i < values.count(); i++) {
                if (!values.isNull(i)) {
                    bitmap.add(words[i]);
                }
            }
            return;
        }
        Hashes.ofRows(new Vector[] {values}, values.count(), hashes);
        for (int i = 0; i < values.count(); i++) {
            bloom[(int) hashes[i] & (bloom.length - 1)] |= bloomBits(hashes[i]);
        }
    }

    private static long bloomBits(long hash) {
        return 1L << (hash >>> 26) | 1L << (hash >>> 32) | 1L << (hash >>> 38);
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
                long missing = bloomBits(hashes[row]) & ~bloom[(int) hashes[row] & (bloom.length - 1)];
                kept[count] = row;
                count += (int) (~(missing | -missing) >>> 63);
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
