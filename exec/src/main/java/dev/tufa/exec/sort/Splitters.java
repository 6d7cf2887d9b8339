package dev.tufa.exec.sort;

import java.util.Arrays;

/** The last entry that each bucket may hold, with a table that leads from an entry's top bits to a few buckets. */
final class Splitters {
    private static final int MAX_CELL_BITS = 13;
    private static final int CELL_BITS_PER_BUCKET = 5;

    /** Padded with the greatest long, so that a search may step past the last. */
    private final long[] lasts;

    private final int bucketCount;
    private final long least;
    private final long span;
    private final int shift;
    private final char[] firstBuckets;
    private final int firstStep;

    /** Takes at least one splitter, in order. One more bucket follows the last. */
    Splitters(long[] splitters) {
        this.bucketCount = splitters.length + 1;
        this.lasts = Arrays.copyOf(splitters, 3 * bucketCount);
        Arrays.fill(lasts, splitters.length, lasts.length, Long.MAX_VALUE);
        this.least = Math.max(0, splitters[0]);
        this.span = Math.max(0, splitters[splitters.length - 1]) - least;
        int cellBits = Math.min(MAX_CELL_BITS, PagedColumn.shiftFor(bucketCount) + CELL_BITS_PER_BUCKET);
        this.shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(span) - cellBits);
        this.firstBuckets = new char[(int) (span >>> shift) + 1];
        int widest = 0;
        for (int cell = 1, bucket = 0; cell < firstBuckets.length; cell++) {
            while (lasts[bucket] < least + ((long) cell << shift)) {
                bucket++;
            }
            firstBuckets[cell] = (char) bucket;
            widest = Math.max(widest, bucket - firstBuckets[cell - 1]);
        }
        this.firstStep =
                Integer.highestOneBit(Math.max(widest, splitters.length - firstBuckets[firstBuckets.length - 1]));
    }

    int bucketCount() {
        return bucketCount;
    }

    /** Returns how many different entries a bucket other than the first may hold. */
    long width(int bucket) {
        return lasts[bucket] - lasts[bucket - 1];
    }

    /** Does one step of every entry's binary search at a time, so that no step waits for another. */
    void classify(long[] entries, int[] buckets) {
        for (int i = 0; i < entries.length; i++) {
            long offset = entries[i] - least;
            long beyond = span - (offset & ~(offset >> 63));
            buckets[i] = firstBuckets[(int) ((span - (beyond & ~(beyond >> 63))) >>> shift)];
        }
        for (int step = firstStep; step > 0; step /= 2) {
            for (int i = 0; i < entries.length; i++) {
                buckets[i] += step & (int) ((lasts[buckets[i] + step - 1] - entries[i]) >> 63);
            }
        }
    }
}
