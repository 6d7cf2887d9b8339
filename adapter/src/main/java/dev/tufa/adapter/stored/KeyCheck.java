package dev.tufa.adapter.stored;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps keys distinct through one write.
 *
 * <p>While keys arrive in ascending order, comparing neighbours is proof enough, and takes no memory. The first key
 * that does not brings in the {@link KeyIndex}, or {@link KeyWindows} if there is no room for that.
 */
final class KeyCheck {
    private final String table;
    private final StoredTable published;
    private final long firstNewId;
    private final long firstUnseenId;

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
    }

    /** Returns what is known of a key once the new rows are in, or throws if one of them repeats it. */
    KeyState enforce(KeyState state, Key.Rule rule, StoredTable next) {
        try (Owner scope = new Owner()) {
            use(state.index(), scope);
            return enforce(state, rule, next, scope);
        }
    }

    private void use(KeyIndex index, Owner scope) {
        index.pin();
        scope.onRelease(index::unpin);
        index.dropIfAheadOf(published);
    }

    private KeyState enforce(KeyState state, Key.Rule rule, StoredTable next, Owner scope) {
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
            KeyProbe probe = new KeyProbe(state, published, next, firstNewId, id -> false, scope);
            while (probe.next()) {
                for (int row = 0; row < probe.rows().count(); row++) {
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
        try (Owner scope = new Owner()) {
            states.forEach(state -> use(state.index(), scope));
            findRepeats(states, next, skipped, scope);
        }
    }

    private void findRepeats(List<KeyState> states, StoredTable next, RowIdSet skipped, Owner scope) {
        List<KeyProbe> probes = states.stream()
                .filter(state -> provedByOrder(state, next) == null)
                .map(state -> new KeyProbe(state, published, next, firstNewId, skipped::contains, scope))
                .toList();
        while (!probes.isEmpty() && probes.stream().allMatch(KeyProbe::next)) {
            KeyRows rows = probes.get(0).rows();
            for (int row = 0; row < rows.count(); row++) {
                if (!addToAll(probes, row)) {
                    skipped.add(rows.id(row));
                }
            }
        }
    }

    private static boolean addToAll(List<KeyProbe> probes, int row) {
        for (KeyProbe probe : probes) {
            if (probe.findEarlier(row) >= 0) {
                return false;
            }
        }
        for (KeyProbe probe : probes) {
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
}
