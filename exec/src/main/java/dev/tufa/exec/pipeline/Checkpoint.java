package dev.tufa.exec.pipeline;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where work outside a query's pipelines, such as planning or checking keys, notices that its statement was cancelled.
 * The statement is known by its thread, since the calls between pass through Calcite or the catalog.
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

    /** Throws if the statement that this thread works for was cancelled. No static initializer may lead here. */
    public static void check() {
        Cancellation cancellation = CURRENT.get();
        if (cancellation != null) {
            cancellation.check();
        }
    }
}
