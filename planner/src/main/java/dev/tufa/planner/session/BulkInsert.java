package dev.tufa.planner.session;

import dev.tufa.adapter.catalog.Insertion;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.table.Sink;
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
        Writes.Append insert = planFor(typical);
        if (insert == null) {
            return new long[0];
        }
        List<Expr> cells = cellsOf(insert);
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

    private Writes.@Nullable Append planFor(List<@Nullable Object> values) {
        return preparation.command(Parameters.of(values).types()) instanceof Writes.Append insert
                        && insert.returning() == null
                        && insert.plan().root() instanceof PlanNode.Values rows
                        && rows.rows().size() == 1
                ? insert
                : null;
    }

    private static List<Expr> cellsOf(Writes.Append insert) {
        return ((PlanNode.Values) insert.plan().root()).rows().get(0);
    }

    private Expr cellForRow(int column) {
        Writes.Append insert = planFor(row.values());
        if (insert == null || !BoundColumn.canCompute(cellsOf(insert).get(column))) {
            throw TufaException.unsupported("this entry on the bulk path");
        }
        return cellsOf(insert).get(column);
    }

    private long[] store(Writes.Append insert, List<BoundColumn> columns) {
        execution.checkWritable();
        TableDefinition table = insert.checks().table();
        try (Insertion write = execution.catalog().insertInto(table, execution.snapshot(), insert.rules())) {
            Sink sink = insert.checks().before(write.newSink(), execution.bindings());
            Schema schema = ChangedRows.columnsOf(table.schema());
            for (int from = 0; from < entries.size(); ) {
                execution.cancellation().check();
                int count = bindFrom(from, columns);
                sink.accept(MaterializedBatch.borrowing(
                        schema, columns.stream().map(BoundColumn::compute).toArray(Column[]::new), count));
                from += count;
            }
            sink.finish();
            return execution.catalog().exclusively(execution.cancellation(), () -> commit(write, table));
        }
    }

    /** Gives the columns the entries of one batch of rows, and returns how many they are. */
    private int bindFrom(int from, List<BoundColumn> columns) {
        int count = 0;
        for (long bytes = 0; count < BATCH_ROWS && from + count < entries.size() && bytes < BATCH_BYTES; count++) {
            bytes += row.bind(entries.get(from + count).values());
            for (BoundColumn column : columns) {
                column.addRow();
            }
        }
        return count;
    }

    /** The rows took the table's last ids in order, and those that ON CONFLICT left out are missing from it. */
    private long[] commit(Insertion write, TableDefinition table) {
        long[] counts = new long[entries.size()];
        Arrays.fill(counts, 1);
        if (execution.commit(write) < counts.length) {
            try (Snapshot after = execution.catalog().snapshot()) {
                StoredTable rows = after.table(table.name());
                long firstId = rows.nextId() - counts.length;
                Arrays.setAll(counts, entry -> rows.contains(firstId + entry) ? 1 : 0);
            }
        }
        return counts;
    }
}
