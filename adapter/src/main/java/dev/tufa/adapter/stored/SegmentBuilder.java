package dev.tufa.adapter.stored;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;

/** Gathers rows in vectors and turns them into segments, one after another. Used by one thread at a time. */
final class SegmentBuilder implements AutoCloseable {
    private final Storage storage;
    private final String consumer;
    private final AtomicReferenceArray<Lexicon> lexicons;
    private final Reservation reservation;
    private final Vector[] staged;
    private final Vector scratch = new Vector();
    private long[] words = {};
    private long expandedBytes;

    /**
     * Makes an empty builder.
     *
     * @param lexicons each column's latest dictionary, shared by all the builders of a statement
     */
    SegmentBuilder(Schema schema, Storage storage, String consumer, AtomicReferenceArray<Lexicon> lexicons) {
        this.storage = storage;
        this.consumer = consumer;
        this.lexicons = lexicons;
        this.reservation = storage.heapMemory().reserve(consumer);
        this.staged = new Vector[schema.size()];
        Arrays.setAll(staged, column -> new Vector(schema.type(column).withNullable(true)));
    }

    int rowCount() {
        return staged[0].count();
    }

    boolean isFull() {
        return storage.fill(rowCount(), expandedBytes) >= 1;
    }

    /** Copies rows of one column. The caller then gives every other column as many. */
    Vector add(int column, Column source, SelectionVector rows) {
        Vector values = source.read(rows, scratch);
        expandedBytes += (long) Long.BYTES * rows.count() + Summary.textBytes(values);
        // Vectors grow by doubling and keep their arrays for the next segment.
        reservation.resize(Math.max(reservation.bytes(), 2 * expandedBytes));
        staged[column].append(values);
        return values;
    }

    /** Copies the live rows of a segment. */
    void add(Segment segment) {
        SelectionVector live = segment.rows().live();
        for (int column = 0; column < staged.length; column++) {
            add(column, segment.chunk(column).column(), live);
        }
    }

    /** Returns the rows gathered so far, of which there is at least one, as a segment that the caller holds. */
    Segment build() {
        return build(SegmentRows.consecutive(0, rowCount()));
    }

    /** As {@link #build()}, for rows that have their ids already. */
    Segment build(SegmentRows rows) {
        Segment segment = new Segment(staged.length, this::buildChunk, rows, storage.heapMemory());
        for (Vector values : staged) {
            values.clear(values.type());
        }
        expandedBytes = 0;
        return segment;
    }

    /** Builds one column by itself. The builder must be empty, and the caller holds the chunk. */
    Chunk chunkOf(int column, Column values) {
        add(column, values, SelectionVector.all(values.count()));
        Chunk chunk = buildChunk(column);
        staged[column].clear(staged[column].type());
        expandedBytes = 0;
        return chunk;
    }

    /** Returns each column's latest dictionary. */
    List<Lexicon> lexicons() {
        return IntStream.range(0, lexicons.length()).mapToObj(lexicons::get).toList();
    }

    private Chunk buildChunk(int column) {
        Vector values = staged[column];
        values.dropNeedlessHighs();
        words = Longs.ensureCapacity(words, values.count(), 0);
        Lexicon lexicon = Lexicon.EMPTY;
        if (values.type().kind() == Kind.VARCHAR) {
            lexicon = encode(column, values, words);
            Dictionary dictionary = lexicon.dictionary();
            values = dictionary == null ? plain(values) : coded(values, words, dictionary);
        }
        DistinctSketch sketch = null;
        if (values.count() >= DistinctSketch.REGISTERS / 4) {
            sketch = new DistinctSketch();
            sketch.add(values, words);
        }
        return Chunk.of(values, lexicon, sketch, storage, consumer);
    }

    /** Codes text with the column's shared lexicon, starting again if another worker has meanwhile extended it. */
    private Lexicon encode(int column, Vector text, long[] codes) {
        Lexicon shared;
        Lexicon used;
        do {
            shared = lexicons.get(column);
            used = shared.encode(text, codes);
        } while (used != null && used != shared && !lexicons.compareAndSet(column, shared, used));
        return used == null ? Lexicon.EMPTY : used;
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

    /** Returns the same rows as a new segment, in which dictionaries that have since grown give way to the latest. */
    Segment withLatestDictionaries(Segment segment) {
        return segment.withChunks(
                staged.length, column -> withLatestDictionary(segment.chunk(column), lexicons.get(column)));
    }

    private Chunk withLatestDictionary(Chunk chunk, Lexicon latest) {
        if (!latest.supersedes(chunk.summary().dictionary())) {
            chunk.owner().pin();
            return chunk;
        }
        Vector text = chunk.readAll(new Vector());
        // A backend is free to store codes in another form.
        if (text.dictionary() == chunk.summary().dictionary()) {
            text = coded(text, text.words(), requireNonNull(latest.dictionary()));
        }
        return Chunk.of(text, latest, chunk.sketch(), storage, consumer);
    }

    @Override
    public void close() {
        reservation.close();
    }
}
