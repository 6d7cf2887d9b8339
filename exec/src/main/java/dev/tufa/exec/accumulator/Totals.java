package dev.tufa.exec.accumulator;

import dev.tufa.exec.column.Vector;

/** Adds words, or ones, to the totals of their groups. It holds one accumulator's scratch. */
final class Totals {
    /**
     * With few groups, neighbouring rows often update the same total, and each must wait for the last one's store.
     * Spreading a total over lanes lets the additions overlap.
     */
    private static final int LANES = 4;

    private static final int MAX_GROUPS_IN_LANES = 32;

    private long[] lanes = {};
    private long[] masked = {};

    /** Returns the words with 0 for each NULL, so that they can be added without a test. */
    long[] zeroWhereNull(Vector values) {
        boolean[] nulls = values.nulls();
        if (nulls == null) {
            return values.words();
        }
        long[] words = values.words();
        long[] out = scratch(values.count());
        for (int i = 0; i < values.count(); i++) {
            out[i] = words[i] & ((nulls[i] ? 1 : 0) - 1L);
        }
        return out;
    }

    /** Returns 1 for each NULL and 0 for each value. */
    long[] oneWhereNull(boolean[] nulls, int count) {
        long[] out = scratch(count);
        for (int i = 0; i < count; i++) {
            out[i] = nulls[i] ? 1 : 0;
        }
        return out;
    }

    private long[] scratch(int count) {
        if (masked.length < count) {
            masked = new long[Math.max(count, 2 * masked.length)];
        }
        return masked;
    }

    void addWords(long[] totals, int groupCount, int[] groups, long[] words, int count) {
        if (groupCount == 1) {
            totals[0] += sum(words, count);
        } else if (useLanes(groupCount, count)) {
            addWordsInLanes(lanes, groups, words, count);
            foldLanes(totals, groupCount);
        } else {
            addWordsPlainly(totals, groups, words, count);
        }
    }

    void addOnes(long[] totals, int groupCount, int[] groups, int count) {
        if (groupCount == 1) {
            totals[0] += count;
        } else if (useLanes(groupCount, count)) {
            addOnesInLanes(lanes, groups, count);
            foldLanes(totals, groupCount);
        } else {
            addOnesPlainly(totals, groups, count);
        }
    }

    private boolean useLanes(int groupCount, int count) {
        if (groupCount > MAX_GROUPS_IN_LANES || count < LANES * LANES * groupCount) {
            return false;
        }
        if (lanes.length == 0) {
            lanes = new long[LANES * MAX_GROUPS_IN_LANES];
        }
        return true;
    }

    private static long sum(long[] words, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += words[i];
        }
        return sum;
    }

    private static void addWordsPlainly(long[] totals, int[] groups, long[] words, int count) {
        for (int i = 0; i < count; i++) {
            totals[groups[i]] += words[i];
        }
    }

    private static void addOnesPlainly(long[] totals, int[] groups, int count) {
        for (int i = 0; i < count; i++) {
            totals[groups[i]]++;
        }
    }

    private static void addWordsInLanes(long[] lanes, int[] groups, long[] words, int count) {
        for (int i = 0; i < count; i++) {
            lanes[groups[i] * LANES + (i & (LANES - 1))] += words[i];
        }
    }

    private static void addOnesInLanes(long[] lanes, int[] groups, int count) {
        for (int i = 0; i < count; i++) {
            lanes[groups[i] * LANES + (i & (LANES - 1))]++;
        }
    }

    private void foldLanes(long[] totals, int groupCount) {
        for (int lane = 0; lane < LANES * groupCount; lane++) {
            totals[lane / LANES] += lanes[lane];
            lanes[lane] = 0;
        }
    }
}
