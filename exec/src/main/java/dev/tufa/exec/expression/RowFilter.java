package dev.tufa.exec.expression;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.ColumnRange;
import org.jspecify.annotations.Nullable;

/** One worker's test of a batch's rows. */
public interface RowFilter {
    /**
     * Writes the positions of the selected rows that pass to {@code kept}, in order, and returns how many there are.
     * {@code kept} has room for every selected row, and is not the array behind the batch's selection. If every
     * row passes, it need not be written.
     */
    int keep(MaterializedBatch batch, int[] kept);

    /** Whether the test can raise an error or has an effect, so that it must stay behind the filters before it. */
    default boolean mustStayInOrder() {
        return false;
    }

    /** Whether the test may be far quicker on a range of rows than on a list, which only the first filter gets. */
    default boolean favoursRanges() {
        return range() != null;
    }

    /** Returns a range outside which no row passes, for skipping whole splits. */
    default @Nullable ColumnRange range() {
        return null;
    }
}
