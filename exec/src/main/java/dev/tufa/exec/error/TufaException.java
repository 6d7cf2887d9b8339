package dev.tufa.exec.error;

import org.jspecify.annotations.Nullable;

/** A failure to show to the user. Its message gives the place, the offending value and the way out. */
public final class TufaException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final SqlState state;

    public TufaException(SqlState state, String message) {
        this(state, message, null);
    }

    public TufaException(SqlState state, String message, @Nullable Throwable cause) {
        // A bad value is no fault in the code, and TRY_CAST may meet millions, so it gets no stack trace.
        super(message, cause, true, !state.code().startsWith("22"));
        this.state = state;
    }

    /** Refuses a feature by name. */
    public static TufaException unsupported(String feature) {
        return new TufaException(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported");
    }

    public SqlState state() {
        return state;
    }
}
