package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.frame.ColumnBlock;
import dev.tufa.exec.memory.OpenQueries;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Gathers rows in vectors and turns them into segments, one after another. Used by one thread at a time. */
final class SegmentBuilder implements AutoCloseable {
    /** Many writers at once make short segments, which are merged one at a time as they join their tables. */
    private static final int PARTS_OF_HEAP = 32;

    private static final long LEAST_BYTES = 128 << 10;

    /** How far a segment may outgrow the usual size for the sake of keeping another's chunks. */
    private static final double MOST_FILL = 2;

    private final Storage storage;
    private final String consumer;
    private final List<ColumnState> columns;
    private final DistinctSketch[] sketches;
    private final Reservation reservation;
    private final Vector[] staged;
    private final Workspace workspace = new Workspace();
    private final Vector scratch = new Vector(Type.BIGINT, workspace);
    private long[] words = {};
    private int rowCount;
    private long expandedBytes;
    private long bytesWhenLastAsked;

    /** Makes an empty builder, whose chunks share the dictionaries of {@code columns}. */
    SegmentBuilder(Schema schema, Storage storage, String consumer, List<ColumnState> columns) {
        this.storage = storage;
        this.consumer = consumer;
        this.columns = columns;
        this.sketches = new DistinctSketch[schema.size()];
        Arrays.fill(sketches, DistinctSketch.EMPTY);
        this.reservation = storage.heapMemory().reserve(consumer);
        this.staged = new Vector[schema.size()];
        Arrays.setAll(staged, column -> new Vector(schema.type(column).withNullable(true), workspace));
    }

    int rowCount() {
        return rowCount;
    }

    /** Whether the segment should end here: at its full size, or for want of memory to add as much again as last time. */
    boolean isFull() {
        long step = expandedBytes - bytesWhenLastAsked;
        bytesWhenLastAsked = expandedBytes;
        return storage.fill(rowCount(), expandedBytes) >= 1
                || expandedBytes >= OpenQueries.partOfHeap(PARTS_OF_HEAP, LEAST_BYTES, Long.MAX_VALUE)
                || !reservation.tryResize(bytesFor(expandedBytes + step));
    }

    /** Whether more rows may come while columns of so many bytes are left out, which may have to be added after all. */
    boolean mayGoOnWithout(long missingBytes) {
        return storage.fill(0, expandedBytes + missingBytes) < MOST_FILL
                && reservation.tryResize(bytesFor(2 * expandedBytes + missingBytes));
    }

    /** Vectors grow by doubling and keep their arrays for the next segment. */
    private long bytesFor(long expanded) {
        return Math.max(reservation.bytes(), 2 * expanded);
    }

    /** Copies rows of one column. The caller then gives every other column as many. */
    Vector add(int column, Column source, SelectionVector rows) {
        Vector values = source.read(rows, scratch);
        expandedBytes += (long) Long.BYTES * rows.count() + Summary.textBytes(values);
        reservation.resize(bytesFor(expandedBytes));
        staged[column].append(values);
        rowCount = Math.max(rowCount, staged[column].count());
        return values;
    }

    /** Copies the live rows of a segment. */
    void add(Segment segment) {
        SelectionVector live = segment.rows().live();
        for (int column = 0; column < staged.length; column++) {
            add(column, segment, live);
        }
    }

    void add(int column, Segment segment, SelectionVector rows) {
        try (Owner user = new Owner()) {
            add(column, segment.chunk(column).column(user, scratch), rows);
        }
    }

    /** Returns the rows gathered so far, of which there is at least one, as a segment that the caller holds. */
    Segment build() {
        return build(SegmentRows.consecutive(0, rowCount()), true, column -> null);
    }

    /** As {@link #build()}, for rows that are in the table already, and have their ids. */
    Segment build(SegmentRows rows) {
        return build(rows, false, column -> null);
    }

