package dev.tufa.exec.join;

import dev.tufa.exec.buffer.StagedRows;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;

/** Some of a join's right rows in memory, on their way into a {@link JoinTable}. Used by one worker. */
final class BuildRows {
    /** A row's slots in a hash index, its link in a chain, and its word while the rows are dealt. */
    private static final long INDEX_BYTES_PER_ROW = 56;

    private static final long CHAIN_BYTES_PER_ROW = 16;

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
        this.mostColumnBytes = mostColumnBytes(shape);
        this.rangeBytesPerRow = RangeIndex.bytesPerRow(shape);
        this.reservation = context.reserve();
        this.workspace = context.workspace().part();
        this.rows = new StagedRows(shape.buildSchema(), workspace);
    }

    /** A text key stays in one array, beside which the heap must have gaps for the shares that it is made of. */
    static long mostColumnBytes(JoinShape shape) {
        boolean hasTextKey = shape.buildKeys().stream()
                .anyMatch(key -> shape.buildSchema().type(key).kind().isBytes());
        return HeapSizes.MAX_SAFE_ARRAY_BYTES / (hasTextKey ? 2 : 1);
    }

    static long indexBytes(JoinShape shape, long rowCount) {
        return (shape.keys().isEmpty() ? CHAIN_BYTES_PER_ROW : INDEX_BYTES_PER_ROW) * rowCount;
    }

    StagedRows rows() {
        return rows;
    }

    /**
     * A table is built from two more copies: the shares end to end, and the backend's columns. Until then, that room
     * lets a full array double.
     */
    long neededBytes() {
        return rows.memorySize() + 2 * rows.copyBytes() + indexBytes(shape, rows.rowCount());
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

    /** Gives back the room for a table, which these rows will not become after all. */
    void forgoTable() {
        reservation.resize(Math.min(reservation.bytes(), rows.memorySize()));
    }

    /** Leaves what was reserved for the rows and their table to the table's own account. */
    void handOver(Reservation table) {
        table.takeOver(reservation);
    }

    void release() {
        rows.release();
        workspace.close();
        reservation.close();
    }
}
