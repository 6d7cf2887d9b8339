package dev.tufa.adapter.file;

import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Environment;
import dev.tufa.exec.pipeline.Profile;
import dev.tufa.exec.pipeline.QueryScope;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.type.Type;
import java.time.ZoneId;
import java.util.function.IntConsumer;

/**
 * The statement that a file is read or written for.
 *
 * @param zone the connection's time zone. Descriptions are shared among connections, so none may depend on it
 * @param types reads the name of an SQL type in an option, or throws
 * @param guesses the text files whose types may still be those of a sample
 */
public record FileContext(
        Environment environment,
        Cancellation cancellation,
        ZoneId zone,
        java.util.function.Function<String, Type> types,
        Guesses guesses,
        Rejects rejects) {
    public Tuning tuning() {
        return environment.tuning();
    }

    /** Runs the tasks {@code 0} to {@code count - 1} on the statement's workers, and waits for them. */
    public void parallel(int count, IntConsumer task) {
        try (QueryScope scope = new QueryScope(environment, Bindings.NONE, cancellation)) {
            scope.context("files", Profile.OFF).parallel(count, task);
        }
    }
}
