package dev.tufa.exec.sort;

import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Sorts any number of entries by dealing them into buckets between sampled splitters, which tasks then sort in cache.
 * A window that is common in the sample gets a bucket of its own, and that is dealt again on the next window, so skew
 * and long common prefixes leave no task with most of the work.
 */
final class SampleSort {
    private static final int CHUNK_ENTRIES = 1 << 15;
    private static final int MAX_SPLITTERS = 1023;
    private static final int SAMPLES_PER_BUCKET = 16;

    /** Bounds the stack; whatever still ties this deep is left to one task. */
    private static final int MAX_DEPTH = 16;

    private final NormalisedKey key;
    private final Tasks tasks;

    SampleSort(NormalisedKey key, Tasks tasks) {
        this.key = key;
        this.tasks = tasks;
    }

    /** Returns an entry for every row of pages of the given sizes, in order, as blocks that are not empty. */
    List<long[]> sort(int[] pageSizes, int shift) {
        List<long[]> sorted = new ArrayList<>();
        sort(enumerate(pageSizes, shift), 0, 0, sorted);
        return sorted;
    }

    private long[][] enumerate(int[] pageSizes, int shift) {
        int[] firstRows = new int[pageSizes.length + 1];
        for (int page = 0; page < pageSizes.length; page++) {
            firstRows[page + 1] = firstRows[page] + pageSizes[page];
        }
        int rowCount = firstRows[pageSizes.length];
        long[][] chunks = new long[(rowCount - 1) / CHUNK_ENTRIES + 1][];
        tasks.run(chunks.length, index -> {
            int first = index * CHUNK_ENTRIES;
            long[] chunk = new long[Math.min(CHUNK_ENTRIES, rowCount - first)];
            for (int page = floorIndex(firstRows, first), filled = 0; filled < chunk.length; page++) {
                long idOfFirst = ((long) page << shift) + first - firstRows[page];
                int end = Math.min(chunk.length, firstRows[page + 1] - first);
                for (; filled < end; filled++) {
                    chunk[filled] = idOfFirst + filled;
                }
            }
            chunks[index] = chunk;
        });
        return chunks;
    }

    /** Returns the index of the last of some strictly rising values that is at most {@code value}. */
    static int floorIndex(int[] values, int value) {
        int found = Arrays.binarySearch(values, value);
        return found >= 0 ? found : -found - 2;
    }

    /** Sorts chunks of entries that tie before {@code tiedUpTo}. All chunks but the last are full. */
    private void sort(long[][] chunks, long tiedUpTo, int depth, List<long[]> sorted) {
        int firstId = key.id(chunks[0][0]);
        long[] offsets = new long[chunks.length];
        tasks.run(chunks.length, i -> offsets[i] = key.skipEqual(chunks[i], 0, chunks[i].length, firstId, tiedUpTo));
        long offset = Longs.min(offsets);
        long nextOffset = key.windowEnd(offset);
        tasks.run(chunks.length, i -> key.fill(chunks[i], 0, chunks[i].length, offset));
        if (chunks.length == 1) {
            RadixSort.sort(key, chunks[0], nextOffset);
        }
        if (chunks.length == 1 || (!key.continuesAt(nextOffset) && isSorted(chunks))) {
            Collections.addAll(sorted, chunks);
        } else {
            sortBuckets(chunks, nextOffset, depth, sorted);
        }
    }

    private static boolean isSorted(long[][] chunks) {
        long previous = 0;
        for (long[] chunk : chunks) {
            if (previous > chunk[0] || !RadixSort.isSorted(chunk, 0, chunk.length)) {
                return false;
            }
            previous = chunk[chunk.length - 1];
        }
        return true;
    }

    private void sortBuckets(long[][] chunks, long nextOffset, int depth, List<long[]> sorted) {
        long[] splitters = splitters(chunks, key.continuesAt(nextOffset));
        long[][] buckets = deal(chunks, splitters);
        boolean[] again = new boolean[buckets.length];
        for (int i = 1; i < splitters.length; i++) {
            again[i] = key.continuesAt(nextOffset)
                    && depth < MAX_DEPTH
                    && buckets[i].length > 2 * CHUNK_ENTRIES
                    && splitters[i] - splitters[i - 1] == 1L << key.idBits();
        }
        tasks.run(buckets.length, i -> {
            if (!again[i]) {
                RadixSort.sort(key, buckets[i], nextOffset);
            }
        });
        for (int i = 0; i < buckets.length; i++) {
            if (again[i]) {
                sort(takeAsChunks(buckets, i), nextOffset, depth + 1, sorted);
            } else if (buckets[i].length > 0) {
                sorted.add(buckets[i]);
            }
        }
    }

