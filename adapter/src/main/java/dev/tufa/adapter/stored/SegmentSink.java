package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.type.Schema;
import java.util.function.Consumer;

/** One worker's end of an insertion: checks NOT NULL, and builds segments that remember their place in row order. */
final class SegmentSink implements Sink {
    /** Bounds how far a segment of very wide rows can overshoot its size. */
    private static final int STEP_ROWS = 2048;

    /** A segment and the last morsel that it has rows of. Pieces of one morsel stay in the order of their sink. */
    record Piece(long morsel, Segment segment) {}

    private final String table;
    private final Schema schema;
    private final int segmentRows;
    private final SegmentBuilder builder;
    private final Consumer<Piece> output;
    private long morsel;

    SegmentSink(String table, Schema schema, int segmentRows, SegmentBuilder builder, Consumer<Piece> output) {
        this.table = table;
        this.schema = schema;
        this.segmentRows = segmentRows;
        this.builder = builder;
        this.output = output;
    }

    @Override
    public void beginMorsel(long number) {
        // Across a gap, another worker's rows come in between.
        if (number > morsel + 1) {
            flush();
        }
        morsel = number;
    }

    @Override
    public void accept(MaterializedBatch batch) {
        int done = 0;
        while (done < batch.rowCount()) {
            int count = Math.min(Math.min(STEP_ROWS, batch.rowCount() - done), segmentRows - builder.rowCount());
            SelectionVector rows = batch.selection().slice(done, count);
            for (int column = 0; column < schema.size(); column++) {
                add(column, batch.column(column), rows);
            }
            done += count;
            flushIfFull();
        }
    }

    void add(int column, Column source, SelectionVector rows) {
        Vector values = builder.add(column, source, rows);
        if (!schema.type(column).nullable() && Summary.nullCount(values) > 0) {
            throw new TufaException(
                    SqlState.NOT_NULL_VIOLATION,
                    "column \"%s\" of table \"%s\" is NOT NULL, but a row has NULL there; give it a value"
                            .formatted(schema.name(column), table));
        }
    }

    @Override
    public void finish() {
        flush();
    }

    void flushIfFull() {
        if (builder.isFull()) {
            flush();
        }
    }

    void flush() {
        if (builder.rowCount() > 0) {
            emit(builder.build());
        }
    }

    void emit(Segment segment) {
        output.accept(new Piece(morsel, segment));
    }
}
