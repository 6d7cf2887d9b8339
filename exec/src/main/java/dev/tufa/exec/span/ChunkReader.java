package dev.tufa.exec.span;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads sorted rows a chunk of whole partitions at a time, each column that is used into one vector. */
public final class ChunkReader implements AutoCloseable {
    private final Context context;
    private final Reservation reservation;
    private final BatchReader sorted;
    private final Schema schema;
    private final List<Integer> partitionKeys;
    private final int[] usedColumns;
    private final Vector[] columns;
    private final Vector scratch = new Vector();
    private int rowCount;
    /** Borrowed rows that were read with the last chunk and belong to the next. */
    private @Nullable MaterializedBatch leftOver;

    /** Takes over the reader. The used columns include the partition keys; the vectors of all others stay empty. */
    public ChunkReader(
            Context context, BatchReader sorted, List<Type> types, List<Integer> partitionKeys, Set<Integer> used) {
        this.context = context;
        this.reservation = context.reserve();
        this.sorted = sorted;
        this.schema = Schema.unnamed(types);
        this.partitionKeys = partitionKeys;
        this.usedColumns = Ints.toArray(used);
        this.columns = Vector.array(types.size());
    }

    public int rowCount() {
        return rowCount;
    }

    public Vector column(int index) {
        return columns[index];
    }

    MaterializedBatch batch() {
        return MaterializedBatch.borrowing(schema, columns, rowCount);
    }

    private long memorySize() {
        long bytes = 0;
        for (int column : usedColumns) {
            bytes += columns[column].memorySize();
        }
        return bytes;
    }

    /**
     * Reads up to the last end of a partition in the first batch that has one, and returns whether there were rows.
     *
     * @param observer is shown each borrowed batch once it has been added
     */
    public boolean next(Consumer<MaterializedBatch> observer) {
        rowCount = 0;
        for (int column : usedColumns) {
            columns[column].clear(schema.type(column));
        }
        if (leftOver != null) {
            keep(leftOver, observer);
            leftOver = null;
        }
        for (MaterializedBatch batch = sorted.next(); batch != null; batch = sorted.next()) {
            context.checkCancelled();
            int start = startOfLastPartition(batch);
            if (start < 0) {
                keep(batch, observer);
                continue;
            }
            if (start > 0) {
                keep(batch.select(batch.selection().slice(0, start)), observer);
            }
            leftOver = batch.select(batch.selection().slice(start, batch.rowCount() - start));
            break;
        }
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
            if (row > 0 || (rowCount > 0 && !Spans.same(columns[column], rowCount - 1, keys, last))) {
                start = Math.max(start, row);
            }
        }
        return start;
    }

    private void keep(MaterializedBatch batch, Consumer<MaterializedBatch> observer) {
        rowCount += batch.rowCount();
        for (int column : usedColumns) {
            Vector values = batch.read(column, scratch);
            reservation.growByArray(growth(columns[column], values));
            columns[column].append(values);
            reservation.resize(memorySize());
        }
        observer.accept(batch);
    }

    /** Returns the size of the arrays that an append will allocate, while the old ones are still there. */
    private static long growth(Vector target, Vector added) {
        long rows = (long) target.count() + added.count();
        boolean coded =
                added.dictionary() != null && (target.count() == 0 || target.dictionary() == added.dictionary());
        if (coded || !target.type().kind().isBytes()) {
            return rows > target.words().length ? 2 * target.memorySize() : 0;
        } else if (target.dictionary() != null) {
            // The codes so far are about to be spelt out, into an array that doubles as it fills.
            return 3 * (textBytes(target) + textBytes(added));
        }
        long needed = textBytes(added) + (target.count() == 0 ? 0 : target.ends()[target.count() - 1]);
        return (needed > target.bytes().length ? 2 * needed : 0)
                + (rows > target.starts().length ? 4 * Integer.BYTES * rows : 0);
    }

    private static long textBytes(Vector texts) {
        int[] starts = texts.starts();
        int[] ends = texts.ends();
        long bytes = 0;
        for (int row = 0; row < texts.count(); row++) {
            bytes += (long) ends[row] - starts[row];
        }
        return bytes;
    }

    @Override
    public void close() {
        sorted.close();
        reservation.close();
    }
}
