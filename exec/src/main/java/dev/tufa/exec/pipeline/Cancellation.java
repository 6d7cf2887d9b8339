package dev.tufa.exec.pipeline;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;

/** Stops a statement, and tells its progress, from any thread. Workers check it for every batch. */
public final class Cancellation {
    private final Progress progress = new Progress();
    private volatile boolean cancelled;

    public Progress progress() {
        return progress;
    }

    public void cancel() {
        cancelled = true;
    }

    /** Throws if the statement was cancelled, or runs on a thread that was interrupted. */
    public void check() {
        if (cancelled || Thread.currentThread().isInterrupted()) {
            throw new TufaException(SqlState.QUERY_CANCELED, "the statement was cancelled");
        }
    }
}
