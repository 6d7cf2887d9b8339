package dev.tufa.exec.buffer;

import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One worker's rows, divided among buffers by the hash of their keys, so that equal keys can be handled together and a
 * part at a time. A part that is still too large is divided again at the next level, by other bits of the hash.
 */
public final class Partitions implements Sink {
    private static final int BITS = 4;
    public static final int COUNT = 1 << BITS;
    /** Hash tables use the lower half of the hash, which leaves this many levels in the upper. */
    public static final int LEVELS = 32 / BITS;

    private final List<Integer> keys;
    private final int shift;
    private final BatchBuffer[] buffers = new BatchBuffer[COUNT];
    private final Vector[] scratch;
    private final long[] hashes;
    private final int[][] positions;

    public Partitions(Context context, Schema schema, List<Integer> keys, int level) {
        this.keys = keys;
        this.shift = 64 - BITS * (level + 1);
        this.scratch = Vector.array(keys.size());
        this.hashes = new long[context.tuning().batchRows()];
        this.positions = new int[COUNT][hashes.length];
        Arrays.setAll(buffers, part -> new BatchBuffer(context, schema));
    }

    /** Returns one part of several workers' rows, as morsels. */
    public static List<Split> splits(List<Partitions> workers, int part) {
        List<Split> splits = new ArrayList<>();
        workers.forEach(worker -> splits.addAll(worker.buffers[part].splits()));
        return splits;
    }

    public static long rowCount(List<Partitions> workers, int part) {
        return workers.stream()
                .mapToLong(worker -> worker.buffers[part].rowCount())
                .sum();
    }

    public static void release(List<Partitions> workers, int part) {
        workers.forEach(worker -> worker.buffers[part].close());
    }

    /** Takes a batch of any size. */
    @Override
    public void accept(MaterializedBatch batch) {
        for (int from = 0; from < batch.rowCount(); from += hashes.length) {
            int length = Math.min(hashes.length, batch.rowCount() - from);
            scatter(batch.select(batch.selection().slice(from, length)));
        }
    }

    private void scatter(MaterializedBatch batch) {
        SelectionVector rows = batch.selection();
        Hashes.ofRows(Vector.readAll(batch, keys, scratch), rows.count(), hashes);
        int[] counts = new int[COUNT];
        for (int row = 0; row < rows.count(); row++) {
            int part = (int) (hashes[row] >>> shift) & (COUNT - 1);
            positions[part][counts[part]++] = rows.position(row);
        }
        for (int part = 0; part < COUNT; part++) {
            buffers[part].accept(batch.select(SelectionVector.borrow(positions[part], counts[part])));
        }
    }

    /** Moves everything to disk, to leave the memory to whatever reads it back. */
    public void spill() {
        for (BatchBuffer buffer : buffers) {
            buffer.spill();
        }
    }

    public boolean isSpilled() {
        return Arrays.stream(buffers).anyMatch(BatchBuffer::isSpilled);
    }

    @Override
    public void finish() {
        for (BatchBuffer buffer : buffers) {
            buffer.finish();
        }
    }
}
