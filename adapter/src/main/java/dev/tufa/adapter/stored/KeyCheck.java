package dev.tufa.adapter.stored;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps keys distinct through one write.
 *
 * <p>While keys arrive in ascending order, comparing neighbours is proof enough, and takes no memory. The first key
 * that does not brings in the {@link KeyIndex}.
 */
final class KeyCheck {
    private final String table;
    private final StoredTable published;
    private final long firstNewId;
    private final long firstUnseenId;
    private final LongPredicate gone;

    /**
     * Starts to check the rows from {@code firstNewId} on. The rows before it have passed already.
     *
     * @param published the version that stays if the write fails, whose rows must therefore stay in the index
     * @param firstUnseenId where the rows start that others have added since the statement read the table
     */
    KeyCheck(String table, StoredTable published, long firstNewId, long firstUnseenId) {
        this.table = table;
        this.published = published;
        this.firstNewId = firstNewId;
        this.firstUnseenId = firstUnseenId;
        this.gone = id -> id < published.nextId() && !published.contains(id);
    }

    /** Returns what is known of a key once the new rows are in, or throws if one of them repeats it. */
    KeyState enforce(KeyState state, Key.Rule rule, StoredTable next) {
        state.index().dropIfAheadOf(published);
        if (next.segmentFrom(firstNewId) == null) {
            return state;
        } else if (rule != Key.Rule.UNCHANGED) {
            state.index().noteNewKeys();
        }
        KeyState proved = provedByOrder(state, next);
        if (proved != null) {
            return proved;
        } else if (rule == Key.Rule.UNCHANGED && !state.index().exists()) {
            return state;
        }
        boolean distinct = false;
        try {
            Probe probe = new Probe(state, next, id -> false);
            while (probe.next()) {
                for (int row = 0; row < probe.rows.count(); row++) {
                    long earlier = probe.findEarlier(row);
                    if (earlier >= 0) {
                        throw repeated(state.key(), rule, earlier, probe.describe(row));
                    }
                    probe.add(row);
                }
            }
            distinct = true;
            return state.withGreatest(null);
        } finally {
            // A failed bulk load gives its memory back. After a small failure, rebuilding would cost more than it did.
            if (!distinct && next.nextId() - firstNewId >= published.rowCount() / 4) {
                state.index().drop();
            }
        }
    }

    /** Adds to {@code skipped} each new row that repeats any of these keys of an earlier row that is kept. */
    void findRepeats(List<KeyState> states, StoredTable next, RowIdSet skipped) {
        states.forEach(state -> state.index().dropIfAheadOf(published));
        List<Probe> probes = states.stream()
                .filter(state -> provedByOrder(state, next) == null)
                .map(state -> new Probe(state, next, skipped::contains))
                .toList();
        while (!probes.isEmpty() && probes.stream().allMatch(Probe::next)) {
            KeyRows rows = probes.get(0).rows;
            for (int row = 0; row < rows.count(); row++) {
                if (!addToAll(probes, row)) {
                    skipped.add(rows.id(row));
                }
            }
        }
    }

    private static boolean addToAll(List<Probe> probes, int row) {
        for (Probe probe : probes) {
            if (probe.findEarlier(row) >= 0) {
                return false;
            }
        }
        for (Probe probe : probes) {
            probe.add(row);
        }
        return true;
    }

    /** Returns the next state if the new keys ascend from above all the old ones, or else null. */
    private @Nullable KeyState provedByOrder(KeyState state, StoredTable next) {
        boolean alone = !next.hasRowBefore(firstNewId);
        KeyValues greatest = alone ? null : state.greatest();
        // An index that exists must see every row.
        if (!alone && (greatest == null || state.index().exists())) {
            return null;
        }
        KeyRows rows = new KeyRows(next, state.key(), firstNewId);
        while (rows.next()) {
            KeyValues keys = rows.keys();
            int previous = -1;
            for (int row = 0; row < rows.count(); row++) {
                if (!keys.hasNull(row)) {
                    if (previous >= 0
                            ? keys.compare(previous, keys, row) >= 0
                            : greatest != null && greatest.compare(0, keys, row) >= 0) {
                        return null;
                    }
                    previous = row;
                }
            }
            greatest = previous >= 0 ? keys.copy(previous) : greatest;
        }
        state.index().drop();
        return state.withGreatest(greatest);
    }

    private TufaException repeated(Key key, Key.Rule rule, long earlierId, String values) {
        if (earlierId >= firstUnseenId && earlierId < firstNewId) {
            return Write.conflict(table);
        } else if (rule == Key.Rule.UPSERT && earlierId >= firstNewId) {
            return new TufaException(
                    SqlState.CARDINALITY_VIOLATION,
                    "ON CONFLICT DO UPDATE cannot affect a row twice, but the key %s comes twice; remove one"
                            .formatted(values));
        }
        String name = key.isPrimary() ? "the primary key" : "the unique constraint \"" + key.name() + "\"";
        return new TufaException(
                SqlState.UNIQUE_VIOLATION,
                "duplicate key %s violates %s of table \"%s\"; give each row a key of its own"
                        .formatted(values, name, table));
    }

    /** Takes the new rows past one key's index. */
    private final class Probe {
        private final KeyIndex index;
        private final Key key;
        private final StoredTable next;
        private final KeyRows rows;
        private final LongPredicate sameKey;
        /** Has the rows of a transaction's snapshot, unless {@code slots} has all rows. */
        private @Nullable KeySlots shared;

        private KeySlots slots;
        private long[] hashes = {};
        private int current;

        Probe(KeyState state, StoredTable next, LongPredicate ignored) {
            this.index = state.index();
            this.key = state.key();
            this.next = next;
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

        /** Returns slots that have the old rows from an id on, and room for the new ones. */
        private KeySlots slotsFrom(long firstId) {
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
                addRows(next, firstNewId, rows.id(row), slots);
            }
            return inherited >= 0 ? inherited : slots.find(hashes[row], rows.id(row), sameKey);
        }

        void add(int row) {
            if (!rows.keys().hasNull(row)) {
                slots.add(hashes[row], rows.id(row), gone);
            }
        }

        String describe(int row) {
            return rows.keys().describe(row, next.schema().select(key.columns()).names());
        }
    }
}
