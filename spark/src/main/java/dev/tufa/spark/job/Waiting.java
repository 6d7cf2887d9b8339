package dev.tufa.spark.job;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Cancellation;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Waits for Spark without ceasing to heed a statement's cancellation. */
public final class Waiting {
    private static final long CHECK_MILLIS = 20;

    private Waiting() {}

    /** Returns a future's value, or throws what {@code failure} makes of its exception. */
    public static <T> T await(Future<T> future, Cancellation cancellation, Function<Throwable, TufaException> failure) {
        while (true) {
            cancellation.check();
            try {
                return future.get(CHECK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                // Time to check again.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } catch (ExecutionException e) {
                throw failure.apply(Objects.requireNonNullElse(e.getCause(), e));
            }
        }
    }

    /** Spark's messages go on with stack traces. */
    public static String firstLine(Throwable failure) {
        return Objects.requireNonNullElse(failure.getMessage(), "")
                .lines()
                .findFirst()
                .orElse(failure.toString());
    }
}
