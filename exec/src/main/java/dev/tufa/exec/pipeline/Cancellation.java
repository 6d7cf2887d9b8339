package dev.tufa.exec.pipeline;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.time.Duration;

/** Stops a statement, from any thread or at a deadline. Workers check it for every batch. */
public final class Cancellation {
    private final long startNanos = System.nanoTime();
    private final long timeoutNanos;
    private volatile boolean cancelled;

    /** Makes one without a deadline. */
    public Cancellation() {
        this(Duration.ZERO);
    }

    /** Makes one that fires by itself after {@code timeout}, unless that is zero. */
    public Cancellation(Duration timeout) {
        this.timeoutNanos = timeout.toNanos();
    }

    public void cancel() {
        cancelled = true;
    }

    public boolean isCancelled() {
        return cancelled;
    }

    public boolean hasTimedOut() {
        return timeoutNanos != 0 && System.nanoTime() - startNanos >= timeoutNanos;
    }

    /** Throws if the statement was cancelled, has timed out, or runs on a thread that was interrupted. */
    public void check() {
        if (cancelled || Thread.currentThread().isInterrupted()) {
            throw new TufaException(SqlState.QUERY_CANCELED, "the statement was cancelled");
        }
        if (hasTimedOut()) {
            throw new TufaException(
                    SqlState.QUERY_CANCELED,
                    "the statement was cancelled at its timeout of " + timeoutNanos / 1_000_000 + " ms");
        }
    }
}
