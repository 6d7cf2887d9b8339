package dev.tufa.exec.span;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import java.util.List;

/** How much memory one worker takes for rows that it could also handle in smaller portions. */
public final class Allowance {
    /** A worker always gets this share of its part of the limit, and may get four times that. */
    private static final int SHARE = 8;

    private static final long MIN_BYTES = 32 << 10;

    /** Forced spilling cuts any rows into this many portions. */
    private static final int FORCED_PORTIONS = 6;

    private Allowance() {}

    /** Returns the bytes that a worker takes without asking whether it should spill. */
    static long leastBytes(Context context) {
        long share = context.workerShareBytes() / SHARE;
        return Math.max(MIN_BYTES, Math.min(HeapSizes.MAX_SAFE_ARRAY_BYTES / 2, share));
    }

    /** Reserves the memory to handle some rows all at once, or returns false if they should go in portions. */
    public static boolean tryWhole(Context context, Reservation reservation, long bytes) {
        if (bytes > leastBytes(context) / 2 || context.tuning().forceSpill()) {
            return reservation.tryResize(bytes);
        }
        reservation.resize(bytes);
        return true;
    }

    /** Reserves the memory in which to handle a chunk in portions, moving its rows to disk if they are in the way. */
    public static long forPortions(Context context, Reservation reservation, ChunkReader chunk) {
        long least = leastBytes(context);
        if (!reservation.tryResize(4 * least)) {
            chunk.spill();
            if (!reservation.tryResize(4 * least) && !reservation.tryResize(2 * least)) {
                reservation.resize(least);
            }
        }
        return reservation.bytes();
    }

    /** Returns how many of {@code rowCount} rows make a portion. */
    public static int portionRows(Context context, long bytes, long bytesPerRow, int rowCount) {
        int most = context.tuning().forceSpill() ? Math.max(2, rowCount / FORCED_PORTIONS) : rowCount;
        return (int) Math.max(1, Math.min(most, bytes / Math.max(1, bytesPerRow)));
    }

    /** Returns how many rows of some columns to read at a time, in a pass over all of them. */
    static int stepRows(Context context, MaterializedBatch rows, List<Integer> columns) {
        int most = context.tuning().batchRows();
        boolean onDisk = columns.stream().anyMatch(column -> rows.column(column) instanceof SpilledColumn);
        return onDisk ? (int) Math.max(1, Math.min(most, leastBytes(context) / 8 / bytesPerRow(rows, columns))) : most;
    }

    /** Returns about how many bytes a row of some columns takes in vectors, where the rows are longest. */
    public static long bytesPerRow(MaterializedBatch rows, List<Integer> columns) {
        long bytes = 0;
        for (int column : columns) {
            bytes += Long.BYTES + TextSizes.of(rows.column(column)).mean();
        }
        return bytes;
    }
}
