package dev.tufa.exec.aggregate;

import java.util.Arrays;
import java.util.List;

/** How many rows fell into each of the {@link KeyBuckets}. No group has more rows than its bucket. */
final class BucketCounts {
    private final int[] counts = new int[KeyBuckets.COUNT];

    /** Returns the counts of several workers together. */
    static BucketCounts sum(List<BucketCounts> parts) {
        BucketCounts all = new BucketCounts();
        for (BucketCounts part : parts) {
            for (int bucket = 0; bucket < KeyBuckets.COUNT; bucket++) {
                all.counts[bucket] += part.counts[bucket];
            }
        }
        return all;
    }

    void add(int[] buckets, int count) {
        int[] totals = counts;
        for (int row = 0; row < count; row++) {
            totals[buckets[row]]++;
        }
    }

    /** Returns how many buckets have at least so many rows. */
    int bucketsWith(long leastRows) {
        int buckets = 0;
        for (int count : counts) {
            buckets += (int) ((leastRows - 1 - count) >>> 63);
        }
        return buckets;
    }

    /** Returns the rows of all the buckets that have at least so many. */
    long rowsOfBucketsWith(long leastRows) {
        long rows = 0;
        for (int count : counts) {
            rows += count & ((leastRows - 1 - count) >> 63);
        }
        return rows;
    }

    /** Returns the rows of the fullest bucket for rank 1, of the next for 2, and so on; or 0 if they are below {@code least}. */
    int rowsAtRank(int rank, long least) {
        int[] full = new int[bucketsWith(least)];
        for (int bucket = 0, found = 0; found < full.length; bucket++) {
            full[found] = counts[bucket];
            found += counts[bucket] >= least ? 1 : 0;
        }
        Arrays.sort(full);
        return rank > full.length ? 0 : full[full.length - rank];
    }

    /** Returns a bitmap of the buckets that have at least so many rows, but for those in another. */
    long[] bitmapOfBucketsWith(long leastRows, long[] leftOut) {
        long[] bits = KeyBuckets.none();
        for (int bucket = 0; bucket < counts.length; bucket++) {
            if (counts[bucket] >= leastRows) {
                bits[bucket >>> 6] |= (1L << bucket) & ~leftOut[bucket >>> 6];
            }
        }
        return bits;
    }
}
