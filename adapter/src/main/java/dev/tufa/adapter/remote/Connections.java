package dev.tufa.adapter.remote;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The connections to one attached database. A few are kept between statements. Thread-safe. */
final class Connections implements AutoCloseable {
    private static final int MAX_IDLE = 4;
    private static final int PING_SECONDS = 5;

    private final String name;
    private final Login login;
    private final Deque<Connection> idle = new ArrayDeque<>();
    private boolean closed;

    Connections(String name, Login login) {
        this.name = name;
        this.login = login;
    }

    /** Returns a connection that the caller gives back or discards. */
    Connection take() throws SQLException {
        for (Connection kept = takeIdle(); kept != null; kept = takeIdle()) {
            if (kept.isValid(PING_SECONDS)) {
                return kept;
            }
            discard(kept);
        }
        return open();
    }

    private synchronized @Nullable Connection takeIdle() {
        return idle.poll();
    }

    private Connection open() {
        Connection connection = null;
        try {
            connection = login.connect();
            Dialect.of(connection).prepare(connection);
            return connection;
        } catch (SQLException | RuntimeException | LinkageError e) {
            if (connection != null) {
                discard(connection);
            }
            throw new TufaException(
                    SqlState.CONNECTION_REFUSED, "cannot connect to database \"" + name + "\": " + describe(e));
        }
    }

    /** Ends a connection's transaction, so that it holds no lock or snapshot, and keeps it if there is room. */
    void giveBack(Connection connection) throws SQLException {
        if (!connection.getAutoCommit()) {
            connection.rollback();
        }
        if (!keep(connection)) {
            discard(connection);
        }
    }

    private synchronized boolean keep(Connection connection) {
        return !closed && idle.size() < MAX_IDLE && idle.offerFirst(connection);
    }

    static void discard(Connection connection) {
        try {
            connection.close();
        } catch (SQLException ignored) {
            // It has only read, so nothing is lost.
        }
    }

    /** Turns a driver's failure into ours. It is not kept as the cause, where a password could still be read. */
    TufaException failure(Throwable fromDriver) {
        return new TufaException(SqlState.REMOTE_ERROR, "in database \"" + name + "\": " + describe(fromDriver));
    }

    private String describe(Throwable fromDriver) {
        if (!(fromDriver instanceof SQLException sql)) {
            return login.redact(fromDriver.toString());
        }
        String state = sql.getSQLState() == null ? "" : " (its SQLSTATE is " + sql.getSQLState() + ")";
        return login.redact(String.valueOf(sql.getMessage())) + state;
    }

    /** Closes the idle connections, and each of the others when it is given back. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        for (Connection kept = takeIdle(); kept != null; kept = takeIdle()) {
            discard(kept);
        }
    }
}
