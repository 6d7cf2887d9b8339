package dev.tufa.adapter.stored;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.exec.table.ColumnRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a key of a table version's live rows, a few at a time and in order of their ids. */
final class KeyRows {
    private static final int STEP_ROWS = 2048;

    private final StoredTable table;
    private final List<Integer> columns;
    private final Vector scratch = new Vector();
    private final Vector[] values;
    private final KeyValues keys;
    private int[] window = {};
    private long[] hashes = {};
    private long nextId;
    private SegmentRows rows = SegmentRows.consecutive(0, 0);
    private SelectionVector positions = SelectionVector.all(0);

    KeyRows(StoredTable table, Key key, long fromId) {
        this.table = table;
        this.columns = key.columns();
        this.values = Vector.array(columns.size());
        this.keys = new KeyValues(values);
        this.nextId = fromId;
    }

    /** Reads the next rows, which may be none. Returns false at the table's end. */
    boolean next() {
        Checkpoint.check();
        Segment segment = table.segmentFrom(nextId);
        if (segment == null) {
            return false;
        }
        int from = segment.rows().positionFrom(nextId);
        int to = Math.min(from + STEP_ROWS, segment.rows().count());
        window = Ints.ensureCapacity(window, to - from, 0);
        read(segment, segment.rows().live(from, to, window));
        nextId = rows.id(to - 1) + 1;
        return true;
    }

    /**
     * As {@link #next}, but ends at about {@code endId}, and passes over segments in which the key's first column has
     * no word in the range.
     */
    boolean nextWithin(@Nullable ColumnRange range, long endId) {
        Segment segment = table.segmentFrom(nextId);
        while (range != null
                && segment != null
                && !segment.chunk(columns.get(0)).summary().mayContain(range)) {
            nextId = segment.rows().lastId() + 1;
            segment = table.segmentFrom(nextId);
        }
        return nextId < endId && next();
    }

    /** Reads one row, or returns false if it is not in the table. */
    boolean seek(long id) {
        Segment segment = table.segmentFrom(id);
        int position = segment == null ? -1 : segment.rows().positionOf(id);
        if (segment != null && position >= 0) {
            read(segment, SelectionVector.range(position, 1));
        }
        return position >= 0;
    }

    private void read(Segment segment, SelectionVector live) {
        rows = segment.rows();
        positions = live;
        try (Owner user = new Owner()) {
            for (int i = 0; i < values.length; i++) {
                Vector lent =
                        segment.chunk(columns.get(i)).column(user, scratch).read(live, scratch);
                values[i].clear(lent.type());
                values[i].append(lent);
            }
        }
    }

    int count() {
        return positions.count();
    }

    long id(int row) {
        return rows.id(positions.position(row));
    }

    /** Returns the keys last read, which change with the next read. */
    KeyValues keys() {
        return keys;
    }

    long[] hashes() {
        hashes = Longs.ensureCapacity(hashes, count(), 0);
        Hashes.ofRows(values, count(), hashes);
        return hashes;
    }
}
