package dev.tufa.planner.session;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;

/**
 * Runs a statement again after a failure that another way of running it avoids. A failed attempt has changed nothing and
 * given no row, and each remedy is tried once.
 */
final class Attempts<T> {
    /** What sets an attempt apart from the first. */
    enum Remedy {
        /** Subqueries wait until a row asks for them, so that only the errors that are due are raised. */
        LATE_SUBQUERIES,
        /** Text files are read with the types of all their rows, where those of a sample were wrong. */
        FINAL_TYPES,
        /** Other writers are held up, so that none can conflict. */
        WRITE_TURN
    }

    private final Function<Execution, T> statement;

    private Attempts(Function<Execution, T> statement) {
        this.statement = statement;
    }

    /** Closes each execution, the first too. */
    static <T> T run(Execution first, Function<Execution, T> statement) {
        return new Attempts<>(statement).attempt(first);
    }

    private T attempt(Execution execution) {
        Remedy remedy;
        try (execution) {
            return statement.apply(execution);
        } catch (TufaException e) {
            remedy = remedyFor(e.state(), execution).orElseThrow(() -> e);
        }
        return remedy == Remedy.WRITE_TURN
                ? execution.catalog().exclusively(execution.cancellation(), () -> attempt(execution.again(remedy)))
                : attempt(execution.again(remedy));
    }

    private static Optional<Remedy> remedyFor(SqlState failure, Execution execution) {
        return Arrays.stream(Remedy.values())
                .filter(remedy -> !execution.has(remedy) && mayHelp(remedy, failure, execution))
                .findFirst();
    }

    private static boolean mayHelp(Remedy remedy, SqlState failure, Execution execution) {
        return switch (remedy) {
            case LATE_SUBQUERIES ->
                execution.ranSubqueriesEarly()
                        && (failure.code().startsWith("22")
                                || failure == SqlState.CARDINALITY_VIOLATION
                                || failure == SqlState.EXTERNAL_ROUTINE_EXCEPTION);
            case FINAL_TYPES ->
                failure != SqlState.QUERY_CANCELED
                        && failure != SqlState.CONNECTION_REFUSED
                        && execution.textFiles().areRefuted(execution);
            // A COMMIT that conflicts has lost more than this one statement.
            case WRITE_TURN -> failure == SqlState.SERIALIZATION_FAILURE && execution.hasJoined();
        };
    }
}
