package dev.tufa.planner.write;

import dev.tufa.adapter.catalog.Check;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.expression.Projection;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.table.Split;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A table's CHECK constraints, ready to run.
 *
 * @param conditions one for each of the table's checks, over its columns
 */
public record RowChecks(TableDefinition table, List<Expr> conditions) {
    public RowChecks {
        conditions = List.copyOf(conditions);
    }

    /** Returns a sink for one worker that throws at a row for which a check is false, and passes the rows on. */
    public Sink before(Sink next, Bindings bindings) {
        if (conditions.isEmpty()) {
            return next;
        }
        Projection results = new Projection(conditions, bindings);
        Vector scratch = new Vector();
        return new ForwardingSink(next) {
            @Override
            public void accept(MaterializedBatch batch) {
                MaterializedBatch passed = results.apply(batch);
                for (int check = 0; check < conditions.size(); check++) {
                    int row = firstFalse(passed.read(check, scratch));
                    if (row >= 0) {
                        throw violation(table.checks().get(check), batch, row);
                    }
                }
                next.accept(batch);
            }
        };
    }

    /** Throws unless all rows of a table pass the checks, and have no NULL where its definition forbids one. */
    public void verify(StoredTable rows, Backend backend, Bindings bindings, Cancellation cancellation) {
        Vector scratch = new Vector();
        Sink sink = before(batch -> checkNotNull(batch, scratch), bindings);
        int batchRows = Tuning.DEFAULT.batchRows();
        for (Split split :
                rows.splits(IntStream.range(0, table.schema().size()).boxed().toList())) {
            cancellation.check();
            try (BatchReader reader = split.open(backend)) {
                for (MaterializedBatch batch = reader.next(); batch != null; batch = reader.next()) {
                    for (int from = 0; from < batch.rowCount(); from += batchRows) {
                        sink.accept(batch.select(
                                batch.selection().slice(from, Math.min(batchRows, batch.rowCount() - from))));
                    }
                }
            }
        }
    }

    private void checkNotNull(MaterializedBatch batch, Vector scratch) {
        for (int column = 0; column < batch.columnCount(); column++) {
            if (!table.schema().type(column).nullable()
                    && batch.read(column, scratch).nullCount() > 0) {
                throw new TufaException(
                        SqlState.NOT_NULL_VIOLATION,
                        "column \"%s\" of table \"%s\" cannot be NOT NULL, as a row has NULL there; give it a value"
                                .formatted(table.schema().name(column), table.name()));
            }
        }
    }

    private static int firstFalse(Vector results) {
        long[] words = results.words();
        for (int row = 0; row < results.count(); row++) {
            if (words[row] == 0 && !results.isNull(row)) {
                return row;
            }
        }
        return -1;
    }

    private TufaException violation(Check check, MaterializedBatch batch, int row) {
        String cells = new TreeSet<>(check.columns().values())
                .stream()
                        .map(column -> table.schema().name(column) + " = "
                                + Objects.toString(
                                        batch.column(column)
                                                .value(batch.selection().position(row)),
                                        "NULL"))
                        .collect(Collectors.joining(", "));
        return new TufaException(
                SqlState.CHECK_VIOLATION,
                "a row (%s) violates the constraint \"%s\" of table \"%s\", which is CHECK (%s)"
                        .formatted(cells, check.name(), table.name(), check.sql()));
    }
}
