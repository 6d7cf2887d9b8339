package dev.tufa.exec.column;

/** Orders rows by a small number that each has, its bucket. Rows of one bucket keep their order. */
public final class CountingSort {
    private CountingSort() {}

    /** Lists the rows in {@code order}. Returns where each bucket starts in that list, and then where the last ends. */
    public static int[] order(int[] buckets, int rowCount, int bucketCount, int[] order) {
        int[] starts = new int[bucketCount + 1];
        for (int row = 0; row < rowCount; row++) {
            starts[buckets[row] + 1]++;
        }
        for (int bucket = 0; bucket < bucketCount; bucket++) {
            starts[bucket + 1] += starts[bucket];
        }
        int[] next = starts.clone();
        for (int row = 0; row < rowCount; row++) {
            order[next[buckets[row]]++] = row;
        }
        return starts;
    }
}
