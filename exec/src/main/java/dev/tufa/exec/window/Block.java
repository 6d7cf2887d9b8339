package dev.tufa.exec.window;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.span.Frames;
import dev.tufa.exec.span.Marks;
import dev.tufa.exec.span.Spans;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a chunk, whose results are computed together. Arrays have an entry for each row of the block, and
 * the row numbers in them count within the chunk.
 */
final class Block {
    private final Chunk chunk;
    private final int firstRow;
    private final int rowCount;
    private final Map<WindowCall.Frame, Framing> framings;
    private final Spans partitions;
    private @Nullable Spans peers;
    private WindowCall.@Nullable Frame lastFrame;
    private @Nullable Frames lastFrames;

    Block(Chunk chunk, int firstRow, int rowCount, Map<WindowCall.Frame, Framing> framings) {
        this.chunk = chunk;
        this.firstRow = firstRow;
        this.rowCount = rowCount;
        this.framings = framings;
        this.partitions = chunk.partitionStarts().runsOf(firstRow, rowCount);
    }

    Chunk chunk() {
        return chunk;
    }

    int firstRow() {
        return firstRow;
    }

    int rowCount() {
        return rowCount;
    }

    Vector column(int index) {
        return chunk.column(index).read(SelectionVector.range(firstRow, rowCount), new Vector());
    }

    Vector argument(WindowCall call, int index) {
        return column(call.arguments().get(index));
    }

    Spans partitions() {
        return partitions;
    }

    /** Returns the index in the block at which the partition of the row at an index ends, or else the block does. */
    int endOfPartition(int index) {
        return Math.min(rowCount, partitions.ends()[index] - firstRow);
    }

    /** Returns, for each row, the rows of its partition that tie with it in the order keys. */
    Spans peers() {
        if (peers == null) {
            Marks starts = chunk.peerStarts();
            peers = starts == chunk.partitionStarts() ? partitions : starts.runsOf(firstRow, rowCount);
        }
        return peers;
    }

    Frames frames(WindowCall.Frame frame) {
        if (lastFrames == null || !frame.equals(lastFrame)) {
            lastFrame = frame;
            lastFrames = requireNonNull(framings.get(frame)).of(this);
        }
        return lastFrames;
    }
}
