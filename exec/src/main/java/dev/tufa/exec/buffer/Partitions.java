package dev.tufa.exec.buffer;

import com.google.common.collect.Iterators;
import com.google.common.primitives.Ints;
import dev.tufa.exec.column.CountingSort;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Slicer;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One worker's rows, divided among buffers by the hash of their keys, so that equal keys can be handled together and a
 * part at a time. A part that is still too large is divided again at the next level, by other bits of the hash.
 *
 * <p>Rows wait in order of arrival until there are enough to give each part a frame. A single batch would give each only
 * a few rows, and visiting a part costs as much as copying dozens.
 */
public final class Partitions implements Sink {
    private static final int FEWEST = 16;
    private static final int MOST = 256;
    private static final int BITS = Integer.numberOfTrailingZeros(MOST);

    /** Hash tables use the lower half of the hash, which leaves this many levels in the upper. */
    public static final int LEVELS = 32 / BITS;

    /** The input for which one division should do, leaving parts that take little of a worker's share of the budget. */
    private static final long EXPECTED_BYTES = 16L << 30;

    /** The smallest frames for all parts take at most this part of a worker's share. */
    private static final int SHARES_OF_BUDGET = 16;

    /** Waiting rows take this part of it, if the memory is there. A few large frames cost much less than many small. */
    private static final int SHARES_FOR_WAITING = 6;

    /** An array that doubles may come to twice this. */
    private static final long MOST_WAITING_BYTES = Math.min(8 << 20, HeapSizes.MAX_SAFE_ARRAY_BYTES / 2);

    private final Context context;
    private final List<Integer> keys;
    private final BitSet distinctNulls;
    private final int shift;
    private final BatchBuffer[] buffers;
    private final ChunkStage stage;
    private final StagedRows waiting;
    private final Reservation waitingMemory;
    private final long mostWaitingBytes;
    private final long chunkBytes;
    private final Vector[] keyScratch;
    private final long[] hashes;

    /** The part of each waiting row. */
    private int[] parts = {};

    private int[] order = {};
    private long dealt;
    private boolean spilled;

    /** Makes empty partitions, in which NULL equals NULL. */
    public Partitions(Context context, Schema schema, List<Integer> keys, int level) {
        this(context, schema, schema.size(), keys, new BitSet(), level);
    }

    /**
     * Makes empty partitions. Without keys there is just one. Rows with a NULL that equals nothing need not meet any
     * other, and are dealt out evenly, so that they never pile up.
     *
     * @param widest the most columns that any input of the operator has, all of which must be divided alike
     * @param distinctNulls the keys, by their place in the list, whose NULL equals nothing
     */
    public Partitions(Context context, Schema schema, int widest, List<Integer> keys, BitSet distinctNulls, int level) {
        this.context = context;
        this.keys = keys;
        this.distinctNulls = distinctNulls;
        this.shift = 64 - BITS * (level + 1);
        this.keyScratch = Vector.array(keys.size());
        this.hashes = new long[context.batchRows()];
        this.stage = BatchBuffer.newStage(context, schema);
        this.buffers = new BatchBuffer[keys.isEmpty() ? 1 : count(context, widest, level)];
        Arrays.setAll(buffers, part -> new BatchBuffer(context, schema, stage));
        this.waiting = new StagedRows(schema, Workspace.NONE);
        this.waitingMemory = context.reserve();
        this.chunkBytes = BatchBuffer.chunkBytes(context, schema);
        long affordable = Math.min(MOST_WAITING_BYTES, context.workerShareBytes() / SHARES_FOR_WAITING);
        long least = buffers.length * BatchBuffer.minChunkBytes(schema.size());
        this.mostWaitingBytes = Math.max(least, Math.min(affordable, buffers.length * chunkBytes));
    }

    /** A small budget needs many parts, if it has room for their buffers. Few cost less to fill. */
    private static int count(Context context, int columns, int level) {
        long share = context.workerShareBytes();
        long affordable = share / SHARES_OF_BUDGET / BatchBuffer.minChunkBytes(columns);
        long count = Math.min(level == 0 ? MOST : FEWEST, Math.min(EXPECTED_BYTES / share, affordable));
        return (int) Math.max(FEWEST, Long.highestOneBit(count));
    }

    /**
     * Whether it pays to divide rows that take this many bytes. A small part takes less than the buffers that would
     * divide it again, and while tables fill the budget it would be divided down to single rows.
     */
    public static boolean isWorthDividing(Context context, int level, long bytes) {
        return level == 0 || BatchBuffer.isWorthSpilling(context, bytes);
    }

    /** Returns the number of parts, which is the same for all of an operator's workers and inputs. */
    public int count() {
        return buffers.length;
    }

