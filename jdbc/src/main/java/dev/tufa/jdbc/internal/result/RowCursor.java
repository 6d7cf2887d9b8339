package dev.tufa.jdbc.internal.result;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.jdbc.api.BatchStream;
import dev.tufa.jdbc.internal.value.Errors;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.List;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.util.ArrayImpl;
import org.apache.calcite.avatica.util.Cursor;

/**
 * Walks the rows of a stream of batches. Each batch is read into vectors and closed at once. Vectors are on the heap,
 * so a getter that races with {@link #close} never touches freed memory.
 */
public final class RowCursor implements Cursor {
    private final BatchStream stream;
    private final CellAccessor[] accessors;
    private long rowsAllowed;
    private int rowCount;
    private int row = -1;
    private boolean wasNull;

    public RowCursor(BatchStream stream, ZoneId zone) {
        this.stream = stream;
        this.accessors = new CellAccessor[stream.schema().size()];
        for (int i = 0; i < accessors.length; i++) {
            accessors[i] = new CellAccessor(this, stream.schema().fields().get(i), zone);
        }
    }

    /** Waits for the first batch, so that an early failure comes from the execute call. Zero rows means no limit. */
    public void start(long maxRows) throws SQLException {
        rowsAllowed = maxRows == 0 ? Long.MAX_VALUE : maxRows;
        fetch();
    }

    @Override
    public List<Accessor> createAccessors(List<ColumnMetaData> columns, Calendar calendar, ArrayImpl.Factory arrays) {
        return List.of(accessors);
    }

    @Override
    public boolean next() throws SQLException {
        if (row + 1 < rowCount || fetch()) {
            row++;
            return true;
        }
        return false;
    }

    /** Moves to just before the first row of the next batch, if there is one. */
    private boolean fetch() throws SQLException {
        row = -1;
        rowCount = 0;
        if (rowsAllowed == 0) {
            return false;
        }
        MaterializedBatch next = stream.next();
        if (next == null) {
            return false;
        }
        load(next);
        rowCount = (int) Math.min(next.rowCount(), rowsAllowed);
        rowsAllowed -= rowCount;
        if (rowsAllowed == 0) {
            stream.close();
        }
        return true;
    }

    private void load(MaterializedBatch next) throws SQLException {
        try (next) {
            for (int i = 0; i < accessors.length; i++) {
                accessors[i].load(next, i);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            close();
            throw Errors.translate(e);
        }
    }

    CellAccessor accessor(int column) throws SQLException {
        Errors.checkNumber(column, accessors.length, "column");
        if (row < 0) {
            throw Errors.of(SqlState.INVALID_CURSOR_STATE, "the result set is not on a row; check what next() returns");
        }
        return accessors[column - 1];
    }

    boolean hasRowsInBatch() {
        return rowCount > 0;
    }

    /** Returns the current row's place in its batch. */
    int row() {
        return row;
    }

    /** Records whether the cell being read is NULL, and returns that. */
    boolean noteNull(boolean isNull) {
        wasNull = isNull;
        return isNull;
    }

    @Override
    public boolean wasNull() {
        return wasNull;
    }

    @Override
    public void close() {
        stream.close();
    }
}
