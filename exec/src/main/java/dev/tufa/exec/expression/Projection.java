package dev.tufa.exec.expression;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.LazyColumn;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Schema;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes output columns from a batch. One for each worker. */
public final class Projection {
    private final List<Expr> outputs;
    private final Schema schema;
    private final Program program;
    /** The step of each output; none for an input column that nothing else reads. */
    private final @Nullable Step[] steps;

    private final boolean onlyColumns;
    private final LazyColumn[] unread;
    private final Column[] columns;

    public Projection(List<Expr> outputs, Bindings bindings) {
        Terms terms = new Terms();
        this.outputs = List.copyOf(outputs);
        this.schema = Schema.unnamed(Lists.transform(outputs, Expr::type));
        this.program = new Program(terms, bindings, Program.Input.ROWS);
        this.steps = new Step[outputs.size()];
        this.unread = LazyColumn.array(outputs.size());
        this.columns = new Column[outputs.size()];
        boolean computes = false;
        for (int i = 0; i < steps.length; i++) {
            if (!(outputs.get(i) instanceof Expr.ColumnRef)) {
                steps[i] = program.addOutput(terms.of(outputs.get(i)));
                computes = true;
            }
        }
        for (int i = 0; i < steps.length; i++) {
            if (outputs.get(i) instanceof Expr.ColumnRef column) {
                steps[i] = program.find(terms.of(column));
            }
        }
        this.onlyColumns = !computes;
    }

    /**
     * Returns a row for each selected row, in a batch that is borrowed until the next call. It is dense, unless every
     * output is an input column, in which case it keeps the input's selection.
     */
    public MaterializedBatch apply(MaterializedBatch batch) {
        if (onlyColumns) {
            for (int i = 0; i < columns.length; i++) {
                columns[i] = source(batch, i);
            }
            return MaterializedBatch.borrowing(schema, columns, batch.positionCount())
                    .select(batch.selection());
        } else if (batch.isEmpty()) {
            Arrays.setAll(columns, i -> new Vector(schema.type(i)));
            return MaterializedBatch.borrowing(schema, columns, 0);
        }
        program.run(batch);
        for (int i = 0; i < columns.length; i++) {
            Step step = steps[i];
            columns[i] = step != null ? step.value() : unread[i].pointAt(source(batch, i), batch.selection());
        }
        return MaterializedBatch.borrowing(schema, columns, batch.rowCount());
    }

    private Column source(MaterializedBatch batch, int output) {
        return batch.column(((Expr.ColumnRef) outputs.get(output)).index());
    }
}
