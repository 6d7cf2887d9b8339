package dev.tufa.jdbc.internal.result;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Schema;
import dev.tufa.jdbc.internal.value.Errors;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A place among a result's rows, which are numbered from 1. The batch at that place is read into vectors and closed at
 * once. Vectors are on the heap, so a getter that races with a close never touches freed memory.
 */
final class RowCursor {
    private final ResultBatches batches;
    private final CellAccessor[] accessors;
    private final long maxRows;

    /** The number of each batch that may be read again, by how many rows come before it. */
    private final NavigableMap<Long, Integer> seen = new TreeMap<>();

    private int batchesSeen;
    private long rowsSeen;
    private boolean allSeen;

    private long rowsBefore;
    private int rowCount;
    private int row = -1;
    private boolean afterLast;
    private boolean wasNull;

    /** Waits for the first batch, so that an early failure comes from the execute call. Zero rows means no limit. */
    RowCursor(ResultBatches batches, Schema schema, ZoneId zone, long maxRows) throws SQLException {
        this.batches = batches;
        this.maxRows = maxRows == 0 ? Long.MAX_VALUE : maxRows;
        this.accessors = new CellAccessor[schema.size()];
        for (int i = 0; i < accessors.length; i++) {
            accessors[i] = new CellAccessor(this, schema.fields().get(i), zone);
        }
        loadUnseen();
    }

    boolean next() throws SQLException {
        if (row + 1 < rowCount) {
            row++;
            return true;
        }
        return moveTo(position() + 1);
    }

    /** Goes to a row and returns true, or else before the first or after the last. */
    boolean moveTo(long number) throws SQLException {
        while (number > rowsSeen && !allSeen) {
            loadUnseen();
        }
        afterLast = number > rowsSeen;
        if (afterLast || number < 1) {
            leave(afterLast ? rowsSeen : 0);
            return false;
        }
        if (number <= rowsBefore || number > rowsBefore + rowCount) {
            Map.Entry<Long, Integer> batch = seen.floorEntry(number - 1);
            load(batch.getValue(), batch.getKey());
        }
        row = (int) (number - 1 - rowsBefore);
        return true;
    }

    /** Counts the rows, which moves the cursor. */
    long count() throws SQLException {
        moveTo(Long.MAX_VALUE);
        return rowsSeen;
    }

    /** Returns the row's number, which is 0 before the first and one too many after the last. */
    long position() {
        return afterLast ? rowsSeen + 1 : rowsBefore + row + 1;
    }

    boolean isOnRow() {
        return row >= 0;
    }

    boolean isEmpty() {
        return rowsSeen == 0;
    }

    private void loadUnseen() throws SQLException {
        load(batchesSeen, rowsSeen);
        if (batches.canReread() && rowCount > 0) {
            seen.put(rowsSeen, batchesSeen++);
        }
        rowsSeen += rowCount;
        allSeen = rowCount == 0 || rowsSeen == maxRows;
        if (rowsSeen == maxRows) {
            batches.stopQuery();
        }
    }

    /** Moves to just before the first row of a batch, which is empty if there is none. */
    private void load(int index, long before) throws SQLException {
        leave(before);
        try (MaterializedBatch batch = batches.read(index)) {
            if (batch != null) {
                for (int i = 0; i < accessors.length; i++) {
                    accessors[i].load(batch, i);
                }
                rowCount = (int) Math.min(batch.rowCount(), maxRows - before);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            batches.close();
            throw Errors.translate(e);
        }
    }

    private void leave(long before) {
        rowsBefore = before;
        rowCount = 0;
        row = -1;
    }

    CellAccessor accessor(int column) throws SQLException {
        Errors.checkNumber(column, accessors.length, "column");
        if (row < 0) {
            throw Errors.of(SqlState.INVALID_CURSOR_STATE, "the result set is not on a row; check what next() returns");
        }
        return accessors[column - 1];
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

    boolean wasNull() {
        return wasNull;
    }
}
