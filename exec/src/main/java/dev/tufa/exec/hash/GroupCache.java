package dev.tufa.exec.hash;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Workspace;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds groups by indexing an array, where keys are codes or integers in small ranges. It only remembers what the
 * {@link KeyTable} holds, so it can start afresh whenever a batch brings another dictionary or a wider range. For as
 * long as it knows every group, a miss is a new group, and nothing is hashed at all.
 */
public final class GroupCache {
    private static final long MIN_CELLS = 1 << 12;
    /** The array may have this many cells for each row seen, so that few rows never pay for a wide range. */
    private static final long CELLS_PER_ROW = 16;

    private static final int RECALL_ROWS = 1024;

    private final long maxCells;
    private final KeyTable table;
    private final Workspace workspace;
    private final Axis[] axes;
    private final Vector[] missedKeys;
    /** A group's number plus one, or zero where it is not known. */
    private int[] cells = {};

    private int[] indexes = {};
    private int[] missedRows = {};
    private int[] missedGroups = {};
    private boolean complete;
    private long rowsSeen;
    private long cellsAllocated;

    /** The values of one key that the array covers. NULL, if covered, comes after the highest. */
    private record Axis(@Nullable Dictionary dictionary, long min, long max, boolean nullable) {
        static final Axis EMPTY = new Axis(null, 0, -1, false);

        boolean covers(Vector key) {
            return dictionary == key.dictionary()
                    && min <= key.min()
                    && key.max() <= max
                    && (nullable || key.nulls() == null);
        }

        Axis widen(Vector key) {
            boolean nulls = nullable || key.nulls() != null;
            return max < min || dictionary != key.dictionary()
                    ? new Axis(key.dictionary(), key.min(), key.max(), nulls)
                    : new Axis(dictionary, lower(key.min()), raise(key.max()), nulls);
        }

        /** A range that has grown once will likely grow again, so it gets some slack. */
        private long lower(long word) {
            return word < min ? LongMath.saturatedSubtract(word, length() / 8) : min;
        }

        private long raise(long word) {
            return word > max ? LongMath.saturatedAdd(word, length() / 8) : max;
        }

        long length() {
            return LongMath.saturatedAdd(LongMath.saturatedSubtract(max, min), nullable ? 2 : 1);
        }
    }

    public GroupCache(KeyTable table, int keyCount, long maxCells, Workspace workspace) {
        this.workspace = workspace;
        this.table = table;
        this.maxCells = maxCells;
        this.axes = new Axis[keyCount];
        this.missedKeys = Vector.array(keyCount);
        Arrays.fill(axes, Axis.EMPTY);
    }

    /** Writes each row's group to {@code groups}, adding new ones to the table. */
    public void insert(Vector[] keys, int count, int[] groups) {
        rowsSeen += count;
        if (!cover(keys)) {
            complete = false;
            table.insert(keys, count, groups);
            return;
        }
        locate(keys, count);
        if (lookUp(cells, indexes, count, groups) < 0) {
            int missed = listMissed(groups, count, missedRows);
            if (complete) {
                appendMissed(keys, missed, groups);
            } else {
                insertMissed(keys, missed, groups);
            }
        }
    }

    /** Whether the array knows every group, which makes adding to the table very cheap. */
    public boolean isComplete() {
        return complete;
    }

    private void locate(Vector[] keys, int count) {
        if (indexes.length < count) {
            indexes = new int[2 * count];
            missedRows = new int[2 * count];
            missedGroups = new int[2 * count];
        }
        Arrays.fill(indexes, 0, count, 0);
        for (int i = 0; i < keys.length; i++) {
            addAxis(axes[i], keys[i], count);
        }
    }

    private boolean cover(Vector[] keys) {
        boolean covered = true;
        for (int i = 0; i < keys.length; i++) {
            Vector key = keys[i];
            if (key.dictionary() == null && (!key.type().kind().isExactWord() || key.highs() != null)) {
                return false;
            }
            if (key.min() == Long.MIN_VALUE && key.max() == Long.MAX_VALUE) {
                key.measureRange();
            }
            covered &= axes[i].covers(key);
        }
        return covered || rebuild(keys);
    }

