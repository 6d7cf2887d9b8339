package dev.tufa.adapter.stored;

import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteArrayDataInput;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rebuilds a version of a table from its {@link TableImage}. Closing it lets go of whatever the version does not hold. */
final class ImageReader implements AutoCloseable {
    private final Schema schema;
    private final ByteArrayDataInput in;
    private final Storage storage;
    private final Owner made = new Owner();
    private final List<ColumnState> columns = new ArrayList<>();
    private final Map<Place, Chunk> lent = new HashMap<>();

    ImageReader(Schema schema, ByteArrayDataInput in, Storage storage) {
        this.schema = schema;
        this.in = in;
        this.storage = storage;
    }

    StoredTable read(@Nullable StoredTable before, List<Key> keys) {
        int kind = in.readUnsignedByte();
        if (kind != ImageWriter.WHOLE && (kind != ImageWriter.DIFFERENCE || before == null)) {
            throw new IllegalArgumentException("a table's image is of the unknown or misplaced kind " + kind);
        }
        boolean whole = kind == ImageWriter.WHOLE;
        long nextId = ImageFields.readNumber(in);
        StoredTable empty = hold(StoredTable.empty(schema, keys, nextId, storage));
        StoredTable earlier = before != null && before.schema().equals(schema) ? before : empty;
        StoredTable base = whole ? empty : requireNonNull(before);
        for (int column = 0; column < schema.size(); column++) {
            DistinctSketch sketch = base.columns().get(column).sketch();
            columns.add(earlier.columns().get(column).withSketch(ImageFields.readSketch(sketch, in)));
        }
        if (whole) {
            earlier.segments().forEach(segment -> lent.putAll(segment.durablePlaces()));
        }
        List<Segment> sealed = readSegments(base.sealed());
        List<Segment> tail = readSegments(base.tail());
        return base.restored(schema, sealed, tail, columns, readKeys(empty.keys()), nextId);
    }

    private List<Segment> readSegments(List<Segment> before) {
        List<List<Segment>> runs = new ArrayList<>();
        for (int step = in.readUnsignedByte(); step != ImageWriter.END; step = in.readUnsignedByte()) {
            runs.add(
                    switch (step) {
                        case ImageWriter.KEEP -> readKept(before);
                        case ImageWriter.DELETE_ROWS -> List.of(readDeletion(before));
                        case ImageWriter.ADD -> List.of(readSegment());
                        default -> throw new IllegalArgumentException("a table's image has the unknown step " + step);
                    });
        }
        return runs.size() == 1
                ? runs.get(0)
                : runs.stream().flatMap(List::stream).toList();
    }

    private List<Segment> readKept(List<Segment> before) {
        int from = ImageFields.readCount(in);
        int count = ImageFields.readCount(in);
        return count == before.size() ? before : before.subList(from, from + count);
    }

    private Segment readDeletion(List<Segment> before) {
        Segment segment = before.get(ImageFields.readCount(in));
        return hold(segment.withRows(withDeletions(segment.rows())));
    }

    private SegmentRows withDeletions(SegmentRows rows) {
        BitSet positions = new BitSet();
        for (long position : ImageFields.readWords(in)) {
            positions.set((int) position);
        }
        return positions.isEmpty() ? rows : rows.without(positions);
    }

    private Segment readSegment() {
        int count = ImageFields.readCount(in);
        long firstId = ImageFields.readNumber(in);
        long[] ids = ImageFields.readWords(in);
        SegmentRows rows =
                withDeletions(ids.length == 0 ? SegmentRows.consecutive(firstId, count) : SegmentRows.of(ids));
        List<Chunk> chunks = new ArrayList<>();
        for (int column = 0; column < schema.size(); column++) {
            chunks.add(readChunk(column, count));
        }
        return hold(new Segment(
                schema.size(),
                column -> {
                    chunks.get(column).owner().pin();
                    return chunks.get(column);
                },
                rows,
                storage.heapMemory()));
    }

    private Chunk readChunk(int column, int count) {
        Summary summary = ImageFields.readSummary(count, in);
        Type type = schema.type(column);
        SharedDictionary dictionary = columns.get(column).dictionary();
        if (in.readUnsignedByte() == ImageWriter.INLINE) {
            Vector values = ImageFields.readValues(type.withNullable(true), count, in);
            try (Owner user = new Owner()) {
                return hold(Chunk.of(values, dictionary.recode(values), dictionary, storage, Chunk.LOADING, user));
            }
        }
        Extent extent = new Extent(ImageFields.readNumber(in), ImageFields.readNumber(in), ImageFields.readCount(in));
        Place place = new Place(storage.files(), extent, ImageFields.readCount(in));
        Chunk chunk = lent.get(place);
        if (chunk != null) {
            return chunk;
        }
        storage.files().hold(extent);
        return hold(new Chunk(type, summary, dictionary, storage, place));
    }

    /** The indexes start afresh, since none has seen the rows that the image adds. */
    private List<KeyState> readKeys(List<KeyState> unchecked) {
        Map<List<Integer>, KeyValues> greatest = new HashMap<>();
        for (int size = ImageFields.readCount(in); size > 0; size = ImageFields.readCount(in)) {
            List<Integer> key = new ArrayList<>();
            Vector[] values = new Vector[size];
            for (int i = 0; i < size; i++) {
                key.add(ImageFields.readCount(in));
                values[i] = ImageFields.readValues(schema.type(key.get(i)), 1, in);
            }
            greatest.put(key, new KeyValues(values).copy(0));
        }
        return unchecked.stream()
                .map(state -> state.withGreatest(greatest.get(state.key().columns())))
                .toList();
    }

    private StoredTable hold(StoredTable version) {
        made.onRelease(version.owner()::close);
        return version;
    }

    private Chunk hold(Chunk chunk) {
        made.onRelease(chunk.owner()::close);
        return chunk;
    }

    private Segment hold(Segment segment) {
        made.onRelease(segment.owner()::close);
        return segment;
    }

    @Override
    public void close() {
        made.close();
    }
}
