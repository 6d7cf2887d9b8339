package dev.tufa.planner.session;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.query.Explain;
import dev.tufa.exec.query.Query;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A planned statement. It holds no snapshot or connection, so that it can be cached. */
@FunctionalInterface
interface Command {
    Result run(Execution execution);

    /** Returns the columns of the result, or null if it is a count. */
    default @Nullable Schema schema() {
        return null;
    }

    /** Returns a query's rows. */
    record Select(Plan plan, Schema schema) implements Command {
        @Override
        public Result run(Execution execution) {
            return new Result.Rows(schema, execution.stream(plan));
        }
    }

    /** Returns a query's plan, one row for each line. */
    record ShowPlan(Plan plan, boolean analyze) implements Command {
        private static final Schema LINES = Schema.of(new Field("plan", Type.VARCHAR));

        @Override
        public Schema schema() {
            return LINES;
        }

        @Override
        public Result run(Execution execution) {
            List<List<String>> lines = text(execution).lines().map(List::of).toList();
            return new Result.Rows(
                    LINES,
                    BatchReader.of(() -> MaterializedBatch.fromRows(
                            LINES, lines, execution.environment().backend())));
        }

        private String text(Execution execution) {
            if (!analyze) {
                return Explain.of(plan);
            }
            try (Query query = execution.start(plan)) {
                return query.analyze();
            }
        }
    }
}
