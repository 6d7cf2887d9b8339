package dev.tufa.adapter.stored;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One immutable version of a table's rows, readable for as long as its {@link #owner} is held. Thread-safe.
 *
 * <p>The rows are the sealed segments followed by the tail, a few short segments. A small insert replaces only the
 * tail, so its cost does not depend on the table's size.
 *
 * <p>Each row has an id, which it keeps through every later version and no other row ever gets. Ids ascend in table
 * order. Scans offer them as one more column after the last.
 */
public final class StoredTable implements Table {
    /** The column that holds each row's id. No statement can spell its name. */
    public static final Field ROW_ID = new Field("\0row", Type.BIGINT);

    /** A checkpoint rewrites the segments in which a smaller share of the rows is live. */
    private static final double WORTH_KEEPING = 0.9;

    private final Schema schema;
    private final SegmentList sealed;
    private final SegmentList tail;
    private final List<ColumnState> columns;
    private final List<KeyState> keys;
    private final long nextId;
    private final Owner owner = new Owner();
    private final AtomicReferenceArray<ColumnStatistics> statistics;
    private final Supplier<Sample> sample;

    /** Takes over one hold of each list, and pins the keys' indexes. */
    private StoredTable(
            Schema schema,
            SegmentList sealed,
            SegmentList tail,
            List<ColumnState> columns,
            List<KeyState> keys,
            long nextId) {
        this.schema = schema;
        this.sealed = sealed;
        this.tail = tail;
        this.columns = List.copyOf(columns);
        this.keys = List.copyOf(keys);
        this.nextId = nextId;
        this.statistics = new AtomicReferenceArray<>(schema.size());
        this.sample = Suppliers.memoize(() -> new Sample(schema, segments()));
        owner.onRelease(sealed.owner()::close);
        owner.onRelease(tail.owner()::close);
        keys.forEach(key -> owner.onRelease(key.index().owner().pin()::close));
    }

    /** Returns a version without rows, which the caller holds. Its first row will have the id {@code nextId}. */
    public static StoredTable empty(Schema schema, List<Key> keys, long nextId, Storage storage) {
        SegmentList none = new SegmentList(List.of(), schema.size());
        List<KeyState> states = keys.stream()
                .map(key -> KeyState.unchecked(key, storage.heapMemory()))
                .toList();
        List<ColumnState> columns = ColumnState.empty(schema.size());
        StoredTable table = new StoredTable(schema, none, none.pin(), columns, states, nextId);
        states.forEach(state -> state.index().owner().close());
        return table;
    }

    /** Returns a table's columns followed by {@link #ROW_ID}. */
    public static Schema withRowId(Schema schema) {
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.add(ROW_ID);
        return new Schema(fields);
    }

    /** Returns the version with more sealed segments and another tail. The caller holds it, as those below. */
    StoredTable next(List<Segment> newlySealed, List<Segment> newTail, List<ColumnState> newColumns, long newNextId) {
        SegmentList allSealed = newlySealed.isEmpty() ? sealed.pin() : sealedFollowedBy(newlySealed);
        return new StoredTable(schema, allSealed, tail.with(newTail), newColumns, keys, newNextId);
    }

    /** Returns the version in which the sealed segments, and those of the tail, are replaced. */
    StoredTable withSegments(UnaryOperator<List<Segment>> change) {
        List<Segment> newSealed = change.apply(sealed.segments());
        List<Segment> newTail = change.apply(tail.segments());
        List<ColumnState> kept = newSealed.isEmpty() && newTail.isEmpty() ? ColumnState.empty(schema.size()) : columns;
        return new StoredTable(schema, sealed.with(newSealed), tail.with(newTail), kept, keys, nextId);
    }

    /** Returns the version that an image describes, which shares this one's lists where they are the same. */
    StoredTable restored(
            Schema newSchema,
            List<Segment> newSealed,
            List<Segment> newTail,
            List<ColumnState> newColumns,
            List<KeyState> newKeys,
            long newNextId) {
        return new StoredTable(newSchema, sealed.with(newSealed), tail.with(newTail), newColumns, newKeys, newNextId);
    }

    /**
     * Returns the same rows with the space of deleted ones given back, wherever that is worth a copy. The caller holds
     * the result, which is this version if there was nothing to do.
     */
    public StoredTable compacted(String table, Storage storage) {
        try (Rewrites rewrites = new Rewrites(table, storage)) {
            StoredTable compact = rewrites.compact(this, WORTH_KEEPING);
            return (compact.sealed == sealed && compact.tail == tail ? this : compact).pin();
        }
    }

    /** Copies the chunks that lie in some files to new places, for every version that has them. */
    public void moveChunks(LongPredicate outOfFile, Storage storage) {
        Predicate<Chunk> chosen = chunk -> {
            Place place = chunk.durablePlace();
            return place != null && outOfFile.test(place.extent().file());
        };
        segments().forEach(segment -> segment.writeChunks(chosen, storage.files(), 0));
    }

