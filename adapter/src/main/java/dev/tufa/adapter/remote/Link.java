package dev.tufa.adapter.remote;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.ThreadPools;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One borrowed connection, used by one thread at a time. The driver runs on another thread, since a thread that waits
 * on a socket could notice neither a cancellation nor an interrupt.
 */
final class Link implements AutoCloseable {
    private static final long POLL_MILLIS = 20;
    private static final long CANCEL_REPEAT_MILLIS = 200;
    private static final int CANCEL_ATTEMPTS = 25;
    private static final long CLOSE_WAIT_MILLIS = 1000;
    private static final ExecutorService THREADS =
            ThreadPools.create("tufa-attached", 0, Integer.MAX_VALUE, new SynchronousQueue<>());

    private final Connections connections;
    private final Runnable checkCancelled;
    private volatile @Nullable Connection connection;
    private volatile @Nullable PreparedStatement statement;
    private volatile Dialect dialect = new Dialect();
    private @Nullable Future<?> lastCall;
    private boolean closed;

    /** Calls into the driver. */
    interface Work<T> {
        T run(Link link) throws SQLException;
    }

    Link(Connections connections, Runnable checkCancelled) {
        this.connections = connections;
        this.checkCancelled = checkCancelled;
    }

    /** Runs work and waits for it. After a failure or cancellation, the link can only be closed. */
    <T> T call(Work<T> work) {
        checkCancelled.run();
        Future<T> call = THREADS.submit(() -> {
            if (connection == null) {
                connection = connections.take();
                dialect = Dialect.of(connection());
            }
            return work.run(this);
        });
        lastCall = call;
        while (!finishes(call, POLL_MILLIS)) {
            checkCancelled.run();
        }
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(call));
        } catch (ExecutionException e) {
            Throwable failure = requireNonNull(e.getCause());
            Throwables.throwIfInstanceOf(failure, TufaException.class);
            Throwables.throwIfInstanceOf(failure, OutOfMemoryError.class);
            throw connections.failure(failure);
        }
    }

    /** For use within a call, as are {@link #dialect} and {@link #prepare}. */
    Connection connection() {
        return requireNonNull(connection);
    }

    Dialect dialect() {
        return dialect;
    }

    /** Returns a statement with its values bound. The link closes it, at the latest when the next is prepared. */
    PreparedStatement prepare(String sql, List<?> values) throws SQLException {
        closeStatement();
        PreparedStatement prepared = connection().prepareStatement(sql);
        statement = prepared;
        for (int i = 0; i < values.size(); i++) {
            prepared.setObject(i + 1, values.get(i));
        }
        return prepared;
    }

    private void closeStatement() throws SQLException {
        PreparedStatement open = statement;
        statement = null;
        if (open != null) {
            open.close();
        }
    }

    /** Stops any call that still runs. If the other side does not answer at once, that goes on in the background. */
    @Override
    public void close() {
        Future<?> call = lastCall;
        if (!closed && call != null) {
            closed = true;
            finishes(THREADS.submit(() -> release(call)), CLOSE_WAIT_MILLIS);
        }
    }

    private void release(Future<?> call) {
        boolean reusable = call.isDone();
        // Repeated, because a request that arrives just before the statement starts is lost.
        for (int attempt = 0; attempt <= CANCEL_ATTEMPTS && !call.isDone(); attempt++) {
            interrupt(attempt == CANCEL_ATTEMPTS);
            finishes(call, CANCEL_REPEAT_MILLIS);
        }
        finishes(call, Long.MAX_VALUE);
        Connection used = connection;
        if (used == null) {
            return;
        }
        try {
            closeStatement();
            if (reusable) {
                connections.giveBack(used);
                return;
            }
        } catch (SQLException | RuntimeException ignored) {
            // The connection is broken, and the next statement gets another.
        }
        Connections.discard(used);
    }

    private void interrupt(boolean abort) {
        Connection used = connection;
        PreparedStatement running = statement;
        try {
            if (used != null && abort) {
                used.abort(THREADS);
            } else if (used != null && running != null) {
                dialect.cancel(used, running);
            }
        } catch (SQLException | RuntimeException ignored) {
            // The statement has just ended, or the driver cannot stop it.
        }
    }

    private static boolean finishes(Future<?> task, long millis) {
        try {
            Uninterruptibles.getUninterruptibly(task, millis, TimeUnit.MILLISECONDS);
            return true;
        } catch (ExecutionException failed) {
            return true;
        } catch (TimeoutException stillRunning) {
            return false;
        }
    }
}
