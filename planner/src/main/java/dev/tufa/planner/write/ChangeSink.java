package dev.tufa.planner.write;

import com.google.common.primitives.Ints;
import dev.tufa.adapter.catalog.Insertion;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.Sink;

/** One worker's end of a query of row changes: deletes each row that is named, and stores each new one. */
public final class ChangeSink extends ForwardingSink {
    private final Insertion write;
    private final Sink newRows;
    private final boolean repeatsFail;
    private final Vector scratch = new Vector();
    private int[] rows = {};
    private long changed;

    /**
     * Makes a sink for batches of a row id alone, or of a table's columns, a row id and whether to store them.
     *
     * @param repeatsFail whether a second change of one row is an error; otherwise it is ignored
     */
    public ChangeSink(Insertion write, Sink newRows, boolean repeatsFail) {
        super(newRows);
        this.write = write;
        this.newRows = newRows;
        this.repeatsFail = repeatsFail;
    }

    /** Returns how many rows were inserted, updated or deleted. */
    public long changed() {
        return changed;
    }

    @Override
    public void accept(MaterializedBatch batch) {
        int last = batch.columnCount() - 1;
        rows = Ints.ensureCapacity(rows, batch.rowCount(), 0);
        int count = write.delete(batch.read(Math.max(0, last - 1), scratch), rows);
        if (repeatsFail && count < batch.rowCount()) {
            throw new TufaException(
                    SqlState.CARDINALITY_VIOLATION,
                    "the statement cannot affect a row twice, but several source rows match one; remove the duplicates");
        }
        changed += count;
        count = last == 0 ? 0 : keepStored(batch.read(last, scratch).words(), count);
        if (count > 0) {
            batch.selection().toPositions(rows, count, rows);
            newRows.accept(batch.select(SelectionVector.borrow(rows, count)));
        }
    }

    private int keepStored(long[] stores, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += (int) stores[row];
        }
        return kept;
    }
}
