package dev.tufa.jdbc.internal.connection;

import com.google.common.collect.Iterables;
import dev.tufa.exec.buffer.Spool;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import dev.tufa.jdbc.api.BatchStream;
import dev.tufa.jdbc.internal.result.Execution;
import dev.tufa.jdbc.internal.result.JdbcResultSet;
import dev.tufa.jdbc.internal.result.ResultBatches;
import dev.tufa.jdbc.internal.result.ResultStream;
import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.planner.session.Batch;
import dev.tufa.planner.session.Expected;
import dev.tufa.planner.session.Result;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.calcite.avatica.AvaticaStatement;
import org.jspecify.annotations.Nullable;

/**
 * Runs the statements of one JDBC statement, plain or prepared, and holds the latest outcome. Executing holds the lock;
 * {@link #cancel} and {@link #close} may come from any thread.
 */
public final class StatementRunner {
    private final JdbcConnection connection;
    private final AvaticaStatement statement;
    private final boolean scrolls;
    private volatile Execution execution = new Execution(0);
    private volatile boolean closed;
    private volatile int timeoutSeconds;
    private @Nullable BatchStream stream;
    private @Nullable JdbcResultSet resultSet;
    private long updateCount = -1;
    /** The results after the current one, of a string of several statements. */
    private final Deque<Result> pending = new ArrayDeque<>();

    StatementRunner(JdbcConnection connection, AvaticaStatement statement, boolean scrolls) {
        this.scrolls = scrolls;
        this.connection = connection;
        this.statement = statement;
    }

    /** Runs any statement, and returns whether it gave rows. */
    synchronized boolean execute(String sql, List<@Nullable Object> parameters) throws SQLException {
        begin();
        startAll(sql, parameters, Expected.EITHER);
        return showNext();
    }

    /** Makes the first pending result the current one, and returns whether it is rows. */
    private boolean showNext() throws SQLException {
        Result result = pending.poll();
        if (result instanceof Result.Rows rows) {
            open(rows.schema(), rows);
            return true;
        }
        updateCount = result instanceof Result.Count count ? count.rows() : -1;
        return false;
    }

    synchronized ResultSet query(String sql, List<@Nullable Object> parameters) throws SQLException {
        Result.Rows rows = startQuery(sql, parameters);
        return open(rows.schema(), rows);
    }

    /** Runs a query whose stream closes the statement when it is closed itself. */
    synchronized BatchStream queryBatches(String sql, List<@Nullable Object> parameters, Runnable closeStatement)
            throws SQLException {
        Result.Rows rows = startQuery(sql, parameters);
        stream = newStream(rows.schema(), rows, closeStatement);
        return stream;
    }

    /** Gives rows that no query computed as the statement's result. */
    synchronized ResultSet present(Schema schema, BatchReader rows) throws SQLException {
        begin();
        return open(schema, rows);
    }

    synchronized long update(String sql, List<@Nullable Object> parameters) throws SQLException {
        begin();
        updateCount = ((Result.Count) start(sql, parameters, Expected.COUNT)).rows();
        return updateCount;
    }

    /** Runs work that has no SQL text as a statement. */
    synchronized long run(ToLongFunction<Cancellation> work) throws SQLException {
        begin();
        return execution.run(work);
    }

    /** Runs statements up to the first that fails. */
    synchronized long[] updateAll(List<Batch.Entry> entries) throws SQLException {
        begin();
        Batch batch = new Batch(connection.session(), entries);
        try {
            execution.run(cancellation -> {
                batch.run(cancellation);
                return 0;
            });
            return batch.counts();
        } catch (SQLException e) {
            throw new BatchUpdateException(
                    batch.place() + ": " + e.getMessage(), e.getSQLState(), 0, batch.counts(), e);
        }
    }

    private void begin() throws SQLException {
        discardOutcome();
        execution = new Execution(timeoutSeconds);
        // After the line above, so that a concurrent close either is seen here or cancels the new execution.
        checkOpen();
    }

    private void startAll(String sql, List<@Nullable Object> parameters, Expected last) throws SQLException {
        pending.addAll(execution.start(connection.session(), Errors.notNull(sql, "SQL"), parameters, last));
        Iterables.filter(pending, Result.Rows.class).forEach(connection.holdings()::add);
    }

