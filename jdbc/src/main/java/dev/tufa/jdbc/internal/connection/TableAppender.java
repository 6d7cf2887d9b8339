package dev.tufa.jdbc.internal.connection;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Schema;
import dev.tufa.jdbc.api.Appender;
import dev.tufa.jdbc.internal.extension.BatchTable;
import dev.tufa.jdbc.internal.extension.HeldBatches;
import dev.tufa.jdbc.internal.mapping.UserCode;
import dev.tufa.jdbc.internal.mapping.ValueWriter;
import dev.tufa.jdbc.internal.value.Errors;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes values into vectors, and holds the batches made of them until the commit. */
final class TableAppender implements Appender {
    private static final int BATCH_ROWS = 8192;

    /** Values wait in vectors, outside the memory budget, until they are about this large. */
    private static final int BATCH_BYTES = 1 << 20;

    private final JavaConnection connection;
    private final String table;
    private final Schema schema;
    private final ValueWriter[] writers;
    private final Vector[] vectors;
    private final HeldBatches held;

    private int column;
    private int waitingRows;
    private long waitingBytes;
    private long rowCount;
    private @Nullable SQLException failure;

    TableAppender(JavaConnection connection, String table, Schema columns) {
        this.connection = connection;
        this.table = table;
        this.schema = columns;
        this.writers = columns.types().stream().map(ValueWriter::new).toArray(ValueWriter[]::new);
        this.vectors = columns.types().stream().map(Vector::new).toArray(Vector[]::new);
        this.held = new HeldBatches(connection.session().extensions().reserve("the rows of an appender"));
        connection.holdings().add(held);
    }

    @Override
    public Appender add(long value) throws SQLException {
        int at = nextColumn();
        try {
            writers[at].appendLong(value, vectors[at]);
            return this;
        } catch (RuntimeException e) {
            throw refuse(at, e);
        }
    }

    @Override
    public Appender add(double value) throws SQLException {
        int at = nextColumn();
        try {
            writers[at].appendDouble(value, vectors[at]);
            return this;
        } catch (RuntimeException e) {
            throw refuse(at, e);
        }
    }

    @Override
    public Appender add(@Nullable Object value) throws SQLException {
        int at = nextColumn();
        Vector vector = vectors[at];
        try {
            writers[at].append(value, vector);
        } catch (RuntimeException e) {
            throw refuse(at, e);
        }
        if (vector.type().kind().isBytes()) {
            waitingBytes += vector.ends()[waitingRows] - vector.starts()[waitingRows];
        }
        return this;
    }

    @Override
    public void endRow() throws SQLException {
        checkUsable();
        if (column != writers.length) {
            throw wrongCount(String.valueOf(column));
        }
        column = 0;
        rowCount++;
        if (++waitingRows == BATCH_ROWS || waitingBytes >= BATCH_BYTES) {
            flush();
        }
    }

    @Override
    public void addRow(@Nullable Object... values) throws SQLException {
        for (Object value : Errors.notNull(values, "array of values")) {
            add(value);
        }
        endRow();
    }

    @Override
    public long commit() throws SQLException {
        checkUsable();
        if (column != 0) {
            throw fail(Errors.invalid("row " + (rowCount + 1) + " is not ended; call endRow before commit"));
        }
        flush();
        List<MaterializedBatch> batches = held.retainAll();
        try {
            rowCount = 0;
            return connection.appendRows(table, () -> new BatchTable(schema, batches));
        } catch (SQLException e) {
            throw fail(e);
        } finally {
            batches.forEach(MaterializedBatch::close);
            held.clear();
        }
    }

    @Override
    public void close() {
        failure = Errors.of(SqlState.OBJECT_CLOSED, "the appender is closed");
        held.close();
        connection.holdings().remove(held);
    }

    private int nextColumn() throws SQLException {
        checkUsable();
        if (column == writers.length) {
            throw wrongCount("more");
        }
        return column++;
    }

    private void checkUsable() throws SQLException {
        if (failure != null) {
            throw new SQLException(
                    "the appender can no longer be used: " + failure.getMessage(),
                    SqlState.OBJECT_CLOSED.code(),
                    failure);
        }
    }

    private void flush() throws SQLException {
        try {
            Backend backend = connection.backend();
            Errors.run(() -> held.add(MaterializedBatch.copyOf(schema, waitingRows, i -> vectors[i], backend)));
        } catch (SQLException e) {
            throw fail(e);
        }
        for (Vector vector : vectors) {
            vector.clear(vector.type());
        }
        waitingRows = 0;
        waitingBytes = 0;
    }

    private SQLException wrongCount(String given) {
        return fail(Errors.invalid("row %d needs %d values, for %s, but has %s"
                .formatted(rowCount + 1, writers.length, String.join(", ", schema.names()), given)));
    }

    private SQLException refuse(int at, RuntimeException cause) {
        String place = "row %d, column \"%s\"".formatted(rowCount + 1, schema.name(at));
        return fail(Errors.translate(UserCode.at(place, UserCode.failed("the value", cause))));
    }

    private SQLException fail(SQLException cause) {
        failure = cause;
        held.close();
        return cause;
    }
}