    /** As {@link #build()}, where the kept columns were left out and are those of a segment of a table with these states. */
    Segment buildKeeping(Segment source, BitSet kept, List<ColumnState> states) {
        // The table forgets its sketches if all its rows are deleted.
        kept.stream()
                .forEach(column -> sketches[column] =
                        states.get(column).sketch().union(sketches[column]).copy());
        return build(
                SegmentRows.consecutive(0, rowCount()),
                true,
                column -> kept.get(column) ? source.pinChunk(column) : null);
    }

    /** A durable table's segment is written at once, by the worker that made it, unless it may yet be merged. */
    private Segment build(SegmentRows rows, boolean isNew, IntFunction<@Nullable Chunk> ready) {
        boolean write = storage.isDurable() && !isRunt();
        List<byte[]> blocks = new ArrayList<>();
        try (Owner user = new Owner()) {
            List<Chunk> built = new ArrayList<>();
            IntFunction<Chunk> chunks = column -> {
                Chunk chunk = ready.apply(column);
                if (chunk == null) {
                    chunk = buildChunk(column, isNew, write ? blocks : null, user);
                    built.add(chunk);
                }
                return chunk;
            };
            Segment segment = new Segment(staged.length, chunks, rows, storage.heapMemory());
            user.onRelease(segment.owner()::close);
            List<Place> places = write ? Place.write(storage.files(), blocks) : List.of();
            for (int i = 0; i < places.size(); i++) {
                built.get(i).moveTo(places.get(i));
            }
            clear();
            segment.owner().pin();
            return segment;
        }
    }

    private boolean isRunt() {
        return storage.fill(rowCount(), expandedBytes) < Storage.RUNT;
    }

    private void clear() {
        for (Vector values : staged) {
            values.clear(values.type());
        }
        rowCount = 0;
        expandedBytes = 0;
        bytesWhenLastAsked = 0;
    }

    /** Builds one new column by itself. The builder must be empty, and the caller holds the chunk. */
    Chunk chunkOf(int column, Column values) {
        add(column, values, SelectionVector.all(values.count()));
        try (Owner user = new Owner()) {
            Chunk chunk = buildChunk(column, true, null, user);
            clear();
            return chunk;
        }
    }

    /** Returns the sketch of a column's new values, which changes with the next segment. */
    DistinctSketch sketch(int column) {
        return sketches[column];
    }

    private Chunk buildChunk(int column, boolean isNew, @Nullable List<byte[]> blocks, Owner user) {
        Vector values = staged[column];
        values.dropNeedlessHighs();
        values.dropNeedlessNulls();
        words = words.length < values.count() ? workspace.unclearedLongs(values.count()) : words;
        SharedDictionary shared = columns.get(column).dictionary();
        Lexicon lexicon = Lexicon.EMPTY;
        if (values.type().kind() == Kind.VARCHAR) {
            lexicon = shared.encode(values, words, isRunt());
            Dictionary dictionary = lexicon.dictionary();
            values = dictionary == null ? plain(values) : coded(values, words, dictionary);
        }
        if (isNew) {
            sketches[column] = sketches[column] == DistinctSketch.EMPTY ? new DistinctSketch() : sketches[column];
            sketches[column].add(values, words);
        }
        if (blocks != null) {
            blocks.add(ColumnBlock.write(values));
        }
        return Chunk.of(values, lexicon, shared, storage, consumer, user);
    }

    /** Drops any dictionary that the text arrived with, which may be far larger than the rows that use it. */
    private Vector plain(Vector text) {
        if (text.dictionary() == null) {
            return text;
        }
        scratch.resetSpans(text.type(), text.count(), text.bytes());
        System.arraycopy(text.starts(), 0, scratch.starts(), 0, text.count());
        System.arraycopy(text.ends(), 0, scratch.ends(), 0, text.count());
        scratch.addNulls(text);
        return scratch;
    }

    private Vector coded(Vector text, long[] codes, Dictionary dictionary) {
        System.arraycopy(codes, 0, scratch.resetCodes(text.type(), text.count(), dictionary), 0, text.count());
        scratch.addNulls(text);
        return scratch;
    }

    @Override
    public void close() {
        workspace.close();
        reservation.close();
    }
}
