package dev.tufa.exec.backend;

import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.SelectionVector;

/**
 * Words stored as a base plus a narrow element, all within a known range. This class answers what the range alone
 * decides, and picks a loop for the rest; the generated subclasses hold the loops.
 */
abstract class Words {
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

    abstract void readRange(int from, int rows, long[] out);

    abstract void readList(int[] positions, int rows, long[] out);

    /** Keeps the elements from {@code low} to {@code low + span}, a proper part of the words' range. */
    abstract int keepBetweenInRange(long low, long span, int from, int rows, int[] kept);

    abstract int keepBetweenInList(long low, long span, int[] positions, int rows, int[] kept);

    /** Keeps the elements whose bit, at {@code element + shift}, is set. Every such bit exists. */
    abstract int keepSetInRange(long[] bits, long shift, int from, int rows, int[] kept);

    abstract int keepSetInList(long[] bits, long shift, int[] positions, int rows, int[] kept);

    /** As {@link #keepSetInRange}, but an element outside the bitmap tests the clear bit at {@code spare}. */
    abstract int keepClampedInRange(long[] bits, long shift, long spare, int from, int rows, int[] kept);

    abstract int keepClampedInList(long[] bits, long shift, long spare, int[] positions, int rows, int[] kept);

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
        int[] positions = rows.positions();
        return positions == null
                ? keepBetweenInRange(from - base, to - from, rows.offset(), rows.count(), kept)
                : keepBetweenInList(from - base, to - from, positions, rows.count(), kept);
    }

    final int keepMembers(KeyBitmap members, SelectionVector rows, int[] kept) {
        if (max < members.min() || min > members.max()) {
            return 0;
        } else if (min == max) {
            return members.bit(min) == 0 ? 0 : keepAll(rows, kept);
        }
        long[] bits = members.bits();
        long shift = base - members.min();
        int[] positions = rows.positions();
        if (min >= members.min() && max <= members.max()) {
            return positions == null
                    ? keepSetInRange(bits, shift, rows.offset(), rows.count(), kept)
                    : keepSetInList(bits, shift, positions, rows.count(), kept);
        }
        long spare = members.max() - members.min() + 1;
        return positions == null
                ? keepClampedInRange(bits, shift, spare, rows.offset(), rows.count(), kept)
                : keepClampedInList(bits, shift, spare, positions, rows.count(), kept);
    }

    private static int keepAll(SelectionVector rows, int[] kept) {
        int[] positions = rows.positions();
        int count = rows.count();
        if (positions == null) {
            int from = rows.offset();
            for (int i = 0; i < count; i++) {
                kept[i] = from + i;
            }
        } else if (positions != kept) {
            System.arraycopy(positions, 0, kept, 0, count);
        }
        return count;
    }
}
