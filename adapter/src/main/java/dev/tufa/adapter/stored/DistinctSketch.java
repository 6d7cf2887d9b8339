package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.Vector;

/** A HyperLogLog sketch: counts distinct hashes with a standard error of 2.3%, and merges without loss. */
final class DistinctSketch {
    private static final int INDEX_BITS = 11;
    static final int REGISTERS = 1 << INDEX_BITS;
    private static final double BIAS_CORRECTION = 0.7213 / (1 + 1.079 / REGISTERS);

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

    void merge(DistinctSketch other) {
        for (int register = 0; register < REGISTERS; register++) {
            ranks[register] = (byte) Math.max(ranks[register], other.ranks[register]);
        }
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
