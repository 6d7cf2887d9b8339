package dev.tufa.exec.buffer;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.disk.TempFile;
import dev.tufa.exec.frame.Frame;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * A chunk on disk: one frame, or several that lie side by side and are read back as one batch. Hundreds of partitions
 * can afford only small frames, and a place in the file, a read and a morsel for each of those would cost too much.
 */
final class SpilledChunk {
    /** Frames of fewer rows cost more as batches of their own than copying them into one does. */
    private static final int LEAST_LENT_ROWS = 128;

    private final Context context;
    private final TempFile.Extent room;
    private final int[] frameEnds;
    private int frameCount;
    private int rowCount;
    private long spareValueBytes;

    /** Takes room for so many frames like a first one, which is yet to be added and has values of {@code valueBytes}. */
    SpilledChunk(Context context, int frames, Frame.Written first, long valueBytes) {
        this.context = context;
        this.room = context.allocateSpill(frames * first.length());
        this.frameEnds = new int[frames];
        this.spareValueBytes = frames * valueBytes;
    }

    /** Writes a frame, if there is room for it in the file and for its values in the batch. */
    boolean tryAdd(Frame.Written frame, int rows, long valueBytes) {
        int start = frameStart(frameCount);
        if (frameCount == frameEnds.length || frame.length() > room.length() - start || valueBytes > spareValueBytes) {
            return false;
        }
        context.spill(new TempFile.Extent(room.offset() + start, frame.length()), frame.bytes());
        frameEnds[frameCount++] = start + frame.length();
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

    /** Returns a batch for each frame, whose text stays in the bytes that were read. */
    private List<MaterializedBatch> frames(Schema schema) {
        byte[] bytes = context.unspill(new TempFile.Extent(room.offset(), frameStart(frameCount)));
        List<MaterializedBatch> frames = new ArrayList<>(frameCount);
        for (int i = 0; i < frameCount; i++) {
            frames.add(Frame.lend(bytes, frameStart(i), frameEnds[i] - frameStart(i), schema));
        }
        return frames;
    }

    /** Returns the rows as the backend's columns. */
    MaterializedBatch read(Schema schema) {
        return context.materialize(concatenate(frames(schema), schema));
    }

    /** Returns the rows with the fewest copies, each batch made only when it is asked for. */
    Iterator<MaterializedBatch> lend(Schema schema) {
        List<MaterializedBatch> frames = frames(schema);
        List<MaterializedBatch> batches =
                rowCount >= LEAST_LENT_ROWS * frameCount ? frames : List.of(concatenate(frames, schema));
        return Iterators.transform(batches.iterator(), context::admit);
    }

    private MaterializedBatch concatenate(List<MaterializedBatch> frames, Schema schema) {
        if (frameCount == 1) {
            return frames.get(0);
        }
        Vector unused = new Vector();
        Vector[] columns = new Vector[schema.size()];
        Arrays.setAll(
                columns, i -> concatenate(Lists.transform(frames, frame -> frame.read(i, unused)), schema.type(i)));
        return MaterializedBatch.borrowing(schema, columns, rowCount);
    }

    /** Sizes the arrays first, since growing them would copy the values again. */
    private Vector concatenate(List<Vector> parts, Type type) {
        Vector all = new Vector(type);
        if (type.kind().isBytes()) {
            all.resetText(
                    type, rowCount, parts.stream().mapToLong(Vector::textBytes).sum());
        } else {
            all.resetWords(type, rowCount);
        }
        all.clear(type);
        parts.forEach(all::append);
        return all;
    }

    void discard() {
        context.discard(room);
    }
}
