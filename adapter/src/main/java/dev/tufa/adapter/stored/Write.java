package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.Sink;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One statement's change to a table: rows to delete, named by their ids, and rows to append. Workers fill it unseen by
 * anyone; {@link #applyTo} then makes the change to whichever version is the latest.
 */
public final class Write implements AutoCloseable {
    private final String table;
    private final StoredTable recent;
    private final Storage storage;
    private final List<Key.Rule> rules;
    private final long firstUnseenId;
    private final Appender appender;
    private final RowIdSet deleted;

    /**
     * Starts a write.
     *
     * @param recent any version of the table, which need not stay open
     * @param rules one for each of the table's keys
     * @param read whether the change was computed from {@code recent}, so that a key added since is a conflict
     */
    public Write(String table, StoredTable recent, List<Key.Rule> rules, boolean read, Storage storage) {
        this.table = table;
        this.recent = recent;
        this.storage = storage;
        this.rules = List.copyOf(rules);
        this.firstUnseenId = read ? recent.nextId() : Long.MAX_VALUE;
        this.appender = new Appender(table, recent, storage);
        this.deleted = new RowIdSet(storage.heapMemory());
    }

    static TufaException conflict(String table) {
        return new TufaException(
                SqlState.SERIALIZATION_FAILURE,
                "another transaction changed the same rows or keys of table \"%s\" meanwhile".formatted(table));
    }

    /** Returns a sink for one worker's new rows, whose batches start with the table's columns. */
    public Sink newSink() {
        return appender.newSink();
    }

    /**
     * As {@link #newSink}, for batches that have a row id after the table's columns. A row that has one was
     * {@linkplain #delete deleted} from the version that the write started from, which must still be open, and is the same in the {@code kept} columns.
     */
    public Sink newUpdateSink(BitSet kept) {
        return appender.newUpdateSink(recent, kept);
    }

    /** Appends the live rows of segments of {@code source}, after those of the sinks, without copying them. */
    void adopt(List<Segment> segments, StoredTable source) {
        appender.adopt(segments, source);
    }

    synchronized void delete(long id) {
        deleted.add(id);
    }

    /**
     * Marks rows for deletion. Lists in {@code accepted} the entries that are NULL or name a row for the first time,
     * and returns how many there are. Any worker may call it.
     */
    public int delete(Vector ids, int[] accepted) {
        RowIdSet.Words words = RowIdSet.Words.of(ids);
        if (words == null || !deleteAll(words)) {
            return deleteEach(ids, accepted);
        }
        for (int row = 0; row < ids.count(); row++) {
            accepted[row] = row;
        }
        return ids.count();
    }

    private synchronized boolean deleteAll(RowIdSet.Words ids) {
        return deleted.addAllNew(ids);
    }

    private synchronized int deleteEach(Vector ids, int[] accepted) {
        long[] words = ids.words();
        int count = 0;
        for (int row = 0; row < ids.count(); row++) {
            accepted[count] = row;
            count += ids.isNull(row) || deleted.add(words[row]) ? 1 : 0;
        }
        return count;
    }

    /**
     * Returns the next version of the table, which the caller holds, or throws if a key would repeat or a row to delete
     * has gone. Call it once, after the sinks have finished, and never for two writes of one table at a time.
     */
    public synchronized StoredTable applyTo(StoredTable latest) {
        try (Rewrites rewrites = new Rewrites(table, storage);
                RowIdSet skipped = new RowIdSet(storage.heapMemory())) {
            StoredTable next = rewrites.hold(appender.appendTo(rewrites.delete(latest, deleted)));
            KeyCheck check = new KeyCheck(table, latest, latest.nextId(), firstUnseenId);
            List<KeyState> keys = new ArrayList<>(latest.keys());
            check.findRepeats(arbiters(keys), next, skipped);
            next = rewrites.delete(next, skipped);
            for (int key = 0; key < keys.size(); key++) {
                keys.set(key, check.enforce(keys.get(key), rules.get(key), next));
            }
            if (!deleted.isEmpty() || !skipped.isEmpty()) {
                next = rewrites.compact(next);
                for (KeyState key : keys) {
                    key.index().dropIfOversized(next.rowCount());
                }
            }
            return next.withKeys(keys);
        }
    }

    private List<KeyState> arbiters(List<KeyState> keys) {
        return IntStream.range(0, keys.size())
                .filter(key -> rules.get(key) == Key.Rule.SKIP_REPEATS)
                .mapToObj(keys::get)
                .toList();
    }

    /** Frees whatever no version holds. The workers must have stopped. */
    @Override
    public void close() {
        appender.close();
        deleted.close();
    }
}
