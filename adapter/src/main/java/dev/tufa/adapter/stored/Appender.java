package dev.tufa.adapter.stored;

import dev.tufa.exec.table.Sink;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * One statement's new rows for a table. Workers turn them into segments in parallel, without a lock and unseen by
 * anyone; {@link #appendTo} then adds those to whichever version is the latest. Closing it lets go of them.
 */
final class Appender implements AutoCloseable {
    /** The tail's last segments merge when they make one this many times longer than the first of them. */
    private static final int TAIL_GROWTH = 4;

    private final String table;
    private final Schema schema;
    private final Storage storage;

    /** The dictionaries that the new rows share, and the sketches of those rows alone. */
    private final List<ColumnState> columns = new ArrayList<>();

    private final List<SegmentBuilder> builders = new ArrayList<>();
    private final List<SegmentSink.Piece> pieces = new ArrayList<>();
    private final Set<Segment> held = new HashSet<>();

    /** Starts from the dictionaries of {@code recent}, any version of the table, which need not stay open. */
    Appender(String table, StoredTable recent, Storage storage) {
        this.table = table;
        this.schema = recent.schema();
        this.storage = storage;
        recent.columns().forEach(column -> columns.add(column.withSketch(DistinctSketch.EMPTY)));
    }

    /** Returns a sink for one worker, whose batches have the table's columns and types. */
    Sink newSink() {
        return new SegmentSink(table, schema, storage.segmentRows(), newBuilder(), this::add);
    }

    /** See {@link Write#newUpdateSink}. */
    Sink newUpdateSink(StoredTable read, BitSet kept) {
        if (kept.isEmpty() || kept.cardinality() == schema.size()) {
            return newSink();
        }
        SegmentBuilder builder = newBuilder();
        return new UpdateSink(
                read,
                kept,
                storage,
                builder,
                new SegmentSink(table, schema, storage.segmentRows(), builder, this::add));
    }

    private synchronized SegmentBuilder newBuilder() {
        SegmentBuilder builder = new SegmentBuilder(schema, storage, "table \"" + table + "\"", List.copyOf(columns));
        builders.add(builder);
        return builder;
    }

    private synchronized void add(SegmentSink.Piece piece) {
        pieces.add(piece);
        held.add(piece.segment());
    }

    /** Adds the live rows of segments of {@code source}, a version with the same columns, without copying them. */
    synchronized void adopt(List<Segment> segments, StoredTable source) {
        for (Segment segment : segments) {
            add(new SegmentSink.Piece(Long.MAX_VALUE, segment.withRows(segment.rows())));
        }
        addSketches(column -> source.columns().get(column).sketch());
    }

    private void addSketches(IntFunction<DistinctSketch> sketches) {
        for (int index = 0; index < columns.size(); index++) {
            ColumnState column = columns.get(index);
            columns.set(index, column.withSketch(sketches.apply(index).union(column.sketch())));
        }
    }

    /** Returns the version with these rows at its end, which the caller holds. Its keys are not yet checked. */
    synchronized StoredTable appendTo(StoredTable latest) {
        builders.forEach(worker -> addSketches(worker::sketch));
        addSketches(column -> latest.columns().get(column).sketch());
        closeBuilders();
        SegmentBuilder builder = newBuilder();
        List<Segment> sealed = new ArrayList<>();
        List<Segment> tail = new ArrayList<>(latest.tail());
        pieces.sort(Comparator.comparingLong(SegmentSink.Piece::morsel));
        long nextId = latest.nextId();
        for (SegmentSink.Piece piece : pieces) {
            Segment segment = piece.segment();
            Segment numbered = hold(segment.withRows(segment.rows().renumbered(nextId)));
            release(segment);
            nextId += numbered.rows().count();
            place(numbered, sealed, tail, builder);
        }
        pieces.clear();
        shorten(tail, builder);
        closeBuilders();
        return latest.next(sealed, tail, columns, nextId);
    }

    private void place(Segment segment, List<Segment> sealed, List<Segment> tail, SegmentBuilder builder) {
        tail.add(segment);
        if (storage.fill(tail) > 1) {
            // The segment is no runt, and has no room for the short ones before it.
            seal(tail.subList(0, tail.size() - 1), sealed, builder);
        }
        if (storage.fill(List.of(segment)) >= Storage.RUNT || storage.fill(tail) >= 1 - Storage.RUNT) {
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
            SegmentRows rows = SegmentRows.liveOf(run);
            for (Segment segment : run) {
                builder.add(segment);
                release(segment);
            }
            run.clear();
            run.add(hold(builder.build(rows)));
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
