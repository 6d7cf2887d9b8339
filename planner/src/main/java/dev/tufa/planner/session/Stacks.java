package dev.tufa.planner.session;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.planner.error.Checkpoint;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;

/** Gives planning, which is recursive, as much stack as a statement's depth needs. */
final class Stacks {
    /** What the caller's own stack is trusted with. */
    private static final int SHALLOW_DEPTH = 100;

    private static final int MAX_DEPTH = 1000;
    private static final long DEEP_STACK_BYTES = 64L << 20;

    private Stacks() {}

    /** Runs a task that is told how deep it may go, and runs it again on a thread of its own if that was too little. */
    static <T> T plan(IntFunction<T> task) {
        try {
            return guarded(task, SHALLOW_DEPTH);
        } catch (TufaException e) {
            if (e.state() != SqlState.STATEMENT_TOO_COMPLEX) {
                throw e;
            }
        }
        FutureTask<T> deep = new FutureTask<>(Checkpoint.passedOn(() -> guarded(task, MAX_DEPTH))::get);
        Thread thread = new Thread(null, deep, "tufa-planner", DEEP_STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        try {
            thread.join();
        } catch (InterruptedException e) {
            thread.interrupt();
            Thread.currentThread().interrupt();
        }
        try {
            // The task reads the caller's snapshot, which must stay open until it ends.
            return requireNonNull(Uninterruptibles.getUninterruptibly(deep));
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        }
    }

    private static <T> T guarded(IntFunction<T> task, int depth) {
        try {
            return task.apply(depth);
        } catch (TufaException e) {
            throw e;
        } catch (StackOverflowError e) {
            throw new TufaException(
                    SqlState.STATEMENT_TOO_COMPLEX, "the statement nests too deeply; split it into several", e);
        } catch (OutOfMemoryError e) {
            throw new TufaException(
                    SqlState.OUT_OF_MEMORY, "the Java heap is too small to plan this statement; split it", e);
        } catch (RuntimeException | AssertionError e) {
            throw new TufaException(
                    SqlState.INTERNAL_ERROR,
                    "Tufa failed to plan this statement; please report it, and try to word it differently",
                    e);
        }
    }
}
