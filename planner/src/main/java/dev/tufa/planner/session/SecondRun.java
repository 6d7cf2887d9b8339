package dev.tufa.planner.session;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Schema;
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
            return result instanceof Result.Rows rows ? rows.begun() : result;
        } catch (TufaException e) {
            boolean fromAValue = e.state().code().startsWith("22")
                    || e.state() == SqlState.CARDINALITY_VIOLATION
                    || e.state() == SqlState.EXTERNAL_ROUTINE_EXCEPTION;
            if (!fromAValue) {
                throw e;
            }
            try (Execution again = execution.carefully()) {
                return planner.apply(again).run(again);
            }
        }
    }
}
