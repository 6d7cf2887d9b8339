package dev.tufa.exec.expression;

import com.google.common.util.concurrent.Runnables;
import dev.tufa.exec.registry.StatementContext;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What expressions know of the statement that they run in.
 *
 * @param parameters logical values, each of the type that the plan gives its parameter
 * @param start when the statement began, in the connection's time zone
 */
public record Bindings(List<@Nullable Object> parameters, LocalDateTime start, Runnable cancellationCheck)
        implements StatementContext {
    /** Makes bindings under which nothing is cancelled. */
    public Bindings(List<@Nullable Object> parameters, LocalDateTime start) {
        this(parameters, start, Runnables.doNothing());
    }

    public Bindings cancelledBy(Runnable check) {
        return new Bindings(parameters, start, check);
    }
}