    private boolean rebuild(Vector[] keys) {
        Axis[] wider = new Axis[axes.length];
        long length = 1;
        for (int i = 0; i < keys.length; i++) {
            Vector known = table.key(i);
            boolean alike = table.size() > 0 && known.dictionary() == keys[i].dictionary();
            wider[i] = (alike ? axes[i].widen(known) : axes[i]).widen(keys[i]);
            length = LongMath.saturatedMultiply(length, wider[i].length());
        }
        if (length > maxCells || cellsAllocated + length > MIN_CELLS + CELLS_PER_ROW * rowsSeen) {
            return false;
        }
        System.arraycopy(wider, 0, axes, 0, axes.length);
        cells = workspace.ints((int) length);
        cellsAllocated += length;
        complete = recallGroups();
        return true;
    }

    /** Enters the table's groups in the array, or returns false if it does not cover them. */
    private boolean recallGroups() {
        for (int i = 0; i < axes.length && table.size() > 0; i++) {
            if (!axes[i].covers(table.key(i))) {
                return false;
            }
        }
        for (int from = 0; from < table.size(); from += RECALL_ROWS) {
            SelectionVector range = SelectionVector.range(from, Math.min(RECALL_ROWS, table.size() - from));
            Vector[] keys = new Vector[axes.length];
            Arrays.setAll(keys, i -> table.key(i).read(range, missedKeys[i]));
            locate(keys, range.count());
            for (int i = 0; i < range.count(); i++) {
                cells[indexes[i]] = from + i + 1;
            }
        }
        return true;
    }

    private void addAxis(Axis axis, Vector key, int count) {
        int length = (int) axis.length();
        long[] words = key.words();
        boolean[] nulls = key.nulls();
        if (nulls == null) {
            addWords(indexes, length, words, (int) axis.min(), count);
            return;
        }
        for (int i = 0; i < count; i++) {
            indexes[i] = indexes[i] * length + (nulls[i] ? length - 1 : (int) (words[i] - axis.min()));
        }
    }

    private static void addWords(int[] indexes, int length, long[] words, int min, int count) {
        for (int i = 0; i < count; i++) {
            indexes[i] = indexes[i] * length + ((int) words[i] - min);
        }
    }

    /** Returns a negative number if any group is not known. */
    private static int lookUp(int[] cells, int[] indexes, int count, int[] groups) {
        int any = 0;
        for (int i = 0; i < count; i++) {
            int group = cells[indexes[i]] - 1;
            groups[i] = group;
            any |= group;
        }
        return any;
    }

    private static int listMissed(int[] groups, int count, int[] rows) {
        int missed = 0;
        for (int row = 0; row < count; row++) {
            rows[missed] = row;
            missed += groups[row] >>> 31;
        }
        return missed;
    }

    private void appendMissed(Vector[] keys, int missed, int[] groups) {
        int fresh = 0;
        for (int i = 0; i < missed; i++) {
            int row = missedRows[i];
            if (cells[indexes[row]] == 0) {
                missedRows[fresh++] = row;
                cells[indexes[row]] = table.size() + fresh;
            }
            groups[row] = cells[indexes[row]] - 1;
        }
        table.append(keys, SelectionVector.borrow(missedRows, fresh));
    }

    private void insertMissed(Vector[] keys, int missed, int[] groups) {
        SelectionVector rows = SelectionVector.borrow(missedRows, missed);
        Vector[] values = new Vector[keys.length];
        Arrays.setAll(values, i -> keys[i].read(rows, missedKeys[i]));
        table.insert(values, missed, missedGroups);
        for (int i = 0; i < missed; i++) {
            groups[missedRows[i]] = missedGroups[i];
            cells[indexes[missedRows[i]]] = missedGroups[i] + 1;
        }
    }

    public void clear() {
        Arrays.fill(cells, 0);
        complete = true;
    }

    public long memorySize() {
        return HeapSizes.ofArray(4L * cells.length);
    }
}
