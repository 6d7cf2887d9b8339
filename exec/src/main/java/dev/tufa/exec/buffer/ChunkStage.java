package dev.tufa.exec.buffer;

import dev.tufa.exec.frame.Frame;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.type.Schema;

/** Where the next chunk and its frame are made. One worker's buffers may share a stage, if each leaves it empty. */
final class ChunkStage {
    private static final byte[] NO_BYTES = {};

    private final StagedRows rows;
    private final Reservation reservation;
    private final long keptBytes;
    private byte[] frameRoom = NO_BYTES;

    /** Arrays of up to {@code keptBytes} serve the next chunk too. */
    ChunkStage(Context context, Schema schema, long keptBytes) {
        this.rows = new StagedRows(schema, Workspace.NONE);
        this.reservation = context.reserve();
        this.keptBytes = keptBytes;
    }

    StagedRows rows() {
        return rows;
    }

    /** Returns the rows as a frame, which lasts until the next call. */
    Frame.Written frame() {
        Frame.Written frame = Frame.write(rows.batch(), frameRoom);
        frameRoom = frame.bytes().length > keptBytes ? NO_BYTES : frame.bytes();
        return frame;
    }

    void reserve() {
        reservation.resize(rows.memorySize() + frameRoom.length);
    }

    void clear() {
        if (rows.memorySize() > keptBytes) {
            rows.release();
        }
        rows.clear();
    }

    void release() {
        rows.release();
        frameRoom = NO_BYTES;
        reservation.close();
    }
}
