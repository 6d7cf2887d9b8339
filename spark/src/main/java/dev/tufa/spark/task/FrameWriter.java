package dev.tufa.spark.task;

import dev.tufa.exec.buffer.StagedRows;
import dev.tufa.exec.column.CountingSort;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.frame.Frame;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Environment;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Turns a query's rows into frames, each for one part. A part's rows keep their order. */
public final class FrameWriter {
    private static final long FRAME_BYTES = 1 << 20;

    /** Rows wait to fill their frames in at most this part of the memory limit, which does not count them. */
    private static final int SHARES_OF_BUDGET = 16;

    private static final long MOST_WAITING_BYTES = 64 << 20;
    private static final int MOST_WAITING_ROWS = 1 << 22;

    private final BatchReader rows;
    private final Router router;
    private final StagedRows waiting;
    private final long mostBytes;
    private final int frameRows;
    private final Queue<Packet> ready = new ArrayDeque<>();
    private boolean ended;
    private long rowCount;
    private long bytes;
    private long digest;

    /** A frame of at least one row, and the part that it belongs to. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Packet(int part, int rowCount, byte[] frame) {}

    /** The batches of {@code rows} are only borrowed. */
    public FrameWriter(BatchReader rows, Schema schema, Router router, Environment environment) {
        this.rows = rows;
        this.router = router;
        this.waiting = new StagedRows(schema, Workspace.NONE);
        long affordable = Math.min(MOST_WAITING_BYTES, environment.memory().limitBytes() / SHARES_OF_BUDGET);
        this.mostBytes = Math.min(router.parts() * FRAME_BYTES, affordable);
        this.frameRows = Math.min(environment.tuning().segmentRows(), Frame.MAX_ROWS);
    }

    /** Returns the next frame, or null after the last. */
    public @Nullable Packet next() {
        while (ready.isEmpty() && !ended) {
            MaterializedBatch batch = rows.next();
            ended = batch == null;
            if (batch != null) {
                waiting.append(batch);
            }
            if (waiting.rowCount() > 0 && (ended || isFull())) {
                deal();
            }
        }
        return ready.poll();
    }

    private boolean isFull() {
        return waiting.usedBytes() >= mostBytes
                || waiting.rowCount() >= Math.min(MOST_WAITING_ROWS, (long) frameRows * router.parts());
    }

    private void deal() {
        MaterializedBatch all = waiting.batch();
        int count = all.rowCount();
        int[] order = new int[count];
        int[] starts = CountingSort.order(router.route(waiting), count, router.parts(), order);
        int step = (int) Math.max(1, Math.min(frameRows, 2 * FRAME_BYTES * count / Math.max(1, waiting.usedBytes())));
        for (int part = 0; part < router.parts(); part++) {
            for (int from = starts[part]; from < starts[part + 1]; from += step) {
                int length = Math.min(step, starts[part + 1] - from);
                SelectionVector some = router.parts() == 1
                        ? SelectionVector.range(from, length)
                        : SelectionVector.borrow(Arrays.copyOfRange(order, from, from + length), length);
                Packet packet = new Packet(part, length, Frame.write(all.select(some)));
                bytes += packet.frame().length;
                ready.add(packet);
            }
        }
        rowCount += count;
        digest += Arrays.stream(all.hashRows()).sum();
        waiting.clear();
    }

    public long rowCount() {
        return rowCount;
    }

    /** Returns the length of the frames so far. */
    public long bytes() {
        return bytes;
    }

    /** Returns a hash of the rows so far, in any order. */
    public long digest() {
        return digest;
    }
}
