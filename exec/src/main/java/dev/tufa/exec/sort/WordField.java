package dev.tufa.exec.sort;

import dev.tufa.exec.column.Gather;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Signed words as their distance from the first in order, without the high and low bits that never vary. */
final class WordField implements KeyField {
    private final Vector[] pages;
    private final long[][] values;
    private final int shift;
    private final long flip;
    private final long base;
    private final Extent extent;
    private final int constantLowBits;
    private final int width;

    /**
     * Measures the words that {@code wordsOf} gives for each page.
     *
     * @param skipNulls whether the words of the pages' NULL rows mean nothing, and so must tie
     */
    WordField(
            Vector[] pages,
            int shift,
            boolean descending,
            boolean skipNulls,
            Tasks tasks,
            Workspace workspace,
            Words wordsOf) {
        long[][] words = new long[pages.length][];
        Extent[] extents = new Extent[pages.length];
        tasks.run(pages.length, i -> {
            words[i] = wordsOf.of(pages[i]);
            extents[i] = Extent.of(words[i], skipNulls ? pages[i].nulls() : null, pages[i].count());
        });
        Extent extent = Extent.EMPTY;
        for (Extent part : extents) {
            extent = extent.union(part);
        }
        long filler = extent.min;
        if (skipNulls && Arrays.stream(pages).anyMatch(page -> page.nulls() != null)) {
            tasks.run(pages.length, i -> words[i] = withNullsAs(filler, words[i], pages[i], workspace));
        }
        this.pages = pages;
        this.values = words;
        this.extent = extent;
        this.shift = shift;
        this.flip = descending ? -1 : 0;
        this.base = descending ? ~extent.max : extent.min;
        this.constantLowBits = Long.numberOfTrailingZeros(extent.varying);
        this.width = extent.varying == 0
                ? 0
                : Long.SIZE - Long.numberOfLeadingZeros(extent.max - extent.min) - constantLowBits;
    }

    private static long[] withNullsAs(long filler, long[] words, Vector page, Workspace workspace) {
        boolean[] nulls = page.nulls();
        if (nulls == null) {
            return words;
        }
        long[] filled = words == page.words() ? workspace.unclearedLongs(page.count()) : words;
        for (int i = 0; i < page.count(); i++) {
            filled[i] = unlessNull(words[i], nulls[i], filler);
        }
        return filled;
    }

    /** A mask, because a branch on the flag would be mispredicted. */
    private static long unlessNull(long word, boolean isNull, long filler) {
        return word ^ ((word ^ filler) & -(isNull ? 1 : 0));
    }

    @Override
    public long width() {
        return width;
    }

    @Override
    public void pack(long[] entries, int from, int to, int idMask, long offset, int bits, int target) {
        int dropped = constantLowBits + width - (int) offset - bits;
        long kept = (1L << bits) - 1;
        int positionMask = (1 << shift) - 1;
        for (int i = from; i < to; i++) {
            int id = (int) entries[i] & idMask;
            long distance = (values[id >>> shift][id & positionMask] ^ flip) - base;
            entries[i] |= ((distance >>> dropped) & kept) << target;
        }
    }

    @Override
    public void packPage(long[] entries, int idMask, long offset, int bits, int target) {
        int dropped = constantLowBits + width - (int) offset - bits;
        long kept = (1L << bits) - 1;
        long[] words = values[((int) entries[0] & idMask) >>> shift];
        long flipped = flip;
        long least = base;
        for (int i = 0; i < entries.length; i++) {
            entries[i] |= ((((words[i] ^ flipped) - least) >>> dropped) & kept) << target;
        }
    }

    @Override
    public void pageMoved(int page, int[] order, Vector scratch) {
        int count = pages[page].count();
        if (values[page] != pages[page].words()) {
            long[] moved = scratch.resetWords(Type.BIGINT, count);
            Gather.longs(values[page], SelectionVector.borrow(order, count), moved);
            System.arraycopy(moved, 0, values[page], 0, count);
        }
    }

    /** Replaces entries that hold the whole field, from bit {@code source} up, with their words. */
    void unpack(long[] entries, int count, int source) {
        long kept = (1L << width) - 1;
        for (int i = 0; i < count; i++) {
            entries[i] = ((((entries[i] >>> source) & kept) << constantLowBits) + base) ^ flip;
        }
    }

    /** Returns the least word, which is above {@link #max} if all rows are NULL. */
    long min() {
        return extent.min;
    }

    long max() {
        return extent.max;
    }

    /** Gives a page's words: either its own, or a new array. */
    interface Words {
        long[] of(Vector page);
    }

    /** The least and greatest of some words, and the bits in which any two differ. */
    private record Extent(long min, long max, long varying) {
        static final Extent EMPTY = new Extent(Long.MAX_VALUE, Long.MIN_VALUE, 0);

        static Extent of(long[] words, boolean @Nullable [] nulls, int count) {
            int firstRow = 0;
            while (nulls != null && firstRow < count && nulls[firstRow]) {
                firstRow++;
            }
            if (firstRow == count) {
                return EMPTY;
            }
            long first = words[firstRow];
            long min = first;
            long max = first;
            long varying = 0;
            for (int i = firstRow; i < count; i++) {
                long word = nulls == null ? words[i] : unlessNull(words[i], nulls[i], first);
                varying |= word ^ first;
                if (word < min || word > max) {
                    min = Math.min(min, word);
                    max = Math.max(max, word);
                }
            }
            return new Extent(min, max, varying);
        }

        Extent union(Extent other) {
            if (min > max || other.min > other.max) {
                return min > max ? other : this;
            }
            return new Extent(
                    Math.min(min, other.min), Math.max(max, other.max), varying | other.varying | (min ^ other.min));
        }
    }
}
