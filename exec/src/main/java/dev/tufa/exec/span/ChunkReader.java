package dev.tufa.exec.span;

import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads sorted rows a chunk of whole partitions at a time. Each column that is used goes into one vector for as long as
 * memory is granted; after that all columns go to disk.
 */
public final class ChunkReader implements AutoCloseable {
    /** Rows are numbered by ints, with room to look a portion past the last. */
    private static final int MAX_ROWS = 2_000_000_000;

    private final Context context;
    private final Reservation reservation;
    private final BatchReader sorted;
    private final Schema schema;
    private final List<Integer> partitionKeys;
    private final int[] usedColumns;
    private final boolean passesOn;
    private final Vector[] columns;
    /** The partition keys of the chunk's last row. */
    private final Vector[] lastKeys;

    private final Vector scratch = new Vector();
    /** The rows in memory as the backend built them, if they are passed on. */
    private final Deque<MaterializedBatch> batches = new ArrayDeque<>();

    private final Set<Object> countedBuffers = Sets.newIdentityHashSet();
    private final List<SpilledColumn> spilled = new ArrayList<>();
    private boolean isSpilled;
    private long batchBytes;
    private int rowCount;
    private int rowsPassedOn;
    /** Borrowed rows that were read with the last chunk and belong to the next. */
    private @Nullable MaterializedBatch leftOver;

    /**
     * Takes over the reader.
     *
     * @param used the columns of {@link #rows} that will be read, among them the partition keys
     * @param passesOn whether {@link #nextBatch} will be called; if not, all columns must be used
     */
    public ChunkReader(
            Context context,
            BatchReader sorted,
            List<Type> types,
            List<Integer> partitionKeys,
            Set<Integer> used,
            boolean passesOn) {
        this.context = context;
        this.reservation = context.reserve();
        this.sorted = sorted;
        this.schema = Schema.unnamed(types);
        this.partitionKeys = partitionKeys;
        this.usedColumns = Ints.toArray(used);
        this.passesOn = passesOn;
        this.columns = Vector.array(types.size());
        this.lastKeys = Vector.array(types.size());
    }

    /** Returns the chunk, whose columns are vectors unless it {@link #isSpilled}. */
    public MaterializedBatch rows() {
        return MaterializedBatch.borrowing(schema, isSpilled ? spilled.toArray(new Column[0]) : columns, rowCount);
    }

    public boolean isSpilled() {
        return isSpilled;
    }

    /** Reads up to the last end of a partition in the first batch that has one, and returns whether there were rows. */
    public boolean next() {
        rowCount = 0;
        rowsPassedOn = 0;
        isSpilled = false;
        spilled.forEach(SpilledColumn::discard);
        spilled.clear();
        dropBatches();
        for (int column : usedColumns) {
            columns[column].clear(schema.type(column));
        }
        if (leftOver != null) {
            keep(leftOver);
            leftOver = null;
        }
        for (MaterializedBatch batch = sorted.next(); batch != null; batch = sorted.next()) {
            context.checkCancelled();
            int start = startOfLastPartition(batch);
            if (start < 0) {
                keep(batch);
                continue;
            }
            if (start > 0) {
                keep(batch.select(batch.selection().slice(0, start)));
            }
            leftOver = batch.select(batch.selection().slice(start, batch.rowCount() - start));
            break;
        }
        spilled.forEach(SpilledColumn::finish);
        return rowCount > 0;
    }

    /** Returns the row at which the batch's last partition starts, or -1 if no partition ends before it. */
    private int startOfLastPartition(MaterializedBatch batch) {
        int start = -1;
        for (int column : partitionKeys) {
            Vector keys = batch.read(column, scratch);
            int last = keys.count() - 1;
            // The earlier keys are equal from the start so far, so this one is sorted there.
            int row = Math.max(0, start);
            for (int high = last; row < high; ) {
                int middle = (row + high) >>> 1;
                if (Spans.same(keys, middle, keys, last)) {
                    high = middle;
                } else {
                    row = middle + 1;
                }
            }
            if (row > 0 || (rowCount > 0 && !Spans.same(lastKeys[column], 0, keys, last))) {
                start = Math.max(start, row);
            }
        }
        return start;
    }

