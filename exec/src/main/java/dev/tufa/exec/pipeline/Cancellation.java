package dev.tufa.exec.pipeline;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;

/** Stops a statement, and tells its progress, from any thread. Workers check it for every batch. */
public final class Cancellation {
    private final Progress progress = new Progress();
    private volatile boolean cancelled;
    private volatile boolean hasDeadline;
    private volatile long deadline;

    public Progress progress() {
        return progress;
    }

    public void cancel() {
        cancelled = true;
    }

    /** Makes every check fail from a reading of {@link System#nanoTime} on. It replaces any earlier deadline. */
    public void cancelAt(long nanoTime) {
        deadline = nanoTime;
        hasDeadline = true;
    }

    /** Throws if the statement was cancelled, is past its deadline, or runs on a thread that was interrupted. */
    public void check() {
        if (cancelled || Thread.currentThread().isInterrupted() || (hasDeadline && System.nanoTime() - deadline >= 0)) {
            throw new TufaException(SqlState.QUERY_CANCELED, "the statement was cancelled");
        }
    }
}
