package dev.tufa.planner.session;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Checkpoint;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;

/** Gives planning, which is recursive, as much stack as a statement's depth needs, and heap for its length. */
final class Stacks {
    /** What the caller's own stack is trusted with. */
    private static final int SHALLOW_DEPTH = 100;

    private static final int MAX_DEPTH = 1000;
    private static final long DEEP_STACK_BYTES = 64L << 20;

    private static final int SHORT_TEXT = 10_000;
    private static final long BYTES_PER_CHARACTER = 16;
    private static final long BYTES_PER_SYMBOL = 200;
    private static final CharMatcher SYMBOLS = CharMatcher.anyOf(",([=<>+*/|");

    private Stacks() {}

    /** As {@link #plan(IntFunction)}, holding the share of the heap that a text's trees are likely to take. */
    static <T> T plan(String sql, IntFunction<T> task) {
        if (sql.length() < SHORT_TEXT) {
            return plan(task);
        }
        // They are not data, so they count in what the JVM's databases share but not in memory_limit.
        try (Reservation trees = MemoryPool.heap().reserve("planning a statement of " + sql.length() + " characters")) {
            trees.resize(BYTES_PER_CHARACTER * sql.length() + BYTES_PER_SYMBOL * countSymbols(sql));
            return plan(task);
        }
    }

    /** Nearly every node of a long statement comes with a comma, a bracket or an operator. */
    private static long countSymbols(String sql) {
        long count = 0;
        boolean quoted = false;
        for (int at = 0; at < sql.length(); at++) {
            quoted ^= sql.charAt(at) == '\'';
            count += !quoted && SYMBOLS.matches(sql.charAt(at)) ? 1 : 0;
        }
        return count;
    }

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
