package dev.tufa.adapter.arrow;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Schema;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rows of one record batch that are still to be read. Not thread-safe. */
public final class RowRange {
    private static final long BATCH_BYTES = Math.min(4 << 20, Allowance.MAX_BYTES);

    private final ArrayReader[] arrays;
    private final Allowance allowance;
    private final Schema schema;
    private long position;
    private long end;
    private long rowsBefore;

    /** How many rows are thought to fit {@link #BATCH_BYTES}. */
    private int fittingRows = Integer.MAX_VALUE;

    RowRange(ArrayReader[] arrays, Allowance allowance, long rowCount) {
        this.arrays = arrays;
        this.allowance = allowance;
        this.schema =
                Schema.unnamed(Arrays.stream(arrays).map(array -> array.type).toList());
        this.end = rowCount;
    }

    /**
     * Keeps only the rows from {@code from} up to {@code to}.
     *
     * @param earlierRows the rows of the source's earlier batches, for the row numbers in errors
     */
    public RowRange limit(long from, long to, long earlierRows) {
        position = from;
        end = Math.min(end, to);
        rowsBefore = earlierRows;
        return this;
    }

    /** As {@link #lend}, but copies the rows through a backend. */
    public @Nullable MaterializedBatch next(int maxRows, Backend backend) {
        MaterializedBatch batch = lend(maxRows);
        return batch == null ? null : batch.copy(schema, backend);
    }

    /** Returns up to {@code maxRows} more rows, fewer if they are large, valid until the next call; null at the end. */
    public @Nullable MaterializedBatch lend(int maxRows) {
        while (position < end) {
            int count = (int) Math.min(Math.min(maxRows, fittingRows), end - position);
            allowance.reset(count == 1 ? Allowance.MAX_BYTES : BATCH_BYTES);
            try {
                Column[] columns = new Column[arrays.length];
                Arrays.setAll(columns, i -> read(arrays[i], count));
                position += count;
                if (allowance.usedBytes() < BATCH_BYTES / 4) {
                    fittingRows = Ints.saturatedCast(2L * fittingRows);
                }
                return MaterializedBatch.borrowing(schema, columns, count);
            } catch (Allowance.Exceeded e) {
                if (count == 1) {
                    throw Allowance.tooLarge("row " + (rowsBefore + position + 1));
                }
                fittingRows = count / 2;
            }
        }
        return null;
    }

    private Vector read(ArrayReader array, int count) {
        try {
            return array.read(position, count, null);
        } catch (TufaException e) {
            throw locate(array, count, e);
        }
    }

    /** Reads the rows again one by one, which spares every reader from knowing which row an item belongs to. */
    private TufaException locate(ArrayReader array, int count, TufaException failure) {
        String column = "column \"" + array.field.name() + "\": ";
        for (long row = position; row < position + count; row++) {
            try {
                allowance.reset(BATCH_BYTES);
                array.read(row, 1, null);
            } catch (TufaException e) {
                return new TufaException(e.state(), "row " + (rowsBefore + row + 1) + ", " + column + e.getMessage());
            } catch (Allowance.Exceeded e) {
                break;
            }
        }
        return new TufaException(failure.state(), column + failure.getMessage());
    }
}
