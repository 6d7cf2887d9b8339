package dev.tufa.planner.session;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.util.List;

/**
 * Rows that are computed as a query reads them.
 *
 * @param batches gives batches with all of the columns, which are borrowed until the next is asked for
 */
record SuppliedRows(Schema schema, int rowCount, BatchReader batches) implements Table {
    /** Returns a plan's name for such rows of a table. */
    static TableRef reference(Schema table) {
        return new TableRef.Supplied("rows to insert", ChangedRows.columnsOf(table));
    }

    @Override
    public boolean isOneShot() {
        return true;
    }

    @Override
    public List<Split> splits(ScanRequest request) {
        Schema wanted = schema.select(request.columns());
        return List.of(Split.of(rowCount, () -> () -> {
            MaterializedBatch all = batches.next();
            return all == null
                    ? null
                    : MaterializedBatch.borrowing(
                            wanted, request.columns().stream().map(all::column).toArray(Column[]::new), all.rowCount());
        }));
    }
}
