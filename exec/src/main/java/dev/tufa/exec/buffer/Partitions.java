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
import java.util.BitSet;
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

    private static final int MIN_DIVIDED_CHUNKS = 4;

    private final List<Integer> keys;
    private final BitSet distinctNulls;
    private final int shift;
    private final BatchBuffer[] buffers = new BatchBuffer[COUNT];
    private final Vector[] scratch;
    private final long[] hashes;
    private final int[][] positions;
    private long dealt;

    /** Makes empty partitions, in which NULL equals NULL. */
    public Partitions(Context context, Schema schema, List<Integer> keys, int level) {
        this(context, schema, keys, new BitSet(), level);
    }

    /**
     * Makes empty partitions. Rows that need not meet any other are dealt out evenly, so that they never pile up: all
     * rows if there are no keys, and otherwise those with a NULL that equals nothing.
     *
     * @param distinctNulls the keys, by their place in the list, whose NULL equals nothing
     */
    public Partitions(Context context, Schema schema, List<Integer> keys, BitSet distinctNulls, int level) {
        this.keys = keys;
        this.distinctNulls = distinctNulls;
        this.shift = 64 - BITS * (level + 1);
        this.scratch = Vector.array(keys.size());
        this.hashes = new long[context.tuning().batchRows()];
        this.positions = new int[COUNT][hashes.length];
        Arrays.setAll(buffers, part -> new BatchBuffer(context, schema));
    }

    /**
     * Whether it pays to divide rows that take this many bytes. A small part takes less than the buffers that would
     * divide it again, and while tables fill the budget it would be divided down to single rows.
     */
    public static boolean isWorthDividing(Context context, int level, long bytes) {
        return level == 0 || bytes > MIN_DIVIDED_CHUNKS * BatchBuffer.chunkBytes(context);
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
        hash(Vector.readAll(batch, keys, scratch), rows.count());
        int[] counts = new int[COUNT];
        for (int row = 0; row < rows.count(); row++) {
            int part = (int) (hashes[row] >>> shift) & (COUNT - 1);
            positions[part][counts[part]++] = rows.position(row);
        }
        for (int part = 0; part < COUNT; part++) {
            buffers[part].accept(batch.select(SelectionVector.borrow(positions[part], counts[part])));
        }
    }

    private void hash(Vector[] values, int count) {
        Hashes.ofRows(values, count, hashes);
        for (int row = 0; values.length == 0 && row < count; row++) {
            hashes[row] = dealt++ << shift;
        }
        for (int key = 0; key < values.length; key++) {
            boolean[] nulls = distinctNulls.get(key) ? values[key].nulls() : null;
            for (int row = 0; nulls != null && row < count; row++) {
                if (nulls[row]) {
                    hashes[row] = Hashes.mix(dealt++);
                }
            }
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