    private void keep(MaterializedBatch batch) {
        if (batch.rowCount() > MAX_ROWS - rowCount) {
            throw new TufaException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "a window partition, or a group of a holistic aggregate, has over " + MAX_ROWS
                            + " rows; divide it by more keys");
        }
        if (!isSpilled && !makeRoom(batch)) {
            startSpilling();
        }
        if (isSpilled) {
            write(batch);
        } else {
            hold(batch);
        }
        rowCount += batch.rowCount();
        MaterializedBatch lastRow = batch.select(batch.selection().slice(batch.rowCount() - 1, 1));
        for (int column : partitionKeys) {
            lastKeys[column].clear(schema.type(column));
            lastKeys[column].append(lastRow.read(column, scratch));
        }
    }

    private boolean makeRoom(MaterializedBatch batch) {
        long bytes = batchBytes + (passesOn ? batch.memorySize() : 0);
        for (int column : usedColumns) {
            long growth = growth(columns[column], batch.read(column, scratch));
            if (growth > HeapSizes.MAX_SAFE_ARRAY_BYTES) {
                return false;
            }
            bytes += columns[column].memorySize() + growth;
        }
        return Allowance.tryWhole(context, reservation, bytes);
    }

    /** Returns the size of the arrays that an append will allocate, while the old ones are still there. */
    private static long growth(Vector target, Vector added) {
        long rows = (long) target.count() + added.count();
        boolean coded =
                added.dictionary() != null && (target.count() == 0 || target.dictionary() == added.dictionary());
        if (coded || !target.type().kind().isBytes()) {
            return rows > target.words().length ? 2 * target.memorySize() + (long) Long.BYTES * added.count() : 0;
        } else if (target.dictionary() != null) {
            // The codes so far are about to be spelt out, into an array that doubles as it fills.
            return 3 * (textBytes(target) + textBytes(added));
        }
        long needed = textBytes(added) + (target.count() == 0 ? 0 : target.ends()[target.count() - 1]);
        return (needed > target.bytes().length ? 2 * needed : 0)
                + (rows > target.starts().length ? 4 * Integer.BYTES * rows : 0);
    }

    private static long textBytes(Vector texts) {
        return TextSizes.of(texts).mean() * texts.count();
    }

    private void hold(MaterializedBatch batch) {
        if (passesOn) {
            batches.add(context.materialize(batch));
            batchBytes += batches.getLast().memorySize(countedBuffers);
        }
        long bytes = batchBytes;
        for (int column : usedColumns) {
            columns[column].append(batch.read(column, scratch));
            bytes += columns[column].memorySize();
        }
        reservation.resize(bytes);
    }

    /** Moves the chunk to disk. None of it may have been passed on yet. */
    void spill() {
        if (!isSpilled) {
            startSpilling();
            spilled.forEach(SpilledColumn::finish);
        }
    }

    private void startSpilling() {
        long bytes = Allowance.leastBytes(context) / 4;
        schema.types().forEach(type -> spilled.add(new SpilledColumn(context, type, bytes / schema.size())));
        if (passesOn) {
            batches.forEach(this::write);
        } else {
            write(rows());
        }
        isSpilled = true;
        dropBatches();
        Arrays.setAll(columns, column -> new Vector());
        reservation.resize(bytes);
    }

    private void write(MaterializedBatch batch) {
        for (int column = 0; column < spilled.size(); column++) {
            spilled.get(column).append(batch.read(column, scratch));
        }
    }

    /** Returns the chunk's next rows as the backend built them, or null after the last. The caller closes them. */
    public @Nullable MaterializedBatch nextBatch() {
        if (!isSpilled || rowsPassedOn == rowCount) {
            return batches.poll();
        }
        MaterializedBatch rows = rows();
        List<Integer> all = IntStream.range(0, schema.size()).boxed().toList();
        int count = Math.min(Allowance.stepRows(context, rows, all), rowCount - rowsPassedOn);
        rowsPassedOn += count;
        return context.materialize(rows.select(SelectionVector.range(rowsPassedOn - count, count)));
    }

    private void dropBatches() {
        batches.forEach(MaterializedBatch::close);
        batches.clear();
        countedBuffers.clear();
        batchBytes = 0;
    }

    @Override
    public void close() {
        dropBatches();
        sorted.close();
        reservation.close();
    }
}
