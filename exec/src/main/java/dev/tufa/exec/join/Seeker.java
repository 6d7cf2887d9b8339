package dev.tufa.exec.join;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SearchableColumn;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ColumnRange;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One worker's search of a sorted table for the rows of some keys. It keeps the last split open, so it is quick where
 * the keys rise, and right in any case.
 */
final class Seeker implements AutoCloseable {
    /** So many positions of a run are listed whatever its length, since a branch on that would be mispredicted. */
    private static final int AT_ONCE = 8;

    /** Filters follow, so more rows than a batch are listed together. */
    private static final int BATCHES_LISTED = 4;

    private final Context context;
    private final SortedSplits table;
    private final int[] starts;
    private final int[] ends;
    private final int[] positions;
    private int[] keyAt = {};
    private long[] keys = {};
    private int keyCount;

    /** The keys from {@code listed} up to {@code found} have their runs in the open split. */
    private int listed;

    private int found;
    private boolean goesOnInNextSplit;
    private boolean hasSingleRows;
    private int split = -1;
    private @Nullable BatchReader reader;
    private @Nullable MaterializedBatch rows;

    Seeker(Context context, SortedSplits table) {
        this.context = context;
        this.table = table;
        this.starts = new int[context.batchRows()];
        this.ends = new int[context.batchRows()];
        this.positions = new int[BATCHES_LISTED * context.batchRows() + AT_ONCE];
    }

    /** Starts on at most a batch of keys, which it borrows. */
    void start(long[] newKeys, int count) {
        keys = newKeys;
        keyCount = count;
        listed = 0;
        found = 0;
        goesOnInNextSplit = false;
    }

    /** Returns more of the keys' rows, all from one split, or null after the last. */
    @Nullable
    MaterializedBatch next() {
        while (listed < found || findMore()) {
            int count = hasSingleRows ? listSingleRows() : listRuns();
            if (count > 0) {
                return requireNonNull(rows).select(SelectionVector.borrow(positions, count));
            }
        }
        return null;
    }

    /** Returns, for each position that {@link #next} last selected, the index of its key. */
    int[] keyAt() {
        return keyAt;
    }

    private boolean findMore() {
        for (int from = firstUnfinished(); from < keyCount; from = firstUnfinished()) {
            int next = goesOnInNextSplit ? split + 1 : table.firstReaching(keys[from]);
            ColumnRange range = next < table.size() ? table.ranges().get(next) : null;
            if (range == null || keys[from] < range.low()) {
                found = endOfRise(from, range == null ? Long.MAX_VALUE : range.low() - 1);
            } else {
                found = endOfRise(from, range.high());
                goesOnInNextSplit =
                        next + 1 < table.size() && table.ranges().get(next + 1).low() == keys[found - 1];
                if (findRuns(next, from)) {
                    return true;
                }
            }
        }
        listed = found;
        return false;
    }

    /** A key may have more rows in the next split, even if the one before has been ruled out. */
    private int firstUnfinished() {
        return goesOnInNextSplit ? found - 1 : found;
    }

    private int endOfRise(int from, long highest) {
        int end = from + 1;
        while (end < keyCount && keys[end] > keys[end - 1] && keys[end] <= highest) {
            end++;
        }
        return end;
    }

    /** Returns false if the split has been ruled out since the join began. */
    private boolean findRuns(int inSplit, int from) {
        if (inSplit != split) {
            open(inSplit);
        }
        if (rows == null) {
            return false;
        }
        ((SearchableColumn) rows.column(table.keyColumn())).findRuns(keys, from, found, starts, ends);
        int lengths = 0;
        for (int i = from; i < found; i++) {
            lengths |= ends[i] - starts[i];
        }
        hasSingleRows = lengths <= 1;
        listed = from;
        return true;
    }

    private void open(int newSplit) {
        close();
        split = newSplit;
        reader = table.scan().splits().get(split).open(context.backend());
        rows = reader.next();
        if (rows != null && keyAt.length < rows.positionCount() + AT_ONCE) {
            keyAt = context.workspace().unclearedInts(rows.positionCount() + AT_ONCE);
        }
    }

    private int listSingleRows() {
        int count = 0;
        for (int key = listed; key < found; key++) {
            positions[count] = starts[key];
            keyAt[starts[key]] = key;
            count += ends[key] - starts[key];
        }
        listed = found;
        return count;
    }

    /** What is written beyond the end of a run is overwritten by the next. */
    private int listRuns() {
        int[] out = positions;
        int[] owners = keyAt;
        int room = out.length - AT_ONCE;
        int count = 0;
        int key = listed;
        for (; key < found && count < room; key++) {
            int start = starts[key];
            int length = ends[key] - start;
            if (length > AT_ONCE) {
                length = Math.min(length, room - count);
                SelectionVector.range(start, length).copyTo(out, count);
                Arrays.fill(owners, start, start + length, key);
                starts[key] += length;
                key -= starts[key] < ends[key] ? 1 : 0;
            } else {
                for (int i = 0; i < AT_ONCE; i++) {
                    out[count + i] = start + i;
                    owners[start + i] = key;
                }
            }
            count += length;
        }
        listed = key;
        return count;
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
        }
        reader = null;
        rows = null;
        split = -1;
    }
}
