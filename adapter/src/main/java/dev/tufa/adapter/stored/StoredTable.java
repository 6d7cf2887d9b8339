package dev.tufa.adapter.stored;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * One immutable version of a table's rows, readable for as long as its {@link #owner} is held. Thread-safe.
 *
 * <p>The rows are the sealed segments followed by the tail, a few short segments. A small insert replaces only the
 * tail, so its cost does not depend on the table's size.
 */
public final class StoredTable implements Table {
    private static final int SAMPLE_ROWS = 2048;

    private final Schema schema;
    private final SegmentList sealed;
    private final SegmentList tail;
    private final List<Lexicon> lexicons;
    private final PrimaryKey key;
    private final Owner owner = new Owner();
    private final AtomicReferenceArray<ColumnStatistics> statistics;
    private final AtomicReferenceArray<Column> samples;

    /** Takes over one hold of each list, and pins the key. */
    private StoredTable(Schema schema, SegmentList sealed, SegmentList tail, List<Lexicon> lexicons, PrimaryKey key) {
        this.schema = schema;
        this.sealed = sealed;
        this.tail = tail;
        this.lexicons = lexicons;
        this.key = key;
        this.statistics = new AtomicReferenceArray<>(schema.size());
        this.samples = new AtomicReferenceArray<>(schema.size());
        owner.onRelease(sealed.owner()::close);
        owner.onRelease(tail.owner()::close);
        owner.onRelease(key.owner().pin()::close);
    }

    /** Returns the first version of a table, which the caller holds. The name is for messages. */
    public static StoredTable empty(String name, Schema schema, List<Integer> keyColumns, Storage storage) {
        SegmentList none = new SegmentList(List.of(), schema.size());
        PrimaryKey key = new PrimaryKey(name, keyColumns, storage.memory());
        StoredTable table =
                new StoredTable(schema, none, none.pin(), Collections.nCopies(schema.size(), Lexicon.EMPTY), key);
        key.owner().close();
        return table;
    }

    /** Returns the version with more sealed segments and another tail, which the caller holds. */
    StoredTable next(List<Segment> newlySealed, List<Segment> newTail, List<Lexicon> newLexicons) {
        SegmentList allSealed = newlySealed.isEmpty() ? sealed.pin() : sealedFollowedBy(newlySealed);
        return new StoredTable(schema, allSealed, new SegmentList(newTail, schema.size()), newLexicons, key);
    }

    private SegmentList sealedFollowedBy(List<Segment> more) {
        List<Segment> all = new ArrayList<>(sealed.segments());
        all.addAll(more);
        return new SegmentList(all, schema.size());
    }

    public Schema schema() {
        return schema;
    }

    public long rowCount() {
        return sealed.rowCount() + tail.rowCount();
    }

    public Owner owner() {
        return owner;
    }

    List<Segment> tail() {
        return tail.segments();
    }

    /** Returns each column's latest dictionary, which new segments start from. */
    List<Lexicon> lexicons() {
        return lexicons;
    }

    PrimaryKey key() {
        return key;
    }

    @Override
    public List<Split> splits(List<Integer> columns) {
        Schema selected = schema.select(columns);
        int[] indexes = Ints.toArray(columns);
        List<Split> splits = new ArrayList<>(sealed.segments().size() + tail().size());
        for (SegmentList list : List.of(sealed, tail)) {
            for (Segment segment : list.segments()) {
                splits.add(new SegmentSplit(segment, selected, indexes));
            }
        }
        return splits;
    }

    @Override
    public boolean isSorted(int column) {
        return schema.type(column).kind().isExactWord() && summary(column).sorted();
    }

    private Summary summary(int column) {
        return sealed.summary(column).followedBy(tail.summary(column));
    }

    public ColumnStatistics statistics(int column) {
        ColumnStatistics known = statistics.get(column);
        if (known == null) {
            known = summary(column).toStatistics(schema.type(column).kind(), estimateDistinct(column));
            statistics.set(column, known);
        }
        return known;
    }

    private long estimateDistinct(int column) {
        if (key.isOnly(column)) {
            return rowCount();
        }
        DistinctSketch sketch = new DistinctSketch();
        sketch.merge(sealed.sketch(column));
        sketch.merge(tail.sketch(column));
        return sketch.estimate();
    }

    /** Returns the length of each {@link #sample}, which for a small table is all of it. */
    public int sampleRows() {
        return (int) Math.min(SAMPLE_ROWS, rowCount());
    }

    /** Returns a column's values in rows spread evenly over the table. Every column is sampled in the same rows. */
    public Column sample(int column) {
        Column sample = samples.get(column);
        if (sample == null) {
            sample = takeSample(column);
            samples.set(column, sample);
        }
        return sample;
    }

    private Vector takeSample(int column) {
        Vector sample = new Vector(schema.type(column).withNullable(true));
        Vector scratch = new Vector();
        int[] positions = new int[sampleRows()];
        long firstRow = 0;
        for (SegmentList list : List.of(sealed, tail)) {
            for (Segment segment : list.segments()) {
                int count = samplePositions(sample.count(), firstRow, segment.rowCount(), positions);
                sample.append(segment.chunk(column).column().read(SelectionVector.borrow(positions, count), scratch));
                firstRow += segment.rowCount();
            }
        }
        // Spans of coded text are filled on first use, which must not happen in two threads at once.
        sample.starts();
        return sample;
    }

    /** Picks one row from each of equal stretches, at a scattered place, so that periodic data does not fool it. */
    private int samplePositions(int taken, long firstRow, int segmentRows, int[] positions) {
        int count = 0;
        for (int stretch = taken; stretch < positions.length; stretch++) {
            long from = rowCount() * stretch / positions.length;
            long to = rowCount() * (stretch + 1) / positions.length;
            long position = from + Math.floorMod(Hashes.mix(stretch), to - from) - firstRow;
            if (position >= segmentRows) {
                break;
            }
            positions[count++] = (int) position;
        }
        return count;
    }

    /** Fills {@code out} with a column's rows from {@code from} up to {@code to}. */
    void copyRows(int column, long from, long to, Vector out, Vector scratch) {
        out.clear(schema.type(column).withNullable(true));
        sealed.copyRows(column, from, to, out, scratch);
        tail.copyRows(column, from - sealed.rowCount(), to - sealed.rowCount(), out, scratch);
    }
}
