package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.Vector;
import java.util.Arrays;

/**
 * A HyperLogLog sketch: counts distinct hashes with a standard error of 2.3%, and merges without loss. It is not changed
 * once a version of a table has it.
 */
final class DistinctSketch {
    private static final int INDEX_BITS = 11;
    private static final int REGISTERS = 1 << INDEX_BITS;
    private static final double BIAS_CORRECTION = 0.7213 / (1 + 1.079 / REGISTERS);

    static final DistinctSketch EMPTY = new DistinctSketch();

    private final byte[] ranks = new byte[REGISTERS];

    /** Adds the values that are not NULL. {@code hashes} is scratch, with room for each row. */
    void add(Vector values, long[] hashes) {
        int count = values.count();
        Hashes.ofRows(new Vector[] {values}, count, hashes);
        boolean[] nulls = values.nulls();
        for (int row = 0; row < count; row++) {
            int register = (int) hashes[row] & (REGISTERS - 1);
            int rank = Long.numberOfLeadingZeros(hashes[row] | REGISTERS) + 1;
            if (rank > ranks[register] && (nulls == null || !nulls[row])) {
                ranks[register] = (byte) rank;
            }
        }
    }

    /** Returns the sketch of both one's values, which is this one if the other adds nothing. */
    DistinctSketch union(DistinctSketch other) {
        DistinctSketch both = this;
        for (int at = other.nextDifference(EMPTY, 0); at >= 0; at = other.nextDifference(EMPTY, at + 1)) {
            if (other.ranks[at] > ranks[at]) {
                both = both == this ? copy() : both;
                both.ranks[at] = other.ranks[at];
            }
        }
        return both;
    }

    DistinctSketch copy() {
        DistinctSketch copy = new DistinctSketch();
        System.arraycopy(ranks, 0, copy.ranks, 0, REGISTERS);
        return copy;
    }

    /** Returns the first register, starting at {@code from}, in which the two differ, or -1. */
    int nextDifference(DistinctSketch other, int from) {
        int found = other == this ? -1 : Arrays.mismatch(ranks, from, REGISTERS, other.ranks, from, REGISTERS);
        return found < 0 ? -1 : from + found;
    }

    byte rank(int register) {
        return ranks[register];
    }

    void setRank(int register, byte rank) {
        ranks[register] = rank;
    }

    long estimate() {
        double sum = 0;
        int unused = 0;
        for (byte rank : ranks) {
            sum += 1.0 / (1L << rank);
            unused += rank == 0 ? 1 : 0;
        }
        double estimate = BIAS_CORRECTION * REGISTERS * REGISTERS / sum;
        // For few values, the share of unused registers is the better guide.
        boolean sparse = estimate <= 2.5 * REGISTERS && unused > 0;
        return Math.round(sparse ? REGISTERS * Math.log((double) REGISTERS / unused) : estimate);
    }
}
