package dev.tufa.exec.join;

import com.google.common.math.IntMath;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import java.math.RoundingMode;
import java.util.function.IntConsumer;

/**
 * A word for each right row, dealt into parts. Each part stands for a piece of an index or a filter that fits the
 * processor's cache, and one worker fills that piece without locks. Rows are dealt a chunk at a time, by any worker.
 */
final class DealtRows implements AutoCloseable {
    static final int MAX_PARTS = 1024;
    static final int LEFT_OUT = -1;
    private static final int BATCHES_PER_CHUNK = 16;
    private static final short[] IN_ORDER = new short[Short.MAX_VALUE + 1];

    static {
        for (int row = 0; row < IN_ORDER.length; row++) {
            IN_ORDER[row] = (short) row;
        }
    }

    /** One worker's way to deal. */
    interface Dealer {
        /** Writes each row's word, and its part or {@link #LEFT_OUT}. */
        void deal(Vector[] keys, int count, long[] words, int[] parts);
    }

    /** Takes the rows of one chunk that are in one part. */
    interface Visitor {
        /** The row of {@code words[i]} is {@code firstRow + offsets[i]}, and they rise. */
        void visit(long[] words, short[] offsets, int firstRow, int from, int to);
    }

    /** Part {@code p} ends at {@code ends[p + 1]}, and the rows that are left out come first. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Chunk(long[] words, short[] offsets, int[] ends) {}

    private final KeyColumns keys;
    private final Workspace workspace;
    private final int partCount;
    private final int chunkRows;
    private final Chunk[] chunks;

    DealtRows(KeyColumns keys, int partCount, Dealer dealer) {
        this.keys = keys;
        this.workspace = keys.context().workspace().part();
        this.partCount = partCount;
        this.chunkRows = chunkRows(keys.context());
        this.chunks = new Chunk[IntMath.divide(keys.rowCount(), chunkRows, RoundingMode.CEILING)];
        keys.tasks().run(chunks.length, chunk -> chunks[chunk] = deal(chunk * chunkRows, dealer));
    }

    /** Returns the rows that are worth a task of their own. */
    static int chunkRows(Context context) {
        return (int) Math.min(Short.MAX_VALUE + 1, (long) BATCHES_PER_CHUNK * context.batchRows());
    }

    /** Returns how far to shift a number below {@code size} to get its part, where there are so many rows. */
    static int shiftFor(Context context, long size, int rowCount) {
        int parts = Math.min(MAX_PARTS / 4, 1 + 2 * (rowCount / chunkRows(context)));
        return Long.SIZE - Long.numberOfLeadingZeros(size / parts);
    }

    private Chunk deal(int firstRow, Dealer dealer) {
        int count = Math.min(chunkRows, keys.rowCount() - firstRow);
        try (Workspace scratch = new Workspace()) {
            long[] words = scratch.unclearedLongs(count);
            int[] parts = scratch.unclearedInts(count);
            dealer.deal(keys.read(firstRow, count, scratch), count, words, parts);
            if (neverFall(parts, count)) {
                long[] kept = workspace.unclearedLongs(count);
                System.arraycopy(words, 0, kept, 0, count);
                return new Chunk(kept, IN_ORDER, endsOfOrdered(parts, count));
            }
            Chunk chunk = new Chunk(
                    workspace.unclearedLongs(count),
                    workspace.growUncleared(new short[0], count),
                    starts(parts, count));
            scatter(words, parts, count, chunk);
            return chunk;
        }
    }

    /** The rows of a sorted key, or of a table of one part, need not move. */
    private static boolean neverFall(int[] parts, int count) {
        int row = 1;
        while (row < count && parts[row - 1] <= parts[row]) {
            row++;
        }
        return row == count;
    }

    private int[] endsOfOrdered(int[] parts, int count) {
        int[] ends = new int[partCount + 1];
        for (int part = LEFT_OUT, row = 0; part < partCount; part++) {
            while (row < count && parts[row] == part) {
                row++;
            }
            ends[part + 1] = row;
        }
        return ends;
    }

    private int[] starts(int[] parts, int count) {
        int[] starts = new int[partCount + 2];
        for (int i = 0; i < count; i++) {
            starts[parts[i] + 2]++;
        }
        for (int part = 1; part < starts.length; part++) {
            starts[part] += starts[part - 1];
        }
        return starts;
    }

    /** Advances each part's start to its end. */
    private static void scatter(long[] words, int[] parts, int count, Chunk chunk) {
        for (int i = 0; i < count; i++) {
            int place = chunk.ends[parts[i] + 1]++;
            chunk.words[place] = words[i];
            chunk.offsets[place] = (short) i;
        }
    }

    void forEachPart(IntConsumer task) {
        keys.tasks().run(partCount, task);
    }

    int rowCount(int part) {
        int count = 0;
        for (Chunk chunk : chunks) {
            count += chunk.ends[part + 1] - chunk.ends[part];
        }
        return count;
    }

    /** Visits a part's rows, those of the last chunk first. */
    void visit(int part, Visitor visitor) {
        for (int index = chunks.length - 1; index >= 0; index--) {
            Chunk chunk = chunks[index];
            visitor.visit(chunk.words, chunk.offsets, index * chunkRows, chunk.ends[part], chunk.ends[part + 1]);
        }
    }

    @Override
    public void close() {
        workspace.close();
    }
}
