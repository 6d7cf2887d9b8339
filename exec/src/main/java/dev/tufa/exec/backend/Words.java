package dev.tufa.exec.backend;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.SelectionVector;
import java.util.Arrays;

/**
 * Words stored as a base plus a narrow element, all within a known range. This class answers what the range alone
 * decides, and picks a loop for the rest; the generated subclasses hold the loops.
 */
abstract class Words {
    /** One search costs about as much as testing this many rows. */
    private static final int ROWS_PER_SEARCH = 16;

    private static final int FEWEST_ROWS_IN_LANES = 256;

    /** So many rows tell whether a filter keeps few, which is at most one in 64. */
    private static final int SAMPLE_ROWS = 128;

    private static final int FEW_OF_SAMPLE = 2;

    final int count;
    final long base;
    final long min;
    final long max;

    Words(int count, long base, long min, long max) {
        this.count = count;
        this.base = base;
        this.min = min;
        this.max = max;
    }

    /** Returns the bytes that one element takes. */
    abstract int width();

    abstract long get(int position);

    /** Copies a range of elements as they are, the lowest byte of each first. */
    abstract void copyElements(int from, int rows, byte[] out);

    abstract void readRange(int from, int rows, long[] out);

    abstract void readList(int[] positions, int rows, long[] out);

    /** Keeps the elements from {@code low} to {@code low + span}, which may wrap round but leaves some out. */
    abstract int keepBetweenInRange(long low, long span, int from, int rows, int[] kept);

    abstract int keepBetweenInList(long low, long span, int[] positions, int rows, int[] kept);

    /** Keeps the elements whose bit, at {@code element + shift} modulo the bitmap's length, is set. */
    abstract int keepSetInRange(long[] bits, int shift, int from, int rows, int[] kept);

    abstract int keepSetInList(long[] bits, int shift, int[] positions, int rows, int[] kept);

    /** As {@link #keepSetInRange}, with a byte for each bit. */
    abstract int keepFlaggedInRange(byte[] flags, int shift, int from, int rows, int[] kept);

    abstract int keepFlaggedInList(byte[] flags, int shift, int[] positions, int rows, int[] kept);

    /** As {@link #keepSetInRange}, by a branch, which is quicker where it is hardly ever taken. */
    abstract int keepFewSetInRange(long[] bits, int shift, int from, int rows, int[] kept);

    /** One step of several binary searches: moves a position up by {@code half} if all that it passes is too low. */
    abstract void searchStep(int[] positions, int[] targets, int searches, int half, int shift);

    /** Keeps the run of elements, starting at each position, for which {@code element + shift} is the target. */
    abstract int keepRuns(int[] positions, int[] targets, int searches, int shift, int end, int[] kept);

    /** Takes the words as a bitmap, and writes whether the bit at each position is clear. */
    abstract void readClearBits(int[] positions, int rows, boolean[] clear);

    /** Takes the words as a bitmap, and narrows a list of positions in place to those whose bit is set. */
    abstract int keepSetBits(int[] positions, int rows);

    final long memorySize() {
        return (long) width() * count;
    }

    final void read(SelectionVector rows, long[] out) {
        int[] positions = rows.positions();
        if (positions == null) {
            readRange(rows.offset(), rows.count(), out);
        } else {
            readList(positions, rows.count(), out);
        }
    }

    final int keepBetween(long low, long high, SelectionVector rows, int[] kept) {
        long from = Math.max(low, min);
        long to = Math.min(high, max);
        if (from > to) {
            return 0;
        } else if (from == min && to == max) {
            return keepAll(rows, kept);
        }
        return keepElements(from - base, to - from, rows, kept);
    }

    /** Returns the part of a range of words that never fall which lies from {@code low} to {@code high}. */
    final SelectionVector sortedBetween(long low, long high, SelectionVector range) {
        range.checkWithin(count);
        int end = range.offset() + range.count();
        int from = low <= min ? range.offset() : firstAbove(low - 1, range.offset(), end);
        return SelectionVector.range(from, firstAbove(high, from, end) - from);
    }

    /** As {@link dev.tufa.exec.column.SearchableColumn#findRuns}. Each search goes on from where the last one ended. */
    final void findRuns(long[] keys, int from, int to, int[] starts, int[] ends) {
        int position = 0;
        for (int i = from; i < to; i++) {
            starts[i] = keys[i] == min ? 0 : nextAbove(keys[i] - 1, position);
            position = nextAbove(keys[i], starts[i]);
            ends[i] = position;
        }
    }

