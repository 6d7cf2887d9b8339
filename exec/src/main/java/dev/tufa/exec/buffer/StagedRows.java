package dev.tufa.exec.buffer;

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

    public long memorySize() {
        return batch().memorySize();
    }

    /** Returns the bytes of the column that takes most. */
    public long largestColumnBytes() {
        return Arrays.stream(columns).mapToLong(Vector::memorySize).max().orElse(0);
    }

    /** Forgets the rows, and lets go of their arrays. */
    public void release() {
        Arrays.setAll(columns, i -> new Vector(schema.type(i), workspace));
        // It may still point at the text of the last batch.
        scratch = new Vector();
        rowCount = 0;
    }
}
