package dev.tufa.jdbc.internal.result;

import com.google.common.primitives.Ints;
import dev.tufa.exec.error.SqlState;
import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.jdbc.internal.value.JdbcType;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.AvaticaStatement;

/** A result over a {@link RowCursor}. It scrolls if its statement asks for that, and never sees later changes. */
public final class JdbcResultSet extends StrictResultSet {
    private final ResultBatches batches;
    private final RowCursor rows;
    private final List<String> labels;
    private final Map<String, Integer> foundColumns = new HashMap<>();
    private volatile boolean closed;

    /** Computes the first rows. If that fails, the caller still closes the batches. */
    public JdbcResultSet(AvaticaStatement statement, ResultBatches batches, ZoneId zone) throws SQLException {
        super(statement, JdbcType.signature(batches.schema(), 0));
        this.batches = batches;
        this.labels = batches.schema().names();
        this.rows = new RowCursor(batches, zone, statement.getLargeMaxRows());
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
    public boolean next() throws SQLException {
        checkOpen();
        return rows.next();
    }

    @Override
    public int getRow() throws SQLException {
        checkOpen();
        return rows.isOnRow() ? Ints.saturatedCast(rows.position()) : 0;
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        checkOpen();
        return rows.position() == 0 && !rows.isEmpty();
    }

    @Override
    public boolean isAfterLast() throws SQLException {
        checkOpen();
        return !rows.isOnRow() && rows.position() > 0 && !rows.isEmpty();
    }

    @Override
    public boolean isFirst() throws SQLException {
        return getRow() == 1;
    }

    @Override
    public boolean isLast() throws SQLException {
        checkOpen();
        return rows.isLast();
    }

    @Override
    public void beforeFirst() throws SQLException {
        absolute(0);
    }

    @Override
    public void afterLast() throws SQLException {
        scrolling().moveTo(Long.MAX_VALUE);
    }

    @Override
    public boolean first() throws SQLException {
        return absolute(1);
    }

    @Override
    public boolean last() throws SQLException {
        return absolute(-1);
    }

    @Override
    public boolean previous() throws SQLException {
        return relative(-1);
    }

    @Override
    public boolean absolute(int row) throws SQLException {
        return scrolling().moveTo(row >= 0 ? row : rows.count() + 1 + row);
    }

    @Override
    public boolean relative(int offset) throws SQLException {
        return scrolling().moveTo(rows.position() + offset);
    }

    private RowCursor scrolling() throws SQLException {
        checkOpen();
        if (!batches.canReread()) {
            throw Errors.of(
                    SqlState.INVALID_CURSOR_STATE,
                    "the result set goes only forward; make its statement with TYPE_SCROLL_INSENSITIVE");
        }
        return rows;
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        if (Errors.checkDirection(direction) != FETCH_FORWARD) {
            scrolling();
        }
        super.setFetchDirection(direction);
    }

    @Override
    public void setFetchSize(int size) throws SQLException {
        super.setFetchSize((int) Errors.notNegative(size, "fetch size"));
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
        batches.close();
    }
}
