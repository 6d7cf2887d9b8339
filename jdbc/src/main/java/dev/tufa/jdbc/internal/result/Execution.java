package dev.tufa.jdbc.internal.result;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.planner.session.Expected;
import dev.tufa.planner.session.Result;
import dev.tufa.planner.session.Session;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The calls into the engine for one run of a statement. Its timeout counts only the time spent in them, so a slow
 * reader does not time a query out.
 */
public final class Execution {
    private final Cancellation cancellation = new Cancellation();
    private final int timeoutSeconds;
    private long remainingNanos;

    /** A timeout of zero means none. */
    public Execution(int timeoutSeconds) {
        this.timeoutSeconds = timeoutSeconds;
        this.remainingNanos = TimeUnit.SECONDS.toNanos(timeoutSeconds);
    }

    public List<Result> start(Session session, String sql, List<@Nullable Object> parameters, Expected last)
            throws SQLException {
        return call(() -> session.executeAll(sql, parameters, last, cancellation));
    }

    public long run(ToLongFunction<Cancellation> work) throws SQLException {
        return call(() -> Checkpoint.within(cancellation, () -> work.applyAsLong(cancellation)));
    }

    <T> T call(Errors.EngineCall<T> call) throws SQLException {
        return timeoutSeconds == 0 ? Errors.guard(call) : callWithDeadline(call);
    }

    private <T> T callWithDeadline(Errors.EngineCall<T> call) throws SQLException {
        long deadline = System.nanoTime() + remainingNanos;
        cancellation.cancelAt(deadline);
        try {
            return Errors.guard(call);
        } catch (SQLException e) {
            boolean expired = System.nanoTime() - deadline >= 0;
            throw expired && SqlState.QUERY_CANCELED.code().equals(e.getSQLState()) ? timedOut(e) : e;
        } finally {
            remainingNanos = deadline - System.nanoTime();
        }
    }

    private SQLException timedOut(SQLException cause) {
        String message = "the statement was cancelled at its timeout of " + timeoutSeconds + " s";
        return new SQLTimeoutException(message, cause.getSQLState(), cause);
    }

    /** Stops the current call and all later ones. Any thread may call it. */
    public void cancel() {
        cancellation.cancel();
    }
}
