package dev.tufa.exec.sort;

import java.util.Arrays;

/** Sorts one array of entries on one thread, a window of the key at a time. */
final class RadixSort {
    /** Below this, clearing and summing the counts costs more than comparing. */
    private static final int MIN_RADIX_ENTRIES = 128;

    private static final int MAX_DIGIT_BITS = 11;

    private final NormalisedKey key;
    private final long[] entries;
    private long[] spare = {};
    private int[] counts = {};

    private RadixSort(NormalisedKey key, long[] entries) {
        this.key = key;
        this.entries = entries;
    }

    /** Sorts entries that are in the order of their ids, and hold the window that ends at {@code nextOffset}. */
    static void sort(NormalisedKey key, long[] entries, long nextOffset) {
        new RadixSort(key, entries).sortRange(0, entries.length, nextOffset);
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
        long end = key.windowEnd(offset);
        if (!key.continuesAt(end) || varyingBits(from, to) != 0) {
            return end;
        }
        // Looking for a common prefix waits for each cache miss in turn, so it comes second.
        long start = key.skipEqual(entries, from + 1, to, key.id(entries[from]), end);
        key.fill(entries, from, to, start);
        return key.windowEnd(start);
    }

    private void sortWindow(int from, int to) {
        if (isSorted(entries, from, to)) {
            return;
        }
        int count = to - from;
        if (count < MIN_RADIX_ENTRIES) {
            Arrays.sort(entries, from, to);
            return;
        }
        long varying = varyingBits(from, to);
        int lowest = Long.numberOfTrailingZeros(varying);
        int width = Long.SIZE - Long.numberOfLeadingZeros(varying) - lowest;
        int passes = ceilDiv(width, Math.min(MAX_DIGIT_BITS, PagedColumn.shiftFor(count)));
        int digitBits = ceilDiv(width, passes);
        spare = spare.length < count ? new long[count] : spare;
        counts = counts.length < 1 << digitBits ? new int[1 << digitBits] : counts;
        for (int pass = 0; pass < passes; pass++) {
            int shift = lowest + pass * digitBits;
            if (pass % 2 == 0) {
                distribute(entries, from, spare, 0, count, shift, (1 << digitBits) - 1);
            } else {
                distribute(spare, 0, entries, from, count, shift, (1 << digitBits) - 1);
            }
        }
        if (passes % 2 == 1) {
            System.arraycopy(spare, 0, entries, from, count);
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

    private void distribute(long[] source, int from, long[] target, int targetFrom, int count, int shift, int mask) {
        int[] next = counts;
        Arrays.fill(next, 0, mask + 1, 0);
        for (int i = from; i < from + count; i++) {
            next[(int) (source[i] >>> shift) & mask]++;
        }
        for (int digit = 0, start = targetFrom; digit <= mask; digit++) {
            int size = next[digit];
            next[digit] = start;
            start += size;
        }
        for (int i = from; i < from + count; i++) {
            long entry = source[i];
            target[next[(int) (entry >>> shift) & mask]++] = entry;
        }
    }

    private static int ceilDiv(int dividend, int divisor) {
        return (dividend + divisor - 1) / divisor;
    }
}
