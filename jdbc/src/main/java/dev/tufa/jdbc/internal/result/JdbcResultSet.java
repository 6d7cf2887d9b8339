package dev.tufa.jdbc.internal.result;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Schema;
import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.jdbc.internal.value.JdbcType;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.AvaticaStatement;

/** A forward-only result over a {@link RowCursor}. */
public final class JdbcResultSet extends StrictResultSet {
    private final RowCursor rows;
    private final List<String> labels;
    private final Map<String, Integer> foundColumns = new HashMap<>();
    private volatile boolean closed;

    public JdbcResultSet(AvaticaStatement statement, Schema schema, RowCursor rows) throws SQLException {
        super(statement, JdbcType.signature(schema, 0));
        this.rows = rows;
        this.labels = schema.names();
        execute2(rows, columnMetaDataList);
    }

    @Override
    CellAccessor accessor(int column) throws SQLException {
        checkOpen();
        return rows.accessor(column);
    }

    @Override
    public int findColumn(String label) throws SQLException {
        checkOpen();
        Integer column = foundColumns.get(label);
        if (column == null) {
            column = search(label);
            foundColumns.put(label, column);
        }
        return column;
    }

    private int search(String label) throws SQLException {
        for (int i = 0; i < labels.size(); i++) {
            if (labels.get(i).equalsIgnoreCase(label)) {
                return i + 1;
            }
        }
        throw Errors.of(
                SqlState.UNDEFINED_COLUMN,
                "the result has no column \"" + label + "\"; its columns are " + String.join(", ", labels));
    }

    @Override
    public boolean wasNull() throws SQLException {
        checkOpen();
        return rows.wasNull();
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        // JDBC wants false for an empty result.
        return super.isBeforeFirst() && rows.hasRowsInBatch();
    }

    @Override
    protected void checkOpen() throws SQLException {
        if (closed) {
            throw Errors.of(SqlState.INVALID_CURSOR_STATE, "the result set is closed");
        }
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        if (!closed) {
            release();
            super.close();
        }
    }

    /** Closes the result without triggering {@code closeOnCompletion}, as running the statement again does. */
    public void release() {
        closed = true;
        rows.close();
    }
}
