package dev.tufa.adapter.parquet.page;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;

/** Errors for bytes that break the format. Whoever knows the file and the column adds them to the message. */
public final class Damage {
    private Damage() {}

    public static TufaException of(String cause) {
        return new TufaException(SqlState.DATA_CORRUPTED, cause);
    }

    /** Returns the error for whatever a library threw at a file's bytes, unless it is one of ours already. */
    static TufaException of(String cause, Exception thrown) {
        return thrown instanceof TufaException own ? own : new TufaException(SqlState.DATA_CORRUPTED, cause, thrown);
    }

    static TufaException shortPage() {
        return of("a page ends before its values do");
    }
}
