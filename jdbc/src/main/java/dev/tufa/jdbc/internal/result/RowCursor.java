package dev.tufa.jdbc.internal.result;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Field;
import dev.tufa.jdbc.internal.value.Errors;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A place among a result's rows, which are numbered from 1. The batch at that place is read into vectors and closed at
 * once. Vectors are on the heap, so a getter that races with a close never touches freed memory.
 */
final class RowCursor {
    private final ResultBatches batches;
    private final ZoneId zone;
    private final long maxRows;
    private CellAccessor[] accessors;

    /** The batch after the last one seen, if {@link #isLast} had to look at it. */
    private @Nullable Ahead ahead;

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

    private static final class Ahead {
        final CellAccessor[] accessors;
        final int rowCount;

        Ahead(CellAccessor[] accessors, int rowCount) {
            this.accessors = accessors;
            this.rowCount = rowCount;
        }
    }

    /** Waits for the first batch, so that an early failure comes from the execute call. Zero rows means no limit. */
    RowCursor(ResultBatches batches, ZoneId zone, long maxRows) throws SQLException {
        this.batches = batches;
        this.maxRows = maxRows == 0 ? Long.MAX_VALUE : maxRows;
        this.zone = zone;
        this.accessors = newAccessors();
        loadUnseen();
    }

    private CellAccessor[] newAccessors() {
        List<Field> fields = batches.schema().fields();
        CellAccessor[] columns = new CellAccessor[fields.size()];
        Arrays.setAll(columns, i -> new CellAccessor(this, fields.get(i), zone));
        return columns;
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
            leave(batch.getKey());
            rowCount = read(batch.getValue(), rowsBefore, accessors);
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

    boolean isLast() throws SQLException {
        if (!isOnRow() || position() < rowsSeen) {
            return false;
        }
        if (!allSeen && ahead == null) {
            CellAccessor[] spare = newAccessors();
            ahead = new Ahead(spare, read(batchesSeen, rowsSeen, spare));
        }
        return ahead == null || ahead.rowCount == 0;
    }

    boolean isEmpty() {
        return rowsSeen == 0;
    }

    private void loadUnseen() throws SQLException {
        leave(rowsSeen);
        if (ahead == null) {
            rowCount = read(batchesSeen, rowsSeen, accessors);
        } else {
            accessors = ahead.accessors;
            rowCount = ahead.rowCount;
            ahead = null;
        }
        if (batches.canReread() && rowCount > 0) {
            seen.put(rowsSeen, batchesSeen++);
        }
        rowsSeen += rowCount;
        allSeen = rowCount == 0 || rowsSeen == maxRows;
        if (rowsSeen == maxRows) {
            batches.stopQuery();
        }
    }

    /** Reads a batch that has some rows before it, and returns how many of its own count: none past the last. */
    private int read(int index, long before, CellAccessor[] into) throws SQLException {
        try (MaterializedBatch batch = batches.read(index)) {
            if (batch == null) {
                return 0;
            }
            for (int i = 0; i < into.length; i++) {
                into[i].load(batch, i);
            }
            return (int) Math.min(batch.rowCount(), maxRows - before);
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
