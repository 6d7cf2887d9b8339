package dev.tufa.planner.session;

import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.expression.Projection;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An INSERT of one row of VALUES, in the form that can also take many rows at once.
 *
 * @param cells the row, with every column of the table
 * @param write stores the {@link SuppliedRows}
 */
record RowInsert(TableDefinition table, List<Expr> cells, Command write) implements Command {
    /** Returns a command in this form, or null if it has none. */
    static @Nullable RowInsert of(Command command) {
        if (command instanceof Writes.Append append
                && append.returning() == null
                && append.plan().root() instanceof PlanNode.Values values
                && values.rows().size() == 1) {
            TableDefinition table = append.checks().table();
            PlanNode scan = new PlanNode.Scan(
                    SuppliedRows.reference(table.schema()),
                    IntStream.range(0, table.schema().size()).boxed().toList());
            Plan plan = new Plan(scan, table.schema().names());
            return new RowInsert(
                    table, values.rows().get(0), new Writes.Append(append.checks(), plan, append.rules(), null));
        }
        return command instanceof RowInsert insert ? insert : null;
    }

    @Override
    public Result run(Execution execution) {
        MaterializedBatch row = new Projection(cells, execution.bindings())
                .apply(MaterializedBatch.borrowing(Schema.of(), new Column[0], 1));
        return new Result.Count(store(1, BatchReader.of(() -> row), execution));
    }

    /** Returns how many of the rows were inserted or updated. */
    long store(int rowCount, BatchReader rows, Execution execution) {
        execution.supply(new SuppliedRows(ChangedRows.columnsOf(table.schema()), rowCount, rows));
        return ((Result.Count) write.run(execution)).rows();
    }
}
