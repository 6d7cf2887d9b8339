package dev.tufa.adapter.file;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;

/** Errors for bytes that break a binary format. Whoever knows the file and the column adds them to the message. */
public final class Damage {
    private Damage() {}

    public static TufaException of(String problem) {
        return new TufaException(SqlState.DATA_CORRUPTED, problem);
    }

    /** Returns the error for whatever a library threw at a file's bytes, unless it is one of ours already. */
    public static TufaException of(String problem, Exception thrown) {
        return thrown instanceof TufaException own ? own : new TufaException(SqlState.DATA_CORRUPTED, problem, thrown);
    }

    public static void check(boolean condition, String problem) {
        if (!condition) {
            throw of(problem);
        }
    }
}
