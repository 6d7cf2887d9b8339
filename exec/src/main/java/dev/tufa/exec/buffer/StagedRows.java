package dev.tufa.exec.buffer;

import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Schema;
import java.util.Arrays;

/** Rows copied out of borrowed batches into one worker's growing vectors. Its user accounts for the memory. */
public final class StagedRows {
    private final Schema schema;
    private final Workspace workspace;
    private final Vector[] columns;
    /** For each column that is still codes, the length of the strings that they stand for. */
    private final long[] codedBytes;

    private Vector scratch = new Vector();
    private int rowCount;

    public StagedRows(Schema schema, Workspace workspace) {
        this.workspace = workspace;
        this.schema = schema;
        this.columns = new Vector[schema.size()];
        this.codedBytes = new long[schema.size()];
        release();
    }

    public void append(MaterializedBatch batch) {
        for (int i = 0; i < columns.length; i++) {
            Vector values = batch.read(i, scratch);
            columns[i].append(values);
            Dictionary dictionary = columns[i].dictionary();
            if (dictionary != null) {
                codedBytes[i] += dictionary.lengthOf(values.words(), values.count());
            }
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
        for (int i = 0; i < columns.length; i++) {
            bytes += memorySize(i);
        }
        return bytes;
    }

    /** Returns the bytes of the column that takes most. */
    public long largestColumnBytes() {
        long largest = 0;
        for (int i = 0; i < columns.length; i++) {
            largest = Math.max(largest, memorySize(i));
        }
        return largest;
    }

    private long memorySize(int column) {
        return columns[column].memorySize() + (columns[column].dictionary() == null ? 0 : codedBytes[column]);
    }

    /** Returns about how many bytes the values have, without the room that the arrays have to spare. */
    public long usedBytes() {
        long bytes = 0;
        for (int i = 0; i < columns.length; i++) {
            bytes += fixedBytes(columns[i]) + stringBytes(i);
        }
        return bytes;
    }

    /** Returns about what a copy of the values takes on the heap, with codes turned into their strings. */
    public long copyBytes() {
        long bytes = 0;
        for (int i = 0; i < columns.length; i++) {
            bytes += HeapSizes.ofArray(fixedBytes(columns[i])) + HeapSizes.ofArray(stringBytes(i));
        }
        return bytes;
    }

    private long fixedBytes(Vector column) {
        return rowCount * ((column.highs() == null ? 1L : 2L) * Long.BYTES + (column.nulls() == null ? 0 : 1));
    }

    private long stringBytes(int index) {
        Vector column = columns[index];
        if (column.dictionary() != null) {
            return codedBytes[index];
        }
        return rowCount > 0 && column.type().kind().isBytes() ? column.ends()[rowCount - 1] : 0;
    }

    /** Forgets the rows, and keeps their arrays. */
    public void clear() {
        for (int i = 0; i < columns.length; i++) {
            columns[i].clear(schema.type(i));
        }
        Arrays.fill(codedBytes, 0);
        rowCount = 0;
    }

    /** Forgets the rows, and lets go of their arrays. */
    public void release() {
        Arrays.setAll(columns, i -> new Vector(schema.type(i), workspace));
        scratch = new Vector();
        Arrays.fill(codedBytes, 0);
        rowCount = 0;
    }
}
