package dev.tufa.exec.expression;

import com.google.common.util.concurrent.Runnables;
import dev.tufa.exec.memory.Scratch;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.registry.StatementContext;
import dev.tufa.exec.registry.UserFunctions;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Ranges;
import dev.tufa.exec.value.ZoneNames;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What expressions know of the statement that they run in.
 *
 * @param parameters logical values, each of the type that the plan gives its parameter
 * @param start when the statement's transaction began, in the connection's time zone
 * @param schema the first on the connection's search path
 */
public record Bindings(
        List<@Nullable Object> parameters,
        ZonedDateTime start,
        Instant statementStart,
        String schema,
        UserFunctions functions,
        Runnable cancellationCheck,
        Scratch scratch)
        implements StatementContext {
    /** For expressions that read neither a parameter nor the clock. */
    public static final Bindings NONE = new Bindings(List.of(), Instant.EPOCH.atZone(ZoneOffset.UTC));

    /** Makes bindings without a schema, under which nothing is cancelled. */
    public Bindings(List<@Nullable Object> parameters, ZonedDateTime start) {
        this(parameters, start, start.toInstant(), "", UserFunctions.NONE, Runnables.doNothing(), Scratch.UNDIVIDED);
    }

    public Bindings cancelledBy(Runnable check) {
        return new Bindings(parameters, start, statementStart, schema, functions, check, scratch);
    }

    public Bindings withParameters(List<@Nullable Object> others) {
        return new Bindings(others, start, statementStart, schema, functions, cancellationCheck, scratch);
    }

    /** Returns the bindings for one worker's expressions, which are computed in {@code workerScratch}. */
    public Bindings in(Scratch workerScratch) {
        return new Bindings(parameters, start, statementStart, schema, functions, cancellationCheck, workerScratch);
    }

    /** Adds what belongs to the connection. */
    public Bindings on(String firstSchema, UserFunctions defined, Instant now) {
        return new Bindings(parameters, start, now, firstSchema, defined, cancellationCheck, scratch);
    }

    /** Returns the transaction's start as an instant or a local time, or for VARCHAR the name of its zone. */
    Object start(Type type) {
        return switch (type.kind()) {
            case TIMESTAMP_TZ -> start.toInstant();
            case VARCHAR -> ZoneNames.of(start.getZone());
            default -> start.toLocalDateTime();
        };
    }

    /** Returns a parameter's value. A bound timestamp serves as either type of timestamp. */
    @Nullable
    Object value(Expr.Parameter parameter) {
        Object value = parameters.get(parameter.index());
        boolean zoned = parameter.type().kind() == Kind.TIMESTAMP_TZ;
        if (value instanceof LocalInstant both) {
            return zoned ? Ranges.checkYear(both.instant()) : both.local();
        }
        return zoned && value instanceof LocalDateTime local
                ? local.atZone(start.getZone()).withLaterOffsetAtOverlap().toInstant()
                : value;
    }
}
