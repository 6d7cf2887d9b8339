package dev.tufa.exec.pipeline;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.type.Schema;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a source's batch into slices, and runs the filters at the head of a pipeline on them. Where few rows pass, it
 * gathers those of several slices into one batch. Later operators then run less often, and their reads of scattered rows
 * miss the cache side by side.
 */
final class Sifter {
    private static final int LONGEST_SLICE_BATCHES = 4;

    private static final MaterializedBatch NO_ROWS = MaterializedBatch.borrowing(Schema.of(), new Column[0], 0);

    private final Stages filters;
    private final boolean hasFilters;
    private final IntConsumer progress;
    private MaterializedBatch source = NO_ROWS;
    private boolean gathers;
    private int batchRows;
    private int sliceBatches = 1;
    private int sourceRow;
    /** The rows that have passed from the last slice. */
    private int passed = Integer.MAX_VALUE;

    /** The rows tested since the last output, and before it. */
    private long testedSince;

    private long testedBefore;

    private int[] held = {};
    private int heldCount;
    private int lentCount;

    /** {@code progress} is told the length of each slice. */
    Sifter(Context context, List<Operator> filters, IntConsumer progress) {
        this.filters = new Stages(context, filters, this::nextSlice);
        this.hasFilters = !filters.isEmpty();
        this.progress = progress;
    }

    /** Starts to give batches of at most so many rows. Gathering needs columns that can be read in any order. */
    void open(MaterializedBatch rows, int mostRows, boolean mayGather) {
        source = rows;
        batchRows = mostRows;
        gathers = mayGather && hasFilters && rows.rowCount() > mostRows;
        sourceRow = 0;
        heldCount = 0;
        lentCount = 0;
        filters.reset();
    }

    /** Lets go of the source. */
    void close() {
        open(NO_ROWS, 1, false);
    }

    /** Returns the next borrowed batch, or null after the last. */
    @Nullable
    MaterializedBatch next() {
        if (!gathers) {
            return filters.next();
        }
        heldCount -= lentCount;
        System.arraycopy(held, lentCount, held, 0, heldCount);
        lentCount = 0;
        while (!isEnough(heldCount)) {
            MaterializedBatch batch = filters.next();
            if (batch == null) {
                break;
            }
            passed += batch.rowCount();
            if (heldCount == 0 && isEnough(batch.rowCount()) && batch.rowCount() <= batchRows) {
                return give(batch);
            }
            hold(batch.selection());
        }
        lentCount = Math.min(heldCount, batchRows);
        return lentCount == 0 ? null : give(source.select(SelectionVector.borrow(held, lentCount)));
    }

    /** A reader may want only the first rows, so none waits for more work than has been done before it. */
    private boolean isEnough(int rows) {
        return rows > batchRows / 2 || (rows > 0 && testedSince > testedBefore);
    }

    private MaterializedBatch give(MaterializedBatch batch) {
        testedBefore += testedSince;
        testedSince = 0;
        return batch;
    }

    private void hold(SelectionVector rows) {
        held = Ints.ensureCapacity(held, heldCount + rows.count(), heldCount + rows.count());
        rows.copyTo(held, heldCount);
        heldCount += rows.count();
    }

    private @Nullable MaterializedBatch nextSlice() {
        int length = source.rowCount() - sourceRow;
        if (length == 0) {
            return null;
        }
        length = Math.min(length, gathers ? sliceRows() : batchRows);
        sourceRow += length;
        testedSince += length;
        progress.accept(length);
        return source.select(source.selection().slice(sourceRow - length, length));
    }

    /** Slices grow for as long as what passes of them fits a batch. */
    private int sliceRows() {
        if (passed > batchRows) {
            sliceBatches = Math.max(1, sliceBatches / 2);
        } else if (passed < batchRows / 3) {
            sliceBatches = Math.min(LONGEST_SLICE_BATCHES, 2 * sliceBatches);
        }
        passed = 0;
        return sliceBatches * batchRows;
    }
}
