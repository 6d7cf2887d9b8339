package dev.tufa.adapter.stored;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Sink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table as a transaction has changed it. New rows take their ids from where the transaction's snapshot ends, as do
 * those of other writers, so they get others at the commit if the table has moved on.
 *
 * @param base the version in the transaction's snapshot
 * @param changed a version that descends from a {@linkplain #fork fork} of it
 */
public record TableBranch(String table, StoredTable base, StoredTable changed, Storage storage) {
    /** Returns the same rows as a version that a transaction may write to. The caller holds it. */
    public static StoredTable fork(StoredTable committed, Storage storage) {
        try (Owner newIndexes = new Owner()) {
            List<KeyState> keys = new ArrayList<>();
            for (KeyState state : committed.keys()) {
                KeyState fork = KeyState.unchecked(state.key(), storage.heapMemory());
                newIndexes.onRelease(fork.index().owner()::close);
                fork.index().forkFrom(state.index(), committed);
                keys.add(fork.withGreatest(state.greatest()));
            }
            return committed.withKeys(keys);
        }
    }

    /** Whether no row was added or deleted between a version and a later one, however segments were rewritten. */
    public static boolean haveSameRows(StoredTable earlier, StoredTable later) {
        return earlier.nextId() == later.nextId() && earlier.rowCount() == later.rowCount();
    }

    /** Readies a transaction's version to be committed as it is, in place of whatever it came from. */
    public static void detach(StoredTable version) {
        for (KeyState state : version.keys()) {
            state.index().dropIfAheadOf(version);
            state.index().detach();
        }
    }

    /**
     * Returns the version to commit, which the caller holds. Throws if {@code latest} has lost a row that the
     * transaction deleted, or gained a key that it added. The table's definition must be the same in all versions.
     */
    @SuppressWarnings("ReferenceEquality") // Any other version has other segments, at the least.
    public StoredTable mergeInto(StoredTable latest) {
        return latest == base
                ? changed.withKeys(changed.keys().stream().map(this::committed).toList())
                : replayOn(latest);
    }

    /** Keeps a fork that has all rows, or else adds the new rows to the shared index. */
    private KeyState committed(KeyState own) {
        own.index().dropIfAheadOf(changed);
        KeyIndex shared = own.index().detach();
        KeyState state = own;
        if (shared != null && !own.index().exists()) {
            KeyCheck check = new KeyCheck(table, base, base.nextId(), Long.MAX_VALUE);
            state = new KeyState(own.key(), own.greatest(), shared);
            state = shared.exists() ? check.enforce(state, Key.Rule.UNCHANGED, changed) : state;
        }
        state.index().dropIfOversized(changed.rowCount());
        return state;
    }

    private StoredTable replayOn(StoredTable latest) {
        List<Key.Rule> rules = new ArrayList<>();
        for (KeyState own : changed.keys()) {
            rules.add(own.index().hasNewKeys() ? Key.Rule.ENFORCE : Key.Rule.UNCHANGED);
            own.index().drop();
        }
        try (Write write = new Write(table, base, rules, true, storage)) {
            segmentsFrom(base, 0).forEach(segment -> deleteMissingRows(segment.rows(), write));
            List<Segment> added = segmentsFrom(changed, base.nextId());
            if (!added.isEmpty() && added.get(0).rows().id(0) < base.nextId()) {
                copyNewRows(added.remove(0), write.newSink());
            }
            write.adopt(added, changed);
            return write.applyTo(latest);
        }
    }

    private static List<Segment> segmentsFrom(StoredTable version, long id) {
        List<Segment> segments = new ArrayList<>();
        Segment segment = version.segmentFrom(id);
        while (segment != null) {
            segments.add(segment);
            segment = version.segmentFrom(segment.rows().lastId() + 1);
        }
        return segments;
    }

    @SuppressWarnings("ReferenceEquality") // A segment keeps the object until it loses a row.
    private void deleteMissingRows(SegmentRows rows, Write write) {
        Segment now = changed.segmentFrom(rows.id(0));
        if (now != null && now.rows() == rows) {
            return;
        } else if (now != null && now.rows().isPartOf(rows)) {
            Arrays.stream(now.rows().deletedSince(rows)).forEach(position -> write.delete(rows.id((int) position)));
            return;
        }
        SelectionVector live = rows.live();
        for (int row = 0; row < live.count(); row++) {
            long id = rows.id(live.position(row));
            if (!changed.contains(id)) {
                write.delete(id);
            }
        }
    }

    /** Copies the transaction's rows out of a segment in which they were merged with those of the snapshot. */
    private void copyNewRows(Segment segment, Sink sink) {
        int[] columns = IntStream.range(0, segment.columnCount()).toArray();
        BitSet inherited = new BitSet();
        inherited.set(0, segment.rows().positionFrom(base.nextId()));
        Segment own = segment.withRows(segment.rows().without(inherited));
        try (BatchReader reader =
                new SegmentSplit(own, changed.schema(), columns, column -> false).open(storage.backend())) {
            for (MaterializedBatch batch = reader.next(); batch != null; batch = reader.next()) {
                sink.accept(batch);
            }
            sink.finish();
        } finally {
            own.owner().close();
        }
    }
}
