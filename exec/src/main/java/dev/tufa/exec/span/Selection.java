package dev.tufa.exec.span;

import dev.tufa.exec.column.Hashes;
import java.util.Arrays;

/** Finds the k-th least of some words in expected linear time, by partitions that do not branch on the data. */
final class Selection {
    private static final int MAX_SORTED = 8;

    private Selection() {}

    /** Reorders the first {@code count} words so that none before {@code place} is greater, and none after it less. */
    static long select(long[] words, int count, int place) {
        int from = 0;
        int to = count;
        for (long seed = count; to - from > MAX_SORTED; ) {
            seed = Hashes.mix(seed + 1);
            long pivot = pivot(words, from, to - from, seed);
            int split = partition(words, from, to, pivot);
            if (split == from) {
                // The pivot is the least. Setting its equals aside keeps repeated values from stalling the search.
                split = pivot == Long.MAX_VALUE ? to : partition(words, from, to, pivot + 1);
                if (place < split) {
                    return pivot;
                }
            }
            from = place < split ? from : split;
            to = place < split ? split : to;
        }
        Arrays.sort(words, from, to);
        return words[place];
    }

    static long least(long[] words, int from, int to) {
        long least = words[from];
        for (int i = from + 1; i < to; i++) {
            least = Math.min(least, words[i]);
        }
        return least;
    }

    /** Returns the median of three words drawn by the seed. */
    private static long pivot(long[] words, int from, int count, long seed) {
        long first = words[from + scaled(seed, count)];
        long second = words[from + scaled(seed >>> 16, count)];
        long third = words[from + scaled(seed >>> 32, count)];
        return Math.max(Math.min(first, second), Math.min(Math.max(first, second), third));
    }

    private static int scaled(long bits, int count) {
        return (int) (((bits & 0xFFFFFFFFL) * count) >>> 32);
    }

    /** Moves the words below the bound to the front, and returns where they end. */
    private static int partition(long[] words, int from, int to, long bound) {
        int split = from;
        for (int i = from; i < to; i++) {
            long word = words[i];
            words[i] = words[split];
            words[split] = word;
            split += less(word, bound);
        }
        return split;
    }

    /** Returns 1 or 0, without a branch. */
    static int less(long word, long bound) {
        long difference = word - bound;
        return (int) ((difference ^ ((word ^ bound) & (difference ^ word))) >>> 63);
    }
}
