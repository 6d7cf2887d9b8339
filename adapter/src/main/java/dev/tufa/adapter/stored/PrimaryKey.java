package dev.tufa.adapter.stored;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a table's keys distinct. All versions of the table share it, and one writer at a time uses it.
 *
 * <p>While keys arrive in ascending order, comparing neighbours is proof enough, and takes no memory. The first key
 * that does not brings in a {@link KeyIndex}.
 */
final class PrimaryKey {
    private static final int STEP_ROWS = 2048;

    private final String table;
    private final List<Integer> columns;
    private final Reservation reservation;
    private final Owner owner = new Owner();
    private boolean ascending = true;
    private @Nullable KeyIndex index;

    /** Without any columns, it allows every row. */
    PrimaryKey(String table, List<Integer> columns, MemoryPool memory) {
        this.table = table;
        this.columns = List.copyOf(columns);
        this.reservation = memory.reserve("the primary key of table \"" + table + "\"");
        owner.onRelease(this::dropIndex);
    }

    Owner owner() {
        return owner;
    }

    /** Whether the key is this column alone. */
    boolean isOnly(int column) {
        return columns.size() == 1 && columns.get(0) == column;
    }

    /** Throws if a row from {@code firstNewRow} on repeats a key. The rows before it have passed already. */
    void check(StoredTable next, long firstNewRow) {
        if (columns.isEmpty() || (ascending && ascends(next, firstNewRow))) {
            return;
        }
        boolean distinct = false;
        try {
            addToIndex(next, firstNewRow);
            distinct = true;
            ascending = false;
        } finally {
            // A failed bulk load gives its memory back. After a small failure, rebuilding would cost more than it did.
            if (!distinct && next.rowCount() - firstNewRow >= firstNewRow / 4) {
                dropIndex();
            }
        }
    }

    private boolean ascends(StoredTable next, long firstNewRow) {
        // An index that exists must see every row.
        if (index != null) {
            return false;
        }
        KeyRows keys = new KeyRows(next, columns);
        for (long from = Math.max(0, firstNewRow - 1); from < next.rowCount() - 1; from += STEP_ROWS) {
            int count = keys.load(from, STEP_ROWS + 1);
            for (int row = 1; row < count; row++) {
                if (keys.compare(row - 1, keys, row) >= 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private void addToIndex(StoredTable next, long firstNewRow) {
        long from = firstNewRow;
        if (index == null || index.room() < next.rowCount() - firstNewRow) {
            dropIndex();
            // The margin keeps a nearly full index from being rebuilt again and again for what failures leave in it.
            KeyIndex rebuilt = new KeyIndex(next.rowCount() + firstNewRow / 8, reservation);
            index = rebuilt;
            from = 0;
        }
        KeyIndex target = index;
        KeyRows keys = new KeyRows(next, columns);
        KeyRows earlier = new KeyRows(next, columns);
        KeyRows later = new KeyRows(next, columns);
        KeyIndex.SameKey sameKey = (earlierRow, row) -> {
            earlier.load(earlierRow, 1);
            later.load(row, 1);
            return earlier.compare(0, later, 0) == 0;
        };
        long[] hashes = new long[(int) Math.min(STEP_ROWS, next.rowCount() - from)];
        for (; from < next.rowCount(); from += STEP_ROWS) {
            int count = keys.load(from, STEP_ROWS);
            keys.hash(hashes);
            for (int row = 0; row < count; row++) {
                if (!target.add(hashes[row], from + row, sameKey)) {
                    throw duplicate(keys.describe(row));
                }
            }
        }
    }

    private TufaException duplicate(String key) {
        return new TufaException(
                SqlState.UNIQUE_VIOLATION,
                "duplicate key %s violates the primary key of table \"%s\"; give each row a key of its own"
                        .formatted(key, table));
    }

    private void dropIndex() {
        index = null;
        reservation.close();
    }
}
