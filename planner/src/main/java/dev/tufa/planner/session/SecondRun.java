package dev.tufa.planner.session;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A command whose subqueries run before it is known that a row asks for them. If a value raises an error, the statement
 * has changed nothing and given no row, so it runs again in a way that raises only the errors that are due.
 *
 * @param planner plans the statement anew
 */
record SecondRun(Command hopeful, Function<Execution, Command> planner) implements Command {
    @Override
    public @Nullable Schema schema() {
        return hopeful.schema();
    }

    @Override
    public Result run(Execution execution) {
        try {
            Result result = hopeful.run(execution);
            return result instanceof Result.Rows rows ? begun(rows) : result;
        } catch (TufaException e) {
            if (!e.state().code().startsWith("22") && e.state() != SqlState.CARDINALITY_VIOLATION) {
                throw e;
            }
            try (Execution again = execution.carefully()) {
                return planner.apply(again).run(again);
            }
        }
    }

    /** Computes the first batch now. */
    private static Result begun(Result.Rows rows) {
        AtomicReference<@Nullable MaterializedBatch> first = new AtomicReference<>(rows.next());
        return new Result.Rows(rows.schema(), new BatchReader() {
            @Override
            public @Nullable MaterializedBatch next() {
                MaterializedBatch batch = first.getAndSet(null);
                return batch != null ? batch : rows.next();
            }

            @Override
            public void close() {
                try (rows) {
                    MaterializedBatch unread = first.getAndSet(null);
                    if (unread != null) {
                        unread.close();
                    }
                }
            }
        });
    }
}
