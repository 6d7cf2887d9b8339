package dev.tufa.exec.join;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Operator;
import org.jspecify.annotations.Nullable;

/**
 * Finds a left batch's pairs in a sorted table. Left rows with one key lie together and are sought as one, and the
 * table's filters run on the rows that are found, before these are paired.
 */
final class SoughtPairs implements PairSource {
    private final JoinShape shape;
    private final int batchRows;
    private final Seeker seeker;
    private final Operator filter;
    private final Vector scratch = new Vector();
    private final long[] keys;
    /** The first left row of each key, and then the number of rows. */
    private final int[] firstRows;

    private final int[] probeRows;
    private final int[] buildRows;
    private boolean keysRepeat;
    private int lastPairedKey;

    /** The table's rows that have passed its filters. Those from {@link #at} on are yet to be paired. */
    private @Nullable MaterializedBatch passed;

    private int at;

    SoughtPairs(Context context, JoinShape shape, SortedSplits table, Seeker seeker) {
        this.batchRows = context.batchRows();
        this.shape = shape;
        this.seeker = seeker;
        this.filter = table.scan().newFilter(context);
        this.keys = new long[batchRows + 1];
        this.firstRows = new int[batchRows + 1];
        this.probeRows = new int[batchRows + 2];
        this.buildRows = new int[batchRows + 2];
    }

    @Override
    public Vector[] start(MaterializedBatch batch) {
        Vector key = batch.read(shape.keys().get(0).left(), scratch);
        int keyCount = listKeys(key.words(), batch.rowCount(), keys, firstRows);
        keysRepeat = keyCount < batch.rowCount();
        lastPairedKey = -1;
        passed = null;
        seeker.start(keys, keyCount);
        return new Vector[] {key};
    }

    private static int listKeys(long[] words, int rowCount, long[] keys, int[] firstRows) {
        int count = 0;
        long previous = ~words[0];
        for (int row = 0; row < rowCount; row++) {
            long change = words[row] ^ previous;
            previous = words[row];
            keys[count] = previous;
            firstRows[count] = row;
            count += (int) ((change | -change) >>> 63);
        }
        firstRows[count] = rowCount;
        return count;
    }

    @Override
    public boolean hasMore() {
        if (passed != null && at < passed.rowCount()) {
            return true;
        }
        at = 0;
        passed = passed == null ? null : filter.resume();
        while (passed == null) {
            MaterializedBatch found = seeker.next();
            if (found == null) {
                return false;
            }
            passed = filter.push(found);
        }
        return true;
    }

    @Override
    public int nextInOrder() {
        SelectionVector rows = requireNonNull(passed).selection();
        return keysRepeat ? pairWithRuns(rows, seeker.keyAt()) : pairWithRows(rows, seeker.keyAt());
    }

    @Override
    public int nextForUnsettled(boolean[] settled) {
        return nextInOrder();
    }

    private int pairWithRows(SelectionVector rows, int[] keyAt) {
        int count = Math.min(batchRows, rows.count() - at);
        System.arraycopy(requireNonNull(rows.positions()), at, buildRows, 0, count);
        for (int i = 0; i < count; i++) {
            probeRows[i] = keyAt[buildRows[i]];
        }
        at += count;
        return count;
    }

    /**
     * The left rows of a key are within one batch, so all the pairs of one right row fit. Two are written whether or not
     * there are so many, since a branch on that would be mispredicted.
     */
    private int pairWithRuns(SelectionVector rows, int[] keyAt) {
        int[] positions = requireNonNull(rows.positions());
        int[] lefts = probeRows;
        int[] rights = buildRows;
        boolean once = shape.needsOnePair();
        int count = 0;
        int next = at;
        for (int end = rows.count(); next < end; next++) {
            int position = positions[next];
            int key = keyAt[position];
            int row = firstRows[key];
            int length = once && key == lastPairedKey ? 0 : firstRows[key + 1] - row;
            if (count + length > batchRows) {
                break;
            }
            lefts[count] = row;
            lefts[count + 1] = row + 1;
            rights[count] = position;
            rights[count + 1] = position;
            for (int i = 2; i < length; i++) {
                lefts[count + i] = row + i;
                rights[count + i] = position;
            }
            count += length;
            lastPairedKey = key;
        }
        at = next;
        return count;
    }

    @Override
    public boolean isOneToOne() {
        return false;
    }

    @Override
    public int[] probeRows() {
        return probeRows;
    }

    @Override
    public int[] buildRows() {
        return buildRows;
    }

    @Override
    public Column buildColumn(int index) {
        return requireNonNull(passed).column(shape.buildColumns().get(index));
    }
}
