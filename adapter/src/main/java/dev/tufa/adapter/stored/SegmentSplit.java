package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Scans a segment's own columns, which stay loaded until the reader is closed. The one after the last is the row id. */
final class SegmentSplit implements Split {
    private static final int WINDOW_ROWS = 2048;

    private final Segment segment;
    private final Schema schema;
    private final int[] columns;
    private final IntPredicate isKey;

    SegmentSplit(Segment segment, Schema schema, int[] columns, IntPredicate isKey) {
        this.segment = segment;
        this.schema = schema;
        this.columns = columns;
        this.isKey = isKey;
    }

    @Override
    public BatchReader open(Backend backend) {
        Owner owner = new Owner();
        try (owner) {
            Column[] selected = new Column[columns.length];
            Vector scratch = new Vector();
            for (int i = 0; i < columns.length; i++) {
                selected[i] = isRowId(i)
                        ? rowIds(backend, owner)
                        : segment.chunk(columns[i]).column(owner, scratch);
            }
            MaterializedBatch whole =
                    MaterializedBatch.borrowing(schema, selected, segment.rows().count());
            return new Reader(whole, segment.rows(), owner.pin());
        }
    }

    private Column rowIds(Backend backend, Owner owner) {
        SegmentRows rows = segment.rows();
        return rows.isConsecutive()
                ? new ConsecutiveIds(rows.id(0), rows.count())
                : backend.copy(Type.BIGINT, rows.idVector(), owner);
    }

    private boolean isRowId(int column) {
        return columns[column] == segment.columnCount();
    }

    @Override
    public boolean mayContain(ColumnRange range) {
        if (isRowId(range.column()) || !schema.type(range.column()).kind().isExactWord()) {
            return true;
        }
        Chunk chunk = segment.chunk(columns[range.column()]);
        boolean isLookup = range.low() == range.high() && !range.orNull() && isKey.test(columns[range.column()]);
        return chunk.summary().mayContain(range) && (!isLookup || chunk.mayHoldKey(range.low()));
    }

    @Override
    public @Nullable ColumnRange searchableRange(int column) {
        Summary summary = segment.chunk(columns[column]).summary();
        boolean isWhole = segment.rows().liveCount() == segment.rows().count();
        return summary.sorted() && isWhole ? new ColumnRange(column, summary.min(), summary.max()) : null;
    }

    @Override
    public long estimatedRows() {
        return segment.rowCount();
    }

    /** Gives a segment without deletes as one batch. Others go in windows, so that untouched ones are still ranges. */
    private static final class Reader implements BatchReader {
        private final MaterializedBatch whole;
        private final SegmentRows rows;
        private final Owner owner;
        private final int[] window;
        private int position;
        private boolean closed;

        Reader(MaterializedBatch whole, SegmentRows rows, Owner owner) {
            this.whole = whole;
            this.rows = rows;
            this.owner = owner;
            this.window = new int[rows.liveCount() == rows.count() ? 0 : Math.min(WINDOW_ROWS, rows.count())];
        }

        @Override
        public @Nullable MaterializedBatch next() {
            while (position < rows.count()) {
                int from = position;
                position = window.length == 0 ? rows.count() : Math.min(from + window.length, rows.count());
                SelectionVector live = rows.live(from, position, window);
                if (live.count() > 0) {
                    return whole.select(live);
                }
            }
            return null;
        }

        @Override
        public boolean lendsColumns() {
            for (int i = 0; i < whole.columnCount(); i++) {
                if (whole.column(i) instanceof ConsecutiveIds) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                owner.close();
            }
        }
    }
}
