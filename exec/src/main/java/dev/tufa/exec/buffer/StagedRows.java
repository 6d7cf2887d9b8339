package dev.tufa.exec.buffer;

import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Schema;
import java.util.Arrays;

/** Rows copied out of borrowed batches into one worker's growing vectors. Its user accounts for the memory. */
public final class StagedRows {
    private final Schema schema;
    private final Workspace workspace;
    private final Vector[] columns;
    private Vector scratch = new Vector();
    private int rowCount;

    public StagedRows(Schema schema, Workspace workspace) {
        this.workspace = workspace;
        this.schema = schema;
        this.columns = new Vector[schema.size()];
        release();
    }

    public void append(MaterializedBatch batch) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].append(batch.read(i, scratch));
        }
        rowCount += batch.rowCount();
        // It would otherwise keep the batch's text alive, in each of many partitions.
        scratch.clear(scratch.type());
    }

    public int rowCount() {
        return rowCount;
    }

    public Vector column(int index) {
        return columns[index];
    }

    /** Returns a borrowed view of all rows. */
    public MaterializedBatch batch() {
        return MaterializedBatch.borrowing(schema, columns, rowCount);
    }

    /** Returns the bytes that the arrays take, or may have to when the next batch brings another dictionary. */
    public long memorySize() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += memorySize(column);
        }
        return bytes;
    }

    /** Returns the bytes of the column that takes most. */
    public long largestColumnBytes() {
        return Arrays.stream(columns).mapToLong(this::memorySize).max().orElse(0);
    }

    private long memorySize(Vector column) {
        return column.memorySize() + (column.dictionary() == null ? 0 : stringBytes(column));
    }

    /** Returns about how many bytes the values have, without the room that the arrays have to spare. */
    public long usedBytes() {
        long bytes = (long) Long.BYTES * rowCount * columns.length;
        for (Vector column : columns) {
            bytes += stringBytes(column);
        }
        return bytes;
    }

    private long stringBytes(Vector column) {
        Dictionary dictionary = column.dictionary();
        if (dictionary != null) {
            return (long) rowCount * dictionary.bytes().length / dictionary.size();
        }
        return rowCount > 0 && column.type().kind().isBytes() ? column.ends()[rowCount - 1] : 0;
    }

    /** Forgets the rows, and keeps their arrays. */
    public void clear() {
        for (int i = 0; i < columns.length; i++) {
            columns[i].clear(schema.type(i));
        }
        rowCount = 0;
    }

    /** Forgets the rows, and lets go of their arrays. */
    public void release() {
        Arrays.setAll(columns, i -> new Vector(schema.type(i), workspace));
        scratch = new Vector();
        rowCount = 0;
    }
}
