package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;

/** Scans a segment as one batch of its own columns, which the query's snapshot keeps alive. */
final class SegmentSplit implements Split {
    private final Segment segment;
    private final Schema schema;
    private final int[] columns;

    SegmentSplit(Segment segment, Schema schema, int[] columns) {
        this.segment = segment;
        this.schema = schema;
        this.columns = columns;
    }

    @Override
    public BatchReader open(Backend backend) {
        return BatchReader.of(this::batch);
    }

    private MaterializedBatch batch() {
        Column[] selected = new Column[columns.length];
        for (int i = 0; i < columns.length; i++) {
            selected[i] = segment.chunk(columns[i]).column();
        }
        return MaterializedBatch.borrowing(schema, selected, segment.rowCount());
    }

    @Override
    public boolean mayContain(ColumnRange range) {
        return !schema.type(range.column()).kind().isExactWord()
                || segment.chunk(columns[range.column()]).summary().mayContain(range);
    }

    @Override
    public long estimatedRows() {
        return segment.rowCount();
    }
}