    /** Runs all the statements of a string, and returns the last one's result. */
    private Result start(String sql, List<@Nullable Object> parameters, Expected expected) throws SQLException {
        startAll(sql, parameters, expected);
        Result last = pending.removeLast();
        discardPending();
        return last;
    }

    private void discardPending() {
        Iterables.filter(pending, Result.Rows.class).forEach(this::discard);
        pending.clear();
    }

    private void discard(BatchReader rows) {
        rows.close();
        connection.holdings().remove(rows);
    }

    private Result.Rows startQuery(String sql, List<@Nullable Object> parameters) throws SQLException {
        begin();
        return (Result.Rows) start(sql, parameters, Expected.ROWS);
    }

    private BatchStream newStream(Schema schema, BatchReader rows, Runnable onClose) {
        connection.holdings().add(rows);
        // Closing a stream cancels its execution, which the last result still needs. The others are complete.
        Execution own = pending.isEmpty() ? execution : new Execution(0);
        // Through this action the stream also keeps its connection from being collected.
        return new ResultStream(
                schema, rows, own, connection.session().settings().timeZone(), () -> {
                    connection.holdings().remove(rows);
                    onClose.run();
                });
    }

    private ResultSet open(Schema schema, BatchReader rows) throws SQLException {
        stream = newStream(schema, rows, () -> {});
        ResultBatches batches = scrolls ? keeping(stream) : new ResultBatches(stream, null, () -> {});
        try {
            resultSet = new JdbcResultSet(
                    statement, batches, connection.session().settings().timeZone());
            return resultSet;
        } catch (SQLException e) {
            batches.close();
            discardOutcome();
            throw e;
        }
    }

    private ResultBatches keeping(BatchStream rows) {
        Spool spool = connection.session().database().spool("a scrollable result", rows.schema());
        BatchReader held = spool.intoReader();
        connection.holdings().add(held);
        return new ResultBatches(rows, spool, () -> discard(held));
    }

    /** Returns no rows, since no column generates keys. */
    ResultSet generatedKeys() throws SQLException {
        checkOpen();
        return connection.present(
                Schema.of(),
                BatchReader.of(() -> MaterializedBatch.fromRows(
                        Schema.of(), List.of(), connection.session().database().backend())));
    }

    synchronized @Nullable ResultSet resultSet() throws SQLException {
        checkOpen();
        return resultSet;
    }

    synchronized long updateCount() throws SQLException {
        checkOpen();
        return updateCount;
    }

    /** Moves to the next result, and returns whether it is rows. */
    boolean skipResult(int whatToClose) throws SQLException {
        checkOpen();
        if (whatToClose == Statement.KEEP_CURRENT_RESULT) {
            throw Errors.unsupported("keeping a result open while moving past it");
        }
        synchronized (this) {
            discardCurrent();
            return showNext();
        }
    }

    private synchronized void discardOutcome() {
        discardCurrent();
        discardPending();
    }

    private void discardCurrent() {
        JdbcResultSet lastResult = resultSet;
        BatchStream lastStream = stream;
        resultSet = null;
        stream = null;
        updateCount = -1;
        if (lastResult != null) {
            lastResult.release();
        }
        if (lastStream != null) {
            lastStream.close();
        }
    }

    /** Closes the result, if its statement asks for that at a commit. */
    void committed() throws SQLException {
        if (!isClosed() && statement.getResultSetHoldability() == ResultSet.CLOSE_CURSORS_AT_COMMIT) {
            ResultSet open = resultSet();
            if (open != null) {
                open.close();
            }
        }
    }

    int timeoutSeconds() throws SQLException {
        checkOpen();
        return timeoutSeconds;
    }

    void setTimeoutSeconds(int seconds) throws SQLException {
        checkOpen();
        timeoutSeconds = (int) Errors.notNegative(seconds, "timeout");
    }

    void cancel() {
        execution.cancel();
    }

    boolean isClosed() {
        return closed || connection.isClosed();
    }

    void checkOpen() throws SQLException {
        connection.checkOpen();
        if (closed) {
            throw Errors.of(SqlState.OBJECT_CLOSED, "the statement is closed");
        }
    }

    /** Stops whatever is running, and returns once it has let go of its memory. */
    void close() {
        closed = true;
        cancel();
        discardOutcome();
        connection.forget(this);
    }
}
