package dev.tufa.adapter.stored;

import dev.tufa.exec.memory.Owner;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Takes the new rows past one key's index. */
final class KeyProbe {
    private final KeyIndex index;
    private final Key key;
    private final StoredTable published;
    private final StoredTable next;
    private final long firstNewId;
    private final LongPredicate gone;
    private final KeyWindows windows;
    private final KeyRows rows;
    private final LongPredicate sameKey;
    /** Has the rows of a transaction's snapshot, unless {@code slots} has all rows. */
    private @Nullable KeySlots shared;

    /** Null if the index does not fit, which leaves the work to {@code windows}. */
    private @Nullable KeySlots slots;

    private long[] hashes = {};
    private int current;

    /** Starts before the first new row; see {@link KeyCheck}. Its memory lasts as long as {@code scope}. */
    KeyProbe(
            KeyState state,
            StoredTable published,
            StoredTable next,
            long firstNewId,
            LongPredicate ignored,
            Owner scope) {
        this.published = published;
        this.firstNewId = firstNewId;
        this.gone = id -> id < published.nextId() && !published.contains(id);
        this.index = state.index();
        this.key = state.key();
        this.next = next;
        this.windows = new KeyWindows(next, key, ignored, index.memory(), scope);
        this.rows = new KeyRows(next, key, firstNewId);
        KeyRows earlier = new KeyRows(next, key, 0);
        this.sameKey = id -> earlier.seek(id)
                && !ignored.test(id)
                && !earlier.keys().hasNull(0)
                && earlier.keys().compare(0, rows.keys(), current) == 0;
        // After a large load it is cheaper to replace the shared index than to add the rows to it once more.
        this.shared = index.hasRowsFrom(0) || newRows() >= published.rowCount() ? null : index.sharedSlots();
        this.slots = slotsFrom(shared == null ? 0 : index.firstOwnId());
    }

    private long newRows() {
        return firstNewId == 0 ? next.rowCount() : next.nextId() - firstNewId;
    }

    /** Returns slots that have the old rows from an id on, and room for the new ones, or null. */
    private @Nullable KeySlots slotsFrom(long firstId) {
        KeySlots existing = index.slotsFor(published, firstId, newRows());
        if (existing != null) {
            return existing;
        }
        long oldRows = Math.min(published.rowCount(), firstNewId - firstId);
        // The margin keeps a nearly full index from being rebuilt again and again.
        return index.rebuild(
                published,
                firstId,
                oldRows + oldRows / 8 + newRows(),
                empty -> addRows(published, firstId, firstNewId, empty));
    }

    private void addRows(StoredTable version, long fromId, long toId, KeySlots target) {
        KeyRows old = new KeyRows(version, key, fromId);
        while (fromId < toId && old.next() && (old.count() == 0 || old.id(0) < toId)) {
            long[] oldHashes = old.hashes();
            for (int row = 0; row < old.count() && old.id(row) < toId; row++) {
                if (!old.keys().hasNull(row)) {
                    target.add(oldHashes[row], old.id(row), gone);
                }
            }
        }
    }

    KeyRows rows() {
        return rows;
    }

    boolean next() {
        if (!rows.next()) {
            return false;
        }
        hashes = rows.hashes();
        return true;
    }

    /** Returns the id of an earlier row with the same key, or a negative number. */
    long findEarlier(int row) {
        current = row;
        if (rows.keys().hasNull(row)) {
            return KeySlots.ABSENT;
        }
        long inherited = shared == null ? KeySlots.ABSENT : shared.find(hashes[row], index.firstOwnId(), sameKey);
        if (inherited == KeySlots.IN_DOUBT) {
            shared = null;
            slots = slotsFrom(0);
            if (slots != null) {
                addRows(next, firstNewId, rows.id(row), slots);
            }
        }
        return inherited >= 0 ? inherited : slotsAt(row).find(hashes[row], rows.id(row), sameKey);
    }

    private KeySlots slotsAt(int row) {
        return slots != null ? slots : windows.slotsAt(rows.id(row));
    }

    void add(int row) {
        if (!rows.keys().hasNull(row)) {
            slotsAt(row).add(hashes[row], rows.id(row), gone);
        }
    }

    String describe(int row) {
        return rows.keys().describe(row, next.schema().select(key.columns()).names());
    }
}
