package dev.tufa.planner.session;

import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs all the entries of a prepared INSERT of one row as one write.
 *
 * <p>A parameter takes the type of its value, so entries may have different plans. Each column goes by the plan for the
 * types of just the parameters that it reads, so that NULLs in many columns do not multiply the plans.
 */
final class BulkInsert {
    private static final int BATCH_ROWS = 2048;
    /** Values wait in vectors, outside the memory budget, until they are about this large. */
    private static final int BATCH_BYTES = 1 << 20;

    private final List<Batch.Entry> entries;
    private final Execution execution;
    private final Preparation preparation;
    private final BoundRow row;
    private int bound;

    private BulkInsert(List<Batch.Entry> entries, Execution execution) {
        this.entries = entries;
        this.execution = execution;
        this.preparation = new Preparation(entries.get(0).sql(), execution);
        this.row = new BoundRow(entries.get(0).values().size(), execution.bindings());
    }

    /** Returns each entry's count, or none if the statement is of another kind. It must run within a transaction. */
    static long[] run(List<Batch.Entry> entries, Execution execution) {
        return new BulkInsert(entries, execution).run();
    }

    private long[] run() {
        List<@Nullable Object> typical = firstValues();
        RowInsert insert = planFor(typical);
        if (insert == null) {
            return new long[0];
        }
        List<Expr> cells = insert.cells();
        BitSet unread = new BitSet();
        IntStream.range(0, typical.size()).filter(i -> typical.get(i) != null).forEach(unread::set);
        List<BoundColumn> columns = new ArrayList<>();
        for (int column = 0; column < cells.size(); column++) {
            int place = column;
            BitSet read = BoundColumn.parametersOf(cells.get(column));
            unread.andNot(read);
            columns.add(new BoundColumn(cells.get(column).type(), read, row, () -> cellForRow(place)));
        }
        // A parameter that only lends its type is missing from the plan, so there is no telling which column it sways.
        return unread.isEmpty() && cells.stream().allMatch(BoundColumn::canCompute)
                ? store(insert, columns)
                : new long[0];
    }

    /** Returns each parameter's first value that is not NULL. */
    private List<@Nullable Object> firstValues() {
        List<@Nullable Object> values = new ArrayList<>(entries.get(0).values());
        for (int i = 0; i < values.size(); i++) {
            for (int entry = 1; values.get(i) == null && entry < entries.size(); entry++) {
                values.set(i, entries.get(entry).values().get(i));
            }
        }
        return values;
    }

    private @Nullable RowInsert planFor(List<@Nullable Object> values) {
        return RowInsert.of(preparation.command(Parameters.of(values).types()));
    }

    private Expr cellForRow(int column) {
        RowInsert insert = planFor(row.values());
        if (insert == null || !BoundColumn.canCompute(insert.cells().get(column))) {
            throw TufaException.unsupported("this entry on the bulk path");
        }
        return insert.cells().get(column);
    }

    /** The rows take the table's last ids in order, and those that ON CONFLICT leaves out are missing from it. */
    private long[] store(RowInsert insert, List<BoundColumn> columns) {
        Schema schema = ChangedRows.columnsOf(insert.table().schema());
        long[] counts = new long[entries.size()];
        Arrays.fill(counts, 1);
        return execution.catalog().exclusively(execution.cancellation(), () -> {
            if (insert.store(counts.length, () -> nextRows(schema, columns), execution) < counts.length) {
                try (Snapshot after = execution.catalog().snapshot()) {
                    StoredTable rows = after.table(insert.table().name());
                    long firstId = rows.nextId() - counts.length;
                    Arrays.setAll(counts, entry -> rows.contains(firstId + entry) ? 1 : 0);
                }
            }
            return counts;
        });
    }

    private @Nullable MaterializedBatch nextRows(Schema schema, List<BoundColumn> columns) {
        int from = bound;
        for (long bytes = 0; bound < Math.min(from + BATCH_ROWS, entries.size()) && bytes < BATCH_BYTES; bound++) {
            bytes += row.bind(entries.get(bound).values());
            for (BoundColumn column : columns) {
                column.addRow();
            }
        }
        return bound == from
                ? null
                : MaterializedBatch.borrowing(
                        schema, columns.stream().map(BoundColumn::compute).toArray(Column[]::new), bound - from);
    }
}
