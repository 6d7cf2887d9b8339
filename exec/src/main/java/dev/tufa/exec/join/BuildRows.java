package dev.tufa.exec.join;

import dev.tufa.exec.buffer.StagedRows;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;

/** Some of a join's right rows in memory, on their way into a {@link JoinTable}. Used by one worker. */
final class BuildRows {
    /** A generous bound on what the chains and the index will need for a row. */
    private static final long INDEX_BYTES_PER_ROW = 48;

    /** Rows are numbered by ints, and a column's text must fit one array. */
    private static final long MAX_TABLE_BYTES = 3L << 29;

    private final JoinShape shape;
    private final int shares;
    private final long mostColumnBytes;
    private final long rangeBytesPerRow;
    private final Reservation reservation;
    private final Workspace workspace;
    private final StagedRows rows;

    /** Starts one of up to so many shares of a table. */
    BuildRows(Context context, JoinShape shape, int shares) {
        this.shape = shape;
        this.shares = shares;
        // A text key is copied into the hash table too, and the heap must have a gap for each of the copies.
        boolean hasTextKey = shape.buildKeys().stream()
                .anyMatch(key -> shape.buildSchema().type(key).kind().isBytes());
        this.mostColumnBytes = HeapSizes.MAX_SAFE_ARRAY_BYTES / (hasTextKey ? 2 : 1);
        this.rangeBytesPerRow = RangeIndex.bytesPerRow(shape);
        this.reservation = context.reserve();
        this.workspace = context.workspace().part();
        this.rows = new StagedRows(shape.buildSchema(), workspace);
    }

    StagedRows rows() {
        return rows;
    }

    /** The rows exist twice while the table is being built from them. */
    long neededBytes() {
        return 2 * rows.memorySize() + (shape.keys().isEmpty() ? 4 : INDEX_BYTES_PER_ROW) * rows.rowCount();
    }

    void reserve() {
        reservation.resize(neededBytes());
    }

    /** Returns false if a table should hold no more than these rows. */
    boolean tryReserve() {
        // The shares of each column end up in one array.
        return rows.memorySize() <= MAX_TABLE_BYTES / shares
                && rows.largestColumnBytes() <= mostColumnBytes / shares
                && reservation.tryResize(neededBytes() + rangeBytesPerRow * rows.rowCount());
    }

    void release() {
        rows.release();
        workspace.close();
        reservation.close();
    }
}
