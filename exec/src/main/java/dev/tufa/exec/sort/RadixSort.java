package dev.tufa.exec.sort;

import java.util.Arrays;

/** Sorts arrays of entries on one thread, a window of the key at a time. */
final class RadixSort {
    /** Up to here, clearing and summing the counts costs more than comparing. */
    private static final int MAX_INSERTED_ENTRIES = 32;

    private static final int TIED_ENTRIES_AT_ONCE = 128;

    private static final int MAX_DIGIT_BITS = 11;

    private final NormalisedKey key;
    private final long[] tied = new long[2 * TIED_ENTRIES_AT_ONCE];
    private long[] entries = {};
    private long[] spare = {};
    private int[] counts = {};

    RadixSort(NormalisedKey key) {
        this.key = key;
    }

    /**
     * Sorts entries that are in the order of their ids, and hold the window that ends at {@code nextOffset}. They hold
     * it afterwards too.
     */
    void sort(long[] unsorted, long nextOffset) {
        entries = unsorted;
        sortWindow(0, entries.length);
        for (int from = 0; key.continuesAt(nextOffset) && from < entries.length; ) {
            from = settleTies(from, nextOffset);
        }
    }

    /**
     * Sorts the next few ties, and returns where they end. Their further bits are fetched together, since the cache
     * misses of one small tie could not overlap.
     */
    private int settleTies(int from, long offset) {
        int count = 0;
        int to = from;
        for (int end; to < entries.length && count < TIED_ENTRIES_AT_ONCE; to = end) {
            end = endOfTie(to, entries.length);
            for (int i = to; end - to > 1 && end - to <= TIED_ENTRIES_AT_ONCE && i < end; i++) {
                tied[count++] = entries[i];
            }
        }
        key.fill(tied, 0, count, offset);
        for (int start = from, end, taken = 0; start < to; start = end) {
            end = endOfTie(start, to);
            if (end - start > 1) {
                long first = entries[start];
                if (end - start <= TIED_ENTRIES_AT_ONCE) {
                    System.arraycopy(tied, taken, entries, start, end - start);
                    taken += end - start;
                } else {
                    key.fill(entries, start, end, offset);
                }
                sortRange(start, end, skipCommon(start, end, offset));
                key.restore(entries, start, end, first);
            }
        }
        return to;
    }

    /** Recurses only into ties of at most half the range, so that long common prefixes cannot overflow the stack. */
    private void sortRange(int rangeFrom, int rangeTo, long rangeOffset) {
        int from = rangeFrom;
        int to = rangeTo;
        long offset = rangeOffset;
        sortWindow(from, to);
        while (key.continuesAt(offset)) {
            int largeFrom = 0;
            int largeTo = 0;
            for (int start = from, end; start < to; start = end) {
                end = endOfTie(start, to);
                if (end - start > Math.max(1, (to - from) / 2)) {
                    largeFrom = start;
                    largeTo = end;
                } else if (end - start > 1) {
                    sortRange(start, end, refill(start, end, offset));
                }
            }
            if (largeTo == 0) {
                return;
            }
            from = largeFrom;
            to = largeTo;
            offset = refill(from, to, offset);
            sortWindow(from, to);
        }
    }

    private int endOfTie(int start, int to) {
        long last = entries[start] | ((1L << key.idBits()) - 1);
        int end = start + 1;
        while (end < to && entries[end] <= last) {
            end++;
        }
        return end;
    }

    /** Gives tied entries the next window in which they may differ, and returns where it ends. */
    private long refill(int from, int to, long offset) {
        key.fill(entries, from, to, offset);
        return skipCommon(from, to, offset);
    }

    /** As {@link #refill}, for entries that have the window that starts at {@code offset}. */
    private long skipCommon(int from, int to, long offset) {
        long end = key.windowEnd(offset);
        if (!key.continuesAt(end) || varyingBits(from, to) != 0) {
            return end;
        }
        // Looking for a common prefix waits for each cache miss in turn, so it comes second.
        long start = key.skipEqual(entries, from + 1, to, key.id(entries[from]), end);
        if (key.continuesAt(start)) {
            key.fill(entries, from, to, start);
        }
        return key.windowEnd(start);
    }

    private void sortWindow(int from, int to) {
        int count = to - from;
        if (count <= MAX_INSERTED_ENTRIES) {
            insertionSort(entries, from, to);
            return;
        } else if (isSorted(entries, from, to)) {
            return;
        }
        long least = Long.MAX_VALUE;
        long greatest = 0;
        for (int i = from; i < to; i++) {
            least = Math.min(least, entries[i]);
            greatest = Math.max(greatest, entries[i]);
        }
        int lowest = Long.numberOfTrailingZeros(varyingBits(from, to));
        long base = least & (-1L << lowest);
        int width = Long.SIZE - Long.numberOfLeadingZeros((greatest - base) >>> lowest);
        int digitBits = Math.min(MAX_DIGIT_BITS, PagedColumn.shiftFor(count));
        // Two digits leave few neighbours undecided, and settling those costs less than further passes over all.
        int sorted = Math.min(width, 2 * digitBits);
        int shift = lowest + width - sorted;
        spare = spare.length < count ? new long[count] : spare;
        if (sorted <= digitBits) {
            distribute(entries, from, spare, 0, count, base, shift, sorted);
            System.arraycopy(spare, 0, entries, from, count);
        } else {
            distribute(entries, from, spare, 0, count, base, shift, sorted / 2);
            distribute(spare, 0, entries, from, count, base, shift + sorted / 2, sorted - sorted / 2);
        }
        if (sorted < width) {
            settleLowBits(from, to, base, shift);
        }
    }

    /** Sorts each run of entries that agree from bit {@code shift} up, if it is out of order. */
    private void settleLowBits(int from, int to, long base, int shift) {
        for (int i = from + 1; i < to; i++) {
            if (entries[i - 1] > entries[i]) {
                long high = (entries[i] - base) >>> shift;
                int start = i - 1;
                while (start > from && (entries[start - 1] - base) >>> shift == high) {
                    start--;
                }
                while (i < to && (entries[i] - base) >>> shift == high) {
                    i++;
                }
                sortWindow(start, i);
            }
        }
    }

    private static void insertionSort(long[] entries, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long entry = entries[i];
            int place = i;
            for (; place > from && entries[place - 1] > entry; place--) {
                entries[place] = entries[place - 1];
            }
            entries[place] = entry;
        }
    }

    static boolean isSorted(long[] entries, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (entries[i - 1] > entries[i]) {
                return false;
            }
        }
        return true;
    }

    /** Returns the bits of the window in which any two entries differ. */
    private long varyingBits(int from, int to) {
        long first = entries[from];
        long varying = 0;
        for (int i = from; i < to; i++) {
            varying |= entries[i] ^ first;
        }
        return varying & -(1L << key.idBits());
    }

    private void distribute(
            long[] source, int from, long[] target, int targetFrom, int count, long base, int shift, int bits) {
        int mask = (1 << bits) - 1;
        counts = counts.length <= mask ? new int[mask + 1] : counts;
        int[] next = counts;
        Arrays.fill(next, 0, mask + 1, 0);
        for (int i = from; i < from + count; i++) {
            next[(int) ((source[i] - base) >>> shift) & mask]++;
        }
        for (int digit = 0, start = targetFrom; digit <= mask; digit++) {
            int size = next[digit];
            next[digit] = start;
            start += size;
        }
        for (int i = from; i < from + count; i++) {
            long entry = source[i];
            target[next[(int) ((entry - base) >>> shift) & mask]++] = entry;
        }
    }
}
