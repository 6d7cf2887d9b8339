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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A planned statement. It holds no snapshot or connection, so that it can be cached. */
@FunctionalInterface
interface Command {
    Result run(Execution execution);

    /** Returns the columns of the result, or null if it is a count. */
    default @Nullable Schema schema() {
        return null;
    }

    /** Whether the command reads or changes the database, and so needs its transaction's snapshot. */
    default boolean usesData() {
        return true;
    }

    /** Acts on the connection, or outside the database. */
    record Action(Consumer<Execution> action) implements Command {
        @Override
        public Result run(Execution execution) {
            action.accept(execution);
            return new Result.Count(0);
        }

        @Override
        public boolean usesData() {
            return false;
        }
    }

    /**
     * A command whose subqueries run before it is known that a row asks for them. They all run before its first row, so
     * if a value raises an error, {@link Attempts} can still run the statement another way.
     */
    record WithEarlySubqueries(Command command) implements Command {
        @Override
        public @Nullable Schema schema() {
            return command.schema();
        }

        @Override
        public Result run(Execution execution) {
            execution.noteEarlySubqueries();
            Result result = command.run(execution);
            return result instanceof Result.Rows rows ? rows.begun() : result;
        }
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
            Cluster.Caller caller = execution.clusterCaller(plan);
            if (caller != null) {
                return Clusters.service().explain(plan, analyze, caller);
            } else if (!analyze) {
                return Explain.of(plan);
            }
            try (Query query = execution.start(plan)) {
                return query.analyze();
            }
        }
    }
}