    /** Returns all of several workers' rows, as morsels. */
    public static List<Split> splits(List<Partitions> workers) {
        return workers.stream()
                .flatMap(worker -> Arrays.stream(worker.buffers))
                .flatMap(buffer -> buffer.splits().stream())
                .toList();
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

    /** Returns about how many bytes the values of one part have when they are read. */
    public static long valueBytes(List<Partitions> workers, int part) {
        return workers.stream()
                .mapToLong(worker -> worker.buffers[part].valueBytes())
                .sum();
    }

    /**
     * Returns one part of several workers' rows as a single morsel, whose batches need not be the backend's. Each stays
     * valid until it is closed or the part is released.
     */
    public static Split lend(List<Partitions> workers, int part) {
        return Split.of(rowCount(workers, part), () -> {
            Iterator<MaterializedBatch> batches =
                    Iterators.concat(Iterators.transform(workers.iterator(), worker -> worker.buffers[part].lend()));
            return new BatchReader() {
                @Override
                public @Nullable MaterializedBatch next() {
                    return batches.hasNext() ? batches.next() : null;
                }

                @Override
                public boolean lendsColumns() {
                    return true;
                }
            };
        });
    }

    public static void release(List<Partitions> workers, int part) {
        workers.forEach(worker -> worker.buffers[part].close());
    }

    /** Takes a batch of any size. */
    @Override
    public void accept(MaterializedBatch batch) {
        int step = Slicer.rowsThatFit(Slicer.stringBytesInRow(batch), hashes.length);
        for (int from = 0; from < batch.rowCount(); from += step) {
            int length = Math.min(step, batch.rowCount() - from);
            add(batch.select(batch.selection().slice(from, length)));
        }
    }

    private void add(MaterializedBatch batch) {
        int first = waiting.rowCount();
        long bytesBefore = waiting.usedBytes();
        waiting.append(batch);
        assignParts(SelectionVector.range(first, batch.rowCount()));
        long bytes = waiting.usedBytes();
        // Another batch like this one should fit too, and not make the arrays double.
        boolean full = 2 * bytes - bytesBefore > mostWaitingBytes
                || waiting.rowCount() >= buffers.length * context.splitRows();
        // Large arrays are reserved before they double. Where memory is short, smaller frames will do.
        boolean large = waitingSize() > mostWaitingBytes / 2;
        boolean refused = large && !waitingMemory.tryResize(Math.max(waitingSize(), 2 * bytes));
        if (full || refused) {
            deal();
            if (refused || waiting.memorySize() > 3 * mostWaitingBytes) {
                releaseWaiting();
            }
        }
        if (full || refused || !large) {
            waitingMemory.resize(waitingSize());
        }
    }

    private long waitingSize() {
        return waiting.memorySize() + (long) Integer.BYTES * (parts.length + order.length);
    }

    private void releaseWaiting() {
        waiting.release();
        Arrays.setAll(keyScratch, key -> new Vector());
        parts = new int[0];
        order = new int[0];
    }

    private void assignParts(SelectionVector rows) {
        Vector[] values = new Vector[keyScratch.length];
        Arrays.setAll(values, key -> waiting.column(keys.get(key)).read(rows, keyScratch[key]));
        hash(values, rows.count());
        parts = Ints.ensureCapacity(parts, waiting.rowCount(), waiting.rowCount() / 2);
        for (int row = 0, first = rows.offset(), mask = buffers.length - 1; row < rows.count(); row++) {
            parts[first + row] = (int) (hashes[row] >>> shift) & mask;
        }
    }

    /** Moves the waiting rows to their buffers. */
    private void deal() {
        int count = waiting.rowCount();
        if (count == 0) {
            return;
        }
        order = Ints.ensureCapacity(order, count, 0);
        int[] starts = CountingSort.order(parts, count, buffers.length, order);
        int step =
                (int) Math.max(1, Math.min(context.splitRows(), chunkBytes * count / Math.max(1, waiting.usedBytes())));
        MaterializedBatch rows = waiting.batch();
        for (int part = 0, from = 0; part < buffers.length; part++) {
            for (int to; from < starts[part + 1]; from = to) {
                to = Math.min(starts[part + 1], from + step);
                buffers[part].acceptWhole(
                        rows.select(SelectionVector.borrow(Arrays.copyOfRange(order, from, to), to - from)));
            }
        }
        stage.reserve();
        waiting.clear();
        // All will have to go, and the memory serves the collector better meanwhile.
        if (!spilled && isSpilled()) {
            spill();
        }
    }

    private void hash(Vector[] values, int count) {
        Hashes.ofRows(values, count, hashes);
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
        spilled = true;
        for (BatchBuffer buffer : buffers) {
            buffer.spill();
        }
    }

    public boolean isSpilled() {
        return Arrays.stream(buffers).anyMatch(BatchBuffer::isSpilled);
    }

    @Override
    public void finish() {
        deal();
        releaseWaiting();
        waitingMemory.close();
        stage.release();
        for (BatchBuffer buffer : buffers) {
            buffer.finish();
        }
    }
}
