package dev.tufa.exec.buffer;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.disk.TempFile;
import dev.tufa.exec.frame.Frame;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Slicer;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.Arrays;

/**
 * A chunk on disk: one frame, or several that lie side by side and are read back as one batch. Hundreds of partitions
 * can afford only small frames, and a place in the file, a read and a morsel for each of those would cost too much.
 */
final class SpilledChunk {
    private final Context context;
    private final TempFile.Extent room;
    private final int[] frameEnds;
    private int frameCount;
    private int rowCount;
    private long spareValueBytes;

    /** Takes room for so many frames like a first one, which is yet to be added and has values of {@code valueBytes}. */
    SpilledChunk(Context context, int frames, byte[] first, long valueBytes) {
        this.context = context;
        this.room = context.allocateSpill(frames * first.length);
        this.frameEnds = new int[frames];
        this.spareValueBytes = frames * valueBytes;
    }

    /** Writes a frame, if there is room for it in the file and for its values in the batch. */
    boolean tryAdd(byte[] frame, int rows, long valueBytes) {
        int start = frameStart(frameCount);
        if (frameCount == frameEnds.length || frame.length > room.length() - start || valueBytes > spareValueBytes) {
            return false;
        }
        context.spill(room.offset() + start, frame);
        frameEnds[frameCount++] = start + frame.length;
        rowCount += rows;
        spareValueBytes -= valueBytes;
        return true;
    }

    private int frameStart(int frame) {
        return frame == 0 ? 0 : frameEnds[frame - 1];
    }

    int rowCount() {
        return rowCount;
    }

    MaterializedBatch read(Schema schema) {
        byte[] bytes = context.unspill(new TempFile.Extent(room.offset(), frameStart(frameCount)));
        if (frameCount == 1) {
            return Frame.read(bytes, schema, context.backend());
        }
        Vector[][] frames = new Vector[frameCount][];
        Arrays.setAll(frames, i -> Frame.readVectors(bytes, frameStart(i), frameEnds[i] - frameStart(i), schema));
        Vector[] columns = new Vector[schema.size()];
        Arrays.setAll(columns, column -> concatenate(frames, column, schema.type(column)));
        return context.materialize(MaterializedBatch.borrowing(schema, columns, rowCount));
    }

    /** Sizes the arrays first, since growing them would copy the values again. */
    private Vector concatenate(Vector[][] frames, int column, Type type) {
        Vector all = new Vector(type);
        if (type.kind().isBytes()) {
            long textBytes = 0;
            for (Vector[] frame : frames) {
                textBytes += Slicer.textBytes(frame[column]);
            }
            all.resetText(type, rowCount, textBytes);
        } else {
            all.resetWords(type, rowCount);
        }
        all.clear(type);
        for (Vector[] frame : frames) {
            all.append(frame[column]);
        }
        return all;
    }

    void discard() {
        context.discard(room);
    }
}
