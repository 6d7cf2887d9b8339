package dev.tufa.jdbc.internal.mapping;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reports the failures of an application's own code: its functions, tables and records. */
public final class UserCode {
    private UserCode() {}

    /** Returns the error for whatever that code threw. The engine's own errors keep their SQLSTATE. */
    public static TufaException failed(String what, Throwable thrown) {
        if (thrown instanceof TufaException known) {
            return known;
        } else if (thrown instanceof OutOfMemoryError error) {
            throw error;
        }
        return new TufaException(SqlState.EXTERNAL_ROUTINE_EXCEPTION, what + " failed: " + thrown, thrown);
    }

    /** Puts a place in front of an error about a value. */
    public static TufaException at(String place, TufaException error) {
        return new TufaException(error.state(), place + ": " + error.getMessage(), error.getCause());
    }

    public static <T extends @Nullable Object> T call(String what, Supplier<T> code) {
        try {
            return code.get();
        } catch (Throwable e) {
            throw failed(what, e);
        }
    }

    public static void run(String what, Runnable code) {
        try {
            code.run();
        } catch (Throwable e) {
            throw failed(what, e);
        }
    }

    /** The readers make only what the code takes, which is null only where it accepts NULLs. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    public static <T> T unchecked(@Nullable Object value) {
        return (T) value;
    }
}
