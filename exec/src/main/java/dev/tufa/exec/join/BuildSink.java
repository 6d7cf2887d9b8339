package dev.tufa.exec.join;

import dev.tufa.exec.buffer.Partitions;
import dev.tufa.exec.buffer.StagedRows;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.table.Sink;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Gathers one worker's share of a join's right input, in memory or, once any worker is refused, in partitions. */
final class BuildSink implements Sink {
    /** A generous bound on what the chains and the index will need for a row. */
    private static final long INDEX_BYTES_PER_ROW = 48;
    /** Rows are numbered by ints, and a column's text must fit one array. */
    private static final long MAX_TABLE_BYTES = 3L << 29;

    private final Context context;
    private final JoinShape shape;
    private final int level;
    private final Division division;
    private final AtomicBoolean spilling;
    private final Reservation reservation;
    private final Workspace workspace;
    private final StagedRows rows;
    private final long rangeBytesPerRow;
    private final Vector scratch = new Vector();
    private @Nullable Partitions partitions;
    private long rowCount;
    private boolean hasNullKey;

    BuildSink(Context context, JoinShape shape, int level, Division division, AtomicBoolean spilling) {
        this.context = context;
        this.shape = shape;
        this.level = level;
        this.division = division;
        this.spilling = spilling;
        this.reservation = context.reserve();
        this.workspace = context.workspace().part();
        this.rows = new StagedRows(shape.buildSchema(), workspace);
        this.rangeBytesPerRow = RangeIndex.bytesPerRow(shape);
    }

    @Override
    public void accept(MaterializedBatch batch) {
        rowCount += batch.rowCount();
        if (shape.kind() == JoinKind.MARK_IN) {
            hasNullKey |= Keys.hasNull(batch.read(shape.keys().get(0).right(), scratch));
        }
        if (spilling.get()) {
            partitions().accept(batch);
            return;
        }
        rows.append(batch);
        // The rows exist twice while the table is being built from them.
        long bytes = rows.memorySize();
        long needed = 2 * bytes + (shape.keys().isEmpty() ? 4 : INDEX_BYTES_PER_ROW) * rows.rowCount();
        if (division == Division.NONE || !Partitions.isWorthDividing(context, level, needed)) {
            reservation.resize(needed);
        } else if (isTooLarge(bytes) || !reservation.tryResize(needed + rangeBytesPerRow * rows.rowCount())) {
            spilling.set(true);
            partitions();
        }
    }

    /** The workers' shares of each column end up in one array. */
    private boolean isTooLarge(long bytes) {
        long share = HeapSizes.MAX_SAFE_ARRAY_BYTES / context.threads();
        return bytes > MAX_TABLE_BYTES / context.threads() || (bytes > share && rows.largestColumnBytes() > share);
    }

    /** Returns the partitions, having moved into them any rows that were in memory. */
    Partitions partitions() {
        if (partitions == null) {
            partitions = division.partitions(context, shape, shape.buildSchema(), shape.buildKeys(), level);
            partitions.accept(rows.batch());
            release();
        }
        return partitions;
    }

    @Override
    public void finish() {
        if (spilling.get()) {
            partitions().finish();
        }
    }

    StagedRows rows() {
        return rows;
    }

    long rowCount() {
        return rowCount;
    }

    boolean hasNullKey() {
        return hasNullKey;
    }

    void release() {
        rows.release();
        workspace.close();
        reservation.close();
    }
}