    /** Returns the version with other columns and no keys. It asks for the columns after the last segment. */
    StoredTable withColumns(Schema newSchema, UnaryOperator<Segment> change, Supplier<List<ColumnState>> newColumns) {
        List<Segment> newSealed = sealed.segments().stream().map(change).toList();
        List<Segment> newTail = tail.segments().stream().map(change).toList();
        return new StoredTable(
                newSchema,
                new SegmentList(newSealed, newSchema.size()),
                new SegmentList(newTail, newSchema.size()),
                newColumns.get(),
                List.of(),
                nextId);
    }

    StoredTable withKeys(List<KeyState> newKeys) {
        return new StoredTable(schema, sealed.pin(), tail.pin(), columns, newKeys, nextId);
    }

    private SegmentList sealedFollowedBy(List<Segment> more) {
        List<Segment> all = new ArrayList<>(sealed.segments());
        all.addAll(more);
        return new SegmentList(all, schema.size());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    public long rowCount() {
        return sealed.rowCount() + tail.rowCount();
    }

    public Owner owner() {
        return owner;
    }

    /** Returns this version, with one more hold for the caller. */
    public StoredTable pin() {
        owner.pin();
        return this;
    }

    List<Segment> sealed() {
        return sealed.segments();
    }

    /** Returns the sealed segments, followed by the tail. */
    List<Segment> segments() {
        List<Segment> all = new ArrayList<>(sealed());
        all.addAll(tail());
        return all;
    }

    List<Segment> tail() {
        return tail.segments();
    }

    /** Returns each column's dictionary and sketch. */
    List<ColumnState> columns() {
        return columns;
    }

    List<KeyState> keys() {
        return keys;
    }

    /** Returns the id that the next new row will get. */
    public long nextId() {
        return nextId;
    }

    /** Returns the first segment that has a position, live or not, whose id is at least {@code id}. */
    @Nullable
    Segment segmentFrom(long id) {
        Segment segment = sealed.segmentFrom(id);
        return segment != null ? segment : tail.segmentFrom(id);
    }

    /** Whether the row with this id is in the table. */
    public boolean contains(long id) {
        Segment segment = segmentFrom(id);
        return segment != null && segment.rows().positionOf(id) >= 0;
    }

    /** Returns false only if no row has a lower id. */
    boolean hasRowBefore(long id) {
        Segment first = segmentFrom(0);
        return first != null && first.rows().id(0) < id;
    }

    @Override
    public boolean isStored() {
        return true;
    }

    @Override
    public Statistics statistics() {
        return Statistics.of(rowCount());
    }

    @Override
    public List<Split> splits(ScanRequest request) {
        return splits(request.columns());
    }

    /** Returns a split for each segment, whose batches hold the given columns. */
    public List<Split> splits(List<Integer> columns) {
        Schema selected = (columns.contains(schema.size()) ? withRowId(schema) : schema).select(columns);
        int[] indexes = Ints.toArray(columns);
        List<Split> splits = new ArrayList<>(sealed.segments().size() + tail().size());
        for (SegmentList list : List.of(sealed, tail)) {
            for (Segment segment : list.segments()) {
                splits.add(new SegmentSplit(segment, selected, indexes, this::isKey));
            }
        }
        return splits;
    }

    @Override
    public long distinctValues(int column) {
        return statistics(column).distinctCount();
    }

    @Override
    public boolean isSorted(int column) {
        return column < schema.size()
                && schema.type(column).kind().isExactWord()
                && summary(column).sorted();
    }

    private Summary summary(int column) {
        return sealed.summary(column).followedBy(tail.summary(column));
    }

    public ColumnStatistics statistics(int column) {
        if (column == schema.size()) {
            return new ColumnStatistics(rowCount(), 0, null, null, false, 0);
        }
        ColumnStatistics known = statistics.get(column);
        if (known == null) {
            known = summary(column).toStatistics(schema.type(column).kind(), estimateDistinct(column));
            statistics.set(column, known);
        }
        return known;
    }

    /** Whether a column is a key by itself. */
    private boolean isKey(int column) {
        for (KeyState state : keys) {
            if (state.key().columns().equals(List.of(column))) {
                return true;
            }
        }
        return false;
    }

    private long estimateDistinct(int column) {
        if (isKey(column)) {
            return rowCount();
        }
        return Math.min(columns.get(column).sketch().estimate(), rowCount());
    }

    /** Returns the length of each {@link #sample}, which for a small table is all of it. */
    public int sampleRows() {
        return sample.get().rowCount();
    }

    /** Returns a column's values in rows spread evenly over the table. Every column is sampled in the same rows. */
    public Column sample(int column) {
        return sample.get().column(column);
    }
}
