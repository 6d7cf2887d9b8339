package dev.tufa.exec.aggregate;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.LazyColumn;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds runs of rows with the same keys, as the lines of one order or the matches of one row have, so that only the first
 * of each looks for its group. Plain text is not read: it is the same if a join took it from the same place. So a run
 * may be cut short, which costs only time. Where runs are few, it tries less and less often.
 */
final class Repeats {
    private static final int LONGEST_REST_BATCHES = 256;

    private final Vector scratch = new Vector();

    /** At first 1 for each row that starts a run, and then the number of each row's run. */
    private int[] runs = {};

    private int[] positions = {};
    private int restingBatches = 1;
    private int nextRestBatches = 1;

    /** Returns the first row of each run, borrowed, or null if that would not pay. */
    @Nullable
    MaterializedBatch firstRows(MaterializedBatch batch, List<Integer> keys) {
        if (restingBatches > 0 || batch.isEmpty()) {
            restingBatches = Math.max(0, restingBatches - 1);
            return null;
        }
        int count = markStarts(batch, keys) ? numberRuns(batch.rowCount()) : batch.rowCount();
        if (2 * count > batch.rowCount()) {
            nextRestBatches = Math.min(LONGEST_REST_BATCHES, 4 * nextRestBatches);
            restingBatches = nextRestBatches;
            return null;
        }
        nextRestBatches = 1;
        batch.selection().toPositions(positions, count, positions);
        return batch.select(SelectionVector.borrow(positions, count));
    }

    /** Replaces the groups of the {@link #firstRows} with those of all the rows. */
    void spread(int[] groups, int rowCount) {
        int[] ofRows = runs;
        for (int row = rowCount - 1; row >= 0; row--) {
            groups[row] = groups[ofRows[row]];
        }
    }

    /** Returns false if the runs of some key cannot be told cheaply. */
    private boolean markStarts(MaterializedBatch batch, List<Integer> keys) {
        runs = Ints.ensureCapacity(runs, batch.rowCount(), 0);
        positions = Ints.ensureCapacity(positions, batch.rowCount(), 0);
        Arrays.fill(runs, 0, batch.rowCount(), 0);
        runs[0] = 1;
        for (int key : keys) {
            Column column = batch.column(key);
            SelectionVector rows = batch.selection();
            while (column instanceof LazyColumn lazy && lazy.isPlain()) {
                rows = lazy.inSource(rows);
                column = lazy.source();
            }
            if (!(hasWords(column) ? markValues(column.read(rows, scratch)) : markPositions(rows))) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasWords(Column column) {
        return !column.type().kind().isBytes()
                || column instanceof NarrowColumn
                || (column instanceof Vector values && values.dictionary() != null);
    }

    private boolean markValues(Vector values) {
        if (values.type().kind().isBytes() && values.dictionary() == null) {
            return false; // A file's coded text has no codes where it is all NULL.
        }
        int[] marks = runs;
        long[] words = values.words();
        for (int row = 1, count = values.count(); row < count; row++) {
            long difference = words[row] ^ words[row - 1];
            marks[row] |= (int) ((difference | -difference) >>> 63);
        }
        boolean[] nulls = values.nulls();
        for (int row = 1; nulls != null && row < values.count(); row++) {
            marks[row] |= nulls[row] ^ nulls[row - 1] ? 1 : 0;
        }
        return values.highs() == null;
    }

    private boolean markPositions(SelectionVector rows) {
        int[] marks = runs;
        int[] list = rows.positions();
        for (int row = 1; list != null && row < rows.count(); row++) {
            marks[row] |= -(list[row] ^ list[row - 1]) >>> 31;
        }
        return list != null;
    }

    /** Lists the first rows, and returns how many there are. */
    private int numberRuns(int rowCount) {
        int[] marks = runs;
        int[] firsts = positions;
        int count = 0;
        for (int row = 0; row < rowCount; row++) {
            firsts[count] = row;
            count += marks[row];
            marks[row] = count - 1;
        }
        return count;
    }
}
