package dev.tufa.planner.error;

import dev.tufa.exec.pipeline.Cancellation;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where planning notices that its statement was cancelled. The statement is known by the thread that plans it, since
 * most of that thread's calls pass through Calcite.
 */
public final class Checkpoint {
    private static final ThreadLocal<@Nullable Cancellation> CURRENT = new ThreadLocal<>();

    private Checkpoint() {}

    /** Runs work in which {@link #check} answers for a statement. */
    public static <T> T within(Cancellation cancellation, Supplier<T> work) {
        Cancellation outer = CURRENT.get();
        CURRENT.set(cancellation);
        try {
            return work.get();
        } finally {
            CURRENT.set(outer);
        }
    }

    /** Returns work for another thread, which checks for the same statement as this one. */
    public static <T> Supplier<T> passedOn(Supplier<T> work) {
        Cancellation cancellation = CURRENT.get();
        return cancellation == null ? work : () -> within(cancellation, work);
    }

    /** Throws if the statement that this thread plans was cancelled. No static initializer may lead here. */
    public static void check() {
        Cancellation cancellation = CURRENT.get();
        if (cancellation != null) {
            cancellation.check();
        }
    }
}