    /** Takes ever longer steps, so that a near word costs little. */
    private int nextAbove(long word, int from) {
        int low = from;
        int step = 1;
        for (; step <= count - low && get(low + step - 1) <= word; step *= 2) {
            low += step;
        }
        return firstAbove(word, low, low + Math.min(step - 1, count - low));
    }

    private int firstAbove(long word, int from, int to) {
        if (from == to || get(from) > word) {
            return from;
        } else if (get(to - 1) <= word) {
            return to;
        }
        int middle = (from + to) >>> 1;
        return get(middle) > word ? firstAbove(word, from, middle) : firstAbove(word, middle + 1, to);
    }

    final int keepAllBut(long word, SelectionVector rows, int[] kept) {
        if (word < min || word > max) {
            return keepAll(rows, kept);
        }
        // From the next element on, and all the way round the loop's unsigned arithmetic to the one before.
        return min == max ? 0 : keepElements(word + 1 - base, width() == Long.BYTES ? -2 : (1L << 32) - 2, rows, kept);
    }

    private int keepElements(long low, long span, SelectionVector rows, int[] kept) {
        int[] positions = rows.positions();
        if (positions != null) {
            return keepBetweenInList(low, span, positions, rows.count(), kept);
        } else if (width() > Short.BYTES || rows.count() < FEWEST_ROWS_IN_LANES) {
            return keepBetweenInRange(low, span, rows.offset(), rows.count(), kept);
        }
        int whole = rows.count() & -Lanes.ROWS;
        int keptCount = Lanes.keepBetween(this, low, span, rows.offset(), whole, kept);
        if (whole == rows.count()) {
            return keptCount;
        }
        int[] last = new int[Lanes.ROWS];
        int lastCount = keepBetweenInRange(low, span, rows.offset() + whole, rows.count() - whole, last);
        System.arraycopy(last, 0, kept, keptCount, lastCount);
        return keptCount + lastCount;
    }

    final int keepMembers(KeyBitmap members, SelectionVector rows, int[] kept) {
        if (max < members.min() || min > members.max()) {
            return 0;
        } else if (min == max) {
            return members.bit(min) == 0 ? 0 : keepAll(rows, kept);
        }
        int shift = (int) (base - members.min());
        int count = keepsFew(members, shift, rows, kept)
                ? keepFewSetInRange(members.bits(), shift, rows.offset(), rows.count(), kept)
                : keepSet(members, shift, rows, kept);
        return members.wrapsOntoMembers(min, max)
                ? keepBetween(members.min(), members.max(), SelectionVector.borrow(kept, count), kept)
                : count;
    }

    private boolean keepsFew(KeyBitmap members, int shift, SelectionVector rows, int[] scratch) {
        return rows.positions() == null
                && rows.count() >= 16 * SAMPLE_ROWS
                && keepSetInRange(members.bits(), shift, rows.offset(), SAMPLE_ROWS, scratch) <= FEW_OF_SAMPLE;
    }

    private int keepSet(KeyBitmap members, int shift, SelectionVector rows, int[] kept) {
        int[] positions = rows.positions();
        byte[] flags = members.flags(rows.count());
        if (flags == null) {
            return positions == null
                    ? keepSetInRange(members.bits(), shift, rows.offset(), rows.count(), kept)
                    : keepSetInList(members.bits(), shift, positions, rows.count(), kept);
        }
        return positions == null
                ? keepFlaggedInRange(flags, shift, rows.offset(), rows.count(), kept)
                : keepFlaggedInList(flags, shift, positions, rows.count(), kept);
    }

    /**
     * As {@link #keepMembers}, for words that never fall. Where few members lie between the first and last word of a
     * range, it searches for those instead of testing every row. The searches advance together, so that they overlap.
     */
    final int keepSortedMembers(KeyBitmap members, SelectionVector rows, int[] kept) {
        int most = rows.count() / ROWS_PER_SEARCH;
        if (rows.positions() != null || most == 0 || LongMath.saturatedSubtract(max, min) >= 1 << 30) {
            return keepMembers(members, rows, kept);
        }
        int end = rows.offset() + rows.count();
        int[] targets = members.offsetsBetween(get(rows.offset()), get(end - 1), most);
        if (targets == null) {
            return keepMembers(members, rows, kept);
        }
        int shift = (int) (base - members.min());
        int[] positions = new int[targets.length];
        Arrays.fill(positions, rows.offset());
        for (int length = rows.count(); length > 1; length -= length >>> 1) {
            searchStep(positions, targets, targets.length, length >>> 1, shift);
        }
        return keepRuns(positions, targets, targets.length, shift, end, kept);
    }

    static int keepAll(SelectionVector rows, int[] kept) {
        if (rows.positions() != kept) {
            rows.copyTo(kept, 0);
        }
        return rows.count();
    }
}
