package dev.tufa.exec.expression;

import dev.tufa.exec.column.MaskedColumn;
import dev.tufa.exec.column.MaterializedBatch;

/** IS NOT NULL, which needs only the validity of a stored column. */
record ValueFilter(int column, RowFilter general) implements RowFilter {
    @Override
    public int keep(MaterializedBatch batch, int[] kept) {
        return batch.column(column) instanceof MaskedColumn masked
                ? masked.keepValues(batch.selection(), kept)
                : general.keep(batch, kept);
    }
}
