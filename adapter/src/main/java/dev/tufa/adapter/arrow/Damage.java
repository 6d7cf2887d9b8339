package dev.tufa.adapter.arrow;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The error for bytes that break Arrow's format. Whoever knows the file or the column adds it. */
final class Damage {
    private Damage() {}

    static void check(boolean condition, String problem) {
        if (!condition) {
            throw of(problem);
        }
    }

    static TufaException of(String problem) {
        return new TufaException(SqlState.DATA_CORRUPTED, problem);
    }

    /** Runs code that follows the offsets of a flatbuffer, which checks nothing itself but the bounds of its array. */
    static <T> T inMetadata(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new TufaException(SqlState.DATA_CORRUPTED, "the metadata is malformed", e);
        }
    }

    static <T> T required(@Nullable T part, String what) {
        if (part == null) {
            throw of("the metadata lacks " + what);
        }
        return part;
    }
}
