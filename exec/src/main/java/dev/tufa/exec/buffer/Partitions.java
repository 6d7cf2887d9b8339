package dev.tufa.exec.buffer;

import com.google.common.collect.Iterators;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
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
 */
public final class Partitions implements Sink {
    private static final int FEWEST = 16;
    private static final int MOST = 256;
    private static final int BITS = Integer.numberOfTrailingZeros(MOST);

    /** Hash tables use the lower half of the hash, which leaves this many levels in the upper. */
    public static final int LEVELS = 32 / BITS;

    /** The input for which one division should do, leaving parts that take little of a worker's share of the budget. */
    private static final long EXPECTED_BYTES = 16L << 30;

    /** One worker's chunks in the making take this part of its share. */
    private static final int SHARES_OF_BUDGET = 16;

    /** A single batch would give more parts than this too few rows to be worth a visit. */
    private static final int PARTS_PER_BATCH = 64;

    private final List<Integer> keys;
    private final BitSet distinctNulls;
    private final int shift;
    private final BatchBuffer[] buffers;
    private final Vector[] scratch;
    private final long[] hashes;
    private final int[][] positions;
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
        this.keys = keys;
        this.distinctNulls = distinctNulls;
        this.shift = 64 - BITS * (level + 1);
        this.scratch = Vector.array(schema.size());
        int count = keys.isEmpty() ? 1 : count(context, widest, level);
        this.hashes =
                new long[Math.max(1, count / PARTS_PER_BATCH) * context.tuning().batchRows()];
        this.positions = new int[count][1 + hashes.length / count];
        this.buffers = new BatchBuffer[count];
        long chunkBytes = BatchBuffer.chunkBytes(context, SHARES_OF_BUDGET * Math.max(count, FEWEST));
        Arrays.setAll(buffers, part -> new BatchBuffer(context, schema, chunkBytes));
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
        for (int from = 0; from < batch.rowCount(); from += hashes.length) {
            int length = Math.min(hashes.length, batch.rowCount() - from);
            scatter(batch.select(batch.selection().slice(from, length)));
        }
    }

    private void scatter(MaterializedBatch batch) {
        // Each column is decoded once, and not once for each part.
        Vector[] columns = new Vector[scratch.length];
        Arrays.setAll(columns, column -> batch.read(column, scratch[column]));
        MaterializedBatch whole = MaterializedBatch.borrowing(batch.schema(), columns, batch.rowCount());
        hash(keys.stream().map(key -> columns[key]).toArray(Vector[]::new), batch.rowCount());
        int[] counts = new int[buffers.length];
        for (int row = 0; row < batch.rowCount(); row++) {
            int part = (int) (hashes[row] >>> shift) & (counts.length - 1);
            if (counts[part] == positions[part].length) {
                positions[part] = Arrays.copyOf(positions[part], 2 * counts[part]);
            }
            positions[part][counts[part]++] = row;
        }
        for (int part = 0; part < counts.length; part++) {
            buffers[part].accept(whole.select(SelectionVector.borrow(positions[part], counts[part])));
        }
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
        for (BatchBuffer buffer : buffers) {
            buffer.finish();
        }
    }
}
