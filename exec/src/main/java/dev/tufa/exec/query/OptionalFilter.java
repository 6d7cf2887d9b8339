package dev.tufa.exec.query;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.expression.RowFilter;
import dev.tufa.exec.table.ColumnRange;
import org.jspecify.annotations.Nullable;

/** A filter that is not needed for the right answer, and so takes a rest whenever it removes too little to pay. */
final class OptionalFilter implements RowFilter {
    private static final double WORTHWHILE_PASS_RATE = 0.8;
    private static final int MAX_REST_BATCHES = 64;

    private final RowFilter filter;
    private int resting;
    private int nextRest;

    OptionalFilter(RowFilter filter) {
        this.filter = filter;
    }

    @Override
    public int keep(MaterializedBatch batch, int[] kept) {
        if (resting > 0) {
            resting--;
            return batch.rowCount();
        }
        int count = filter.keep(batch, kept);
        nextRest = count <= WORTHWHILE_PASS_RATE * batch.rowCount() ? 0 : Math.min(MAX_REST_BATCHES, 2 * nextRest + 1);
        resting = nextRest / 2;
        return count;
    }

    @Override
    public @Nullable ColumnRange range() {
        return filter.range();
    }
}
