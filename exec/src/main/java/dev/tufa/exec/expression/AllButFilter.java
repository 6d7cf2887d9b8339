package dev.tufa.exec.expression;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.NarrowColumn;

/** Keeps the rows whose word is not a given one. Stored words are tested where they lie. */
record AllButFilter(int column, long word, RowFilter general) implements RowFilter {
    @Override
    public int keep(MaterializedBatch batch, int[] kept) {
        return batch.column(column) instanceof NarrowColumn stored
                ? stored.keepAllBut(word, batch.selection(), kept)
                : general.keep(batch, kept);
    }
}
