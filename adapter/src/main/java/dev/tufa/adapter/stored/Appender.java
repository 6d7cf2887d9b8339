package dev.tufa.adapter.stored;

import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * One statement's new rows for a table. Workers turn them into segments in parallel, without a lock and unseen by
 * anyone; {@link #appendTo} then adds those to whichever version is the latest. Closing it lets go of them.
 */
public final class Appender implements AutoCloseable {
    /** A segment less full than this is merged with its neighbours. */
    private static final double RUNT = 0.25;
    /** The tail's last segments merge when they make one this many times longer than the first of them. */
    private static final int TAIL_GROWTH = 4;

    private final String table;
    private final Schema schema;
    private final Storage storage;
    private final AtomicReferenceArray<Lexicon> lexicons;
    private final List<SegmentBuilder> builders = new ArrayList<>();
    private final List<SegmentSink.Piece> pieces = new ArrayList<>();
    private final Set<Segment> held = new HashSet<>();

    /** Starts from the dictionaries of {@code recent}, any version of the table, which need not stay open. */
    public Appender(String table, StoredTable recent, Storage storage) {
        this.table = table;
        this.schema = recent.schema();
        this.storage = storage;
        this.lexicons = new AtomicReferenceArray<>(recent.lexicons().toArray(new Lexicon[0]));
    }

    /** Returns a sink for one worker, whose batches have the table's columns and types. */
    public Sink newSink() {
        return new SegmentSink(table, schema, storage.segmentRows(), newBuilder(), this::add);
    }

    private synchronized SegmentBuilder newBuilder() {
        SegmentBuilder builder = new SegmentBuilder(schema, storage, "table \"" + table + "\"", lexicons);
        builders.add(builder);
        return builder;
    }

    private synchronized void add(SegmentSink.Piece piece) {
        pieces.add(piece);
        held.add(piece.segment());
    }

    /**
     * Returns the next version of a table, which the caller holds, or throws if a key would repeat. Call it once, after
     * the sinks have finished, and never for two appenders of one table at a time.
     */
    public synchronized StoredTable appendTo(StoredTable latest) {
        closeBuilders();
        SegmentBuilder builder = newBuilder();
        List<Segment> sealed = new ArrayList<>();
        List<Segment> tail = new ArrayList<>(latest.tail());
        pieces.sort(Comparator.comparingLong(SegmentSink.Piece::morsel));
        for (SegmentSink.Piece piece : pieces) {
            place(piece.segment(), sealed, tail, builder);
        }
        pieces.clear();
        shorten(tail, builder);
        sealed.replaceAll(segment -> shareDictionaries(segment, builder));
        tail.replaceAll(segment -> shareDictionaries(segment, builder));
        closeBuilders();
        return withKeysChecked(latest.next(sealed, tail, latestLexicons()), latest.rowCount());
    }

    private void place(Segment segment, List<Segment> sealed, List<Segment> tail, SegmentBuilder builder) {
        tail.add(segment);
        if (fill(tail) > 1) {
            // The segment is no runt, and has no room for the short ones before it.
            seal(tail.subList(0, tail.size() - 1), sealed, builder);
        }
        if (fill(List.of(segment)) >= RUNT || fill(tail) >= 1 - RUNT) {
            seal(tail, sealed, builder);
        }
    }

    private void seal(List<Segment> run, List<Segment> sealed, SegmentBuilder builder) {
        merge(run, builder);
        sealed.addAll(run);
        run.clear();
    }

    /** Keeps the tail's lengths falling geometrically, so that it has few segments and a row is copied few times. */
    private void shorten(List<Segment> tail, SegmentBuilder builder) {
        int from = tail.size();
        long rows = 0;
        for (int i = tail.size() - 1; i >= 0; i--) {
            rows += tail.get(i).rowCount();
            if (rows >= (long) TAIL_GROWTH * tail.get(i).rowCount()) {
                from = i;
            }
        }
        merge(tail.subList(from, tail.size()), builder);
    }

    /** Replaces the contents of {@code run} with at most one segment. */
    private void merge(List<Segment> run, SegmentBuilder builder) {
        if (run.size() > 1) {
            for (Segment segment : run) {
                builder.add(segment);
                release(segment);
            }
            run.clear();
            run.add(hold(builder.build()));
        }
    }

    private double fill(List<Segment> run) {
        long rows = 0;
        long bytes = 0;
        for (Segment segment : run) {
            rows += segment.rowCount();
            bytes += segment.expandedBytes();
        }
        return storage.fill(rows, bytes);
    }

    private Segment shareDictionaries(Segment segment, SegmentBuilder builder) {
        if (!held.contains(segment)) {
            return segment;
        }
        Segment shared = hold(builder.withLatestDictionaries(segment));
        release(segment);
        return shared;
    }

    private List<Lexicon> latestLexicons() {
        List<Lexicon> latest = new ArrayList<>(lexicons.length());
        for (int column = 0; column < lexicons.length(); column++) {
            latest.add(lexicons.get(column));
        }
        return latest;
    }

    private static StoredTable withKeysChecked(StoredTable next, long firstNewRow) {
        try (Owner owner = next.owner()) {
            next.key().check(next, firstNewRow);
            owner.pin();
            return next;
        }
    }

    private Segment hold(Segment segment) {
        held.add(segment);
        return segment;
    }

    /** Lets go of a segment if this statement made it. */
    private void release(Segment segment) {
        if (held.remove(segment)) {
            segment.owner().close();
        }
    }

    private void closeBuilders() {
        builders.forEach(SegmentBuilder::close);
        builders.clear();
    }

    @Override
    public synchronized void close() {
        closeBuilders();
        held.forEach(segment -> segment.owner().close());
        held.clear();
        pieces.clear();
    }
}
