package dev.tufa.adapter.stored;

import static com.google.common.base.Preconditions.checkState;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.table.ColumnRange;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a {@link KeyIndex} that does not fit in memory. It takes the new rows a window at a time, and for each
 * window reads the earlier rows' keys to find the few that might be repeated in it.
 */
final class KeyWindows {
    private static final long LEAST_ROWS = 1024;
    private static final int PARTS_OF_BUDGET = 3;

    private final StoredTable table;
    private final Key key;
    private final LongPredicate ignored;
    private final MemoryPool memory;
    private final Reservation reservation;
    private @Nullable KeySlots window;
    private long endId;

    /**
     * Starts before the first window.
     *
     * @param table the version with both the old rows and the new
     * @param ignored tells the new rows that are being left out
     */
    KeyWindows(StoredTable table, Key key, LongPredicate ignored, MemoryPool memory, Owner scope) {
        this.table = table;
        this.key = key;
        this.ignored = ignored;
        this.memory = memory;
        this.reservation = memory.reserve("the check of key \"" + key.name() + "\"");
        scope.onRelease(reservation::close);
    }

    /**
     * Returns slots with every row before a new one's window that may share a key with it, and room for the window's
     * own. The ids must not fall from call to call.
     */
    KeySlots slotsAt(long id) {
        if (window == null || id >= endId) {
            window = null; // Its memory is about to be reserved for the next.
            window = startAt(id);
        }
        return window;
    }

    private KeySlots startAt(long firstId) {
        long rows = table.nextId() - firstId;
        while (rows > LEAST_ROWS
                && (bytesFor(rows) > memory.limitBytes() / PARTS_OF_BUDGET || !reservation.tryResize(bytesFor(rows)))) {
            rows = rows * 3 / 4;
        }
        reservation.resize(bytesFor(rows));
        endId = firstId + rows;
        KeySlots wanted = new KeySlots(rows);
        ColumnRange range = addHashes(firstId, wanted);
        KeySlots slots = new KeySlots(withMargin(rows));
        KeyRows earlier = new KeyRows(table, key, 0);
        while (earlier.nextWithin(range, firstId)) {
            long[] hashes = earlier.hashes();
            for (int row = 0; row < earlier.count(); row++) {
                if (has(wanted, hashes[row]) && isCandidate(earlier, row, firstId)) {
                    checkState(slots.room() > 0, "too many keys have the same hash");
                    slots.add(hashes[row], earlier.id(row), id -> false);
                }
            }
        }
        return slots;
    }

    private static long bytesFor(long rows) {
        return KeySlots.bytesFor(rows) + KeySlots.bytesFor(withMargin(rows));
    }

    /** Each key of a window brings in one row, its own or an earlier one. A few more only have a similar hash. */
    private static long withMargin(long rows) {
        return rows + rows / 16 + LEAST_ROWS;
    }

    private boolean isCandidate(KeyRows rows, int row, long firstId) {
        long id = rows.id(row);
        return id < firstId && !rows.keys().hasNull(row) && !ignored.test(id);
    }

    private static boolean has(KeySlots hashes, long hash) {
        return hashes.find(hash, Long.MAX_VALUE, id -> true) >= 0;
    }

    /** Adds each hash of the window's keys once. Returns a range that holds the words of their first column. */
    private ColumnRange addHashes(long firstId, KeySlots wanted) {
        KeyRows rows = new KeyRows(table, key, firstId);
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        while (rows.nextWithin(null, endId)) {
            long[] hashes = rows.hashes();
            for (int row = 0; row < rows.count() && rows.id(row) < endId; row++) {
                if (!has(wanted, hashes[row])) {
                    wanted.add(hashes[row], 0, id -> false);
                }
            }
            Vector leading = rows.keys().column(0);
            Summary summary = Summary.of(leading);
            boolean bounded = summary.bounded() && leading.type().kind().isExactWord();
            low = Math.min(low, bounded ? summary.min() : Long.MIN_VALUE);
            high = Math.max(high, bounded ? summary.max() : Long.MAX_VALUE);
        }
        return new ColumnRange(0, low, high, false);
    }
}