    private static long[][] takeAsChunks(long[][] buckets, int index) {
        long[] bucket = buckets[index];
        buckets[index] = new long[0];
        long[][] chunks = new long[(bucket.length - 1) / CHUNK_ENTRIES + 1][];
        for (int i = 0; i < chunks.length; i++) {
            int from = i * CHUNK_ENTRIES;
            chunks[i] = Arrays.copyOfRange(bucket, from, from + Math.min(CHUNK_ENTRIES, bucket.length - from));
        }
        return chunks;
    }

    /**
     * Returns the last entry that each bucket may hold, padded to a power of two.
     *
     * @param keepTiesTogether whether entries with equal windows have yet to be compared, and so must share a bucket
     */
    private long[] splitters(long[][] chunks, boolean keepTiesTogether) {
        int wanted = Math.min(MAX_SPLITTERS, chunks.length);
        long entryCount = (chunks.length - 1L) * CHUNK_ENTRIES + chunks[chunks.length - 1].length;
        long[] sample = new long[(wanted + 1) * SAMPLES_PER_BUCKET];
        SplittableRandom random = new SplittableRandom(entryCount);
        long idBits = keepTiesTogether ? (1L << key.idBits()) - 1 : 0;
        for (int i = 0; i < sample.length; i++) {
            long index = random.nextLong(entryCount);
            sample[i] = chunks[(int) (index / CHUNK_ENTRIES)][(int) (index % CHUNK_ENTRIES)] | idBits;
        }
        Arrays.sort(sample);
        long[] splitters = new long[wanted];
        for (int i = 0; i < wanted; i++) {
            splitters[i] = sample[(i + 1) * SAMPLES_PER_BUCKET];
            if (keepTiesTogether && i > 0 && splitters[i] == splitters[i - 1] && !opensOwnBucket(splitters, i - 1)) {
                splitters[i - 1] -= idBits + 1;
            }
        }
        long[] padded = Arrays.copyOf(splitters, Integer.highestOneBit(wanted) * 2);
        Arrays.fill(padded, wanted, padded.length, Long.MAX_VALUE);
        return padded;
    }

    /** Whether the bucket that ends at a splitter already holds nothing but that splitter's window. */
    private boolean opensOwnBucket(long[] splitters, int index) {
        return index > 0 && splitters[index] - splitters[index - 1] <= 1L << key.idBits();
    }

    /** Moves the entries to their buckets, keeping their order, and lets go of the chunks. */
    private long[][] deal(long[][] chunks, long[] splitters) {
        char[][] bucketOf = new char[chunks.length][];
        int[][] next = new int[chunks.length][splitters.length];
        tasks.run(chunks.length, i -> bucketOf[i] = classify(chunks[i], splitters, next[i]));
        long[][] buckets = new long[splitters.length][];
        tasks.run(buckets.length, bucket -> {
            int size = 0;
            for (int[] counts : next) {
                int count = counts[bucket];
                counts[bucket] = size;
                size += count;
            }
            buckets[bucket] = new long[size];
        });
        tasks.run(chunks.length, i -> scatter(chunks[i], bucketOf[i], next[i], buckets));
        Arrays.fill(chunks, new long[0]);
        return buckets;
    }

    /** Does one step of every entry's binary search at a time, so that no step waits for another. */
    private static char[] classify(long[] chunk, long[] splitters, int[] counts) {
        char[] bucketOf = new char[chunk.length];
        for (int step = splitters.length / 2; step > 0; step /= 2) {
            for (int i = 0; i < chunk.length; i++) {
                int bucket = bucketOf[i];
                bucketOf[i] = (char) (bucket + (step & (int) ((splitters[bucket + step - 1] - chunk[i]) >> 63)));
            }
        }
        for (char bucket : bucketOf) {
            counts[bucket]++;
        }
        return bucketOf;
    }

    private static void scatter(long[] chunk, char[] bucketOf, int[] next, long[][] buckets) {
        for (int i = 0; i < chunk.length; i++) {
            int bucket = bucketOf[i];
            buckets[bucket][next[bucket]++] = chunk[i];
        }
    }
}
