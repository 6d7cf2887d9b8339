package dev.tufa.exec.hash;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds groups by indexing an array, where keys are codes or integers in small ranges. It only remembers what the
 * {@link KeyTable} holds, so it can start afresh whenever a batch brings another dictionary or a wider range. For as
 * long as it knows every group, a miss is a new group, and nothing is hashed at all.
 *
 * <p>Where several keys would need too long an array, their index in it is hashed instead: one word in place of many.
 */
public final class GroupCache {
    private static final long MIN_CELLS = 1 << 12;
    /** The array may have this many cells for each row seen, so that few rows never pay for a wide range. */
    private static final long CELLS_PER_ROW = 16;

    private static final int RECALL_ROWS = 1024;
    private static final int FEWEST_PACKED_KEYS = 3;

    private final long maxCells;
    private final KeyTable table;
    private final Workspace workspace;
    private final Axis[] axes;
    private final Vector[] missedKeys;
    /** A group's number plus one, or zero where it is not known. */
    private int[] cells = {};

    /** Stands in for too long an array, and gives each index the number of its group. It serves only while complete. */
    private @Nullable KeyTable packed;

    private final Vector[] indexes = Vector.array(1);
    private int[] missedRows = {};
    private int[] missedGroups = {};
    private boolean complete;
    private boolean used;
    private long rowsSeen;
    private long cellsAllocated;
    private long groupsRepacked;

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
        if (maxCells == 0 || !cover(keys) || (packed != null && !complete)) {
            complete = false;
            table.insert(keys, count, groups);
        } else if (packed != null) {
            locate(keys, count);
            packed.insert(indexes, count, groups);
            table.append(keys, packed.freshRows());
        } else if (!findsAll(keys, count, groups)) {
            used = true;
            missedRows = Ints.ensureCapacity(missedRows, count, count);
            missedGroups = Ints.ensureCapacity(missedGroups, count, count);
            int missed = listMissed(groups, count, missedRows);
            if (complete) {
                appendMissed(keys, missed, groups);
            } else {
                insertMissed(keys, missed, groups);
            }
        }
    }

    /** Looks the rows up in the array. If any is missing, it leaves the indexes of all. */
    private boolean findsAll(Vector[] keys, int count, int[] groups) {
        Vector first = keys[0];
        Vector last = keys[keys.length - 1];
        if (keys.length > 2 || first.nulls() != null || last.nulls() != null) {
            return lookUp(cells, locate(keys, count), 0, count, groups) >= 0;
        }
        int length = (int) axes[keys.length - 1].length();
        int any = keys.length == 1
                ? lookUp(cells, first.words(), (int) axes[0].min(), count, groups)
                : lookUpPairs(
                        cells,
                        first.words(),
                        length,
                        last.words(),
                        (int) (axes[0].min() * length + axes[1].min()),
                        count,
                        groups);
        if (any < 0) {
            locate(keys, count);
        }
        return any >= 0;
    }

    /** Notes rows that went into the table without the cache. */
    public void skip(int count) {
        rowsSeen += count;
        complete = false;
    }

    /** Whether the array knows every group, which makes adding to the table very cheap. */
    public boolean isComplete() {
        return complete && packed == null;
    }

    private long[] locate(Vector[] keys, int count) {
        long[] places = indexes[0].resetWords(Type.BIGINT, count);
        Arrays.fill(places, 0, count, 0);
        for (int i = 0; i < keys.length; i++) {
            axes[i].locate(keys[i], count, places);
        }
        return places;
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
        if (length <= maxCells && cellsAllocated + length <= MIN_CELLS + CELLS_PER_ROW * rowsSeen) {
            emptyCells((int) length);
            cellsAllocated += length;
            packed = null;
        } else if (length > maxCells && length < Long.MAX_VALUE && mayRepack()) {
            packed = packed == null ? new KeyTable(List.of(Type.BIGINT), workspace) : packed;
            packed.clear();
            groupsRepacked += table.size();
        } else {
            return false;
        }
        System.arraycopy(wider, 0, axes, 0, axes.length);
        complete = recallGroups();
        return true;
    }

    private void emptyCells(int length) {
        if (cells.length < length) {
            cells = workspace.ints(length);
        } else {
            Arrays.fill(cells, 0, length, 0);
        }
    }

    private boolean mayRepack() {
        return axes.length >= FEWEST_PACKED_KEYS && groupsRepacked + table.size() <= rowsSeen;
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
            long[] places = locate(keys, range.count());
            if (packed != null) {
                packed.append(indexes, SelectionVector.all(range.count()));
                continue;
            }
            used = true;
            for (int i = 0; i < range.count(); i++) {
                cells[(int) places[i]] = from + i + 1;
            }
        }
        return true;
    }

    /** Returns a negative number if any group is not known. */
    private static int lookUp(int[] cells, long[] words, int min, int count, int[] groups) {
        int any = 0;
        for (int i = 0; i < count; i++) {
            int group = cells[(int) words[i] - min] - 1;
            groups[i] = group;
            any |= group;
        }
        return any;
    }

    private static int lookUpPairs(
            int[] cells, long[] firsts, int length, long[] seconds, int min, int count, int[] groups) {
        int any = 0;
        for (int i = 0; i < count; i++) {
            int group = cells[(int) firsts[i] * length + (int) seconds[i] - min] - 1;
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
        long[] places = indexes[0].words();
        int fresh = 0;
        for (int i = 0; i < missed; i++) {
            int row = missedRows[i];
            if (cells[(int) places[row]] == 0) {
                missedRows[fresh++] = row;
                cells[(int) places[row]] = table.size() + fresh;
            }
            groups[row] = cells[(int) places[row]] - 1;
        }
        table.append(keys, SelectionVector.borrow(missedRows, fresh));
    }

    private void insertMissed(Vector[] keys, int missed, int[] groups) {
        SelectionVector rows = SelectionVector.borrow(missedRows, missed);
        Vector[] values = new Vector[keys.length];
        Arrays.setAll(values, i -> keys[i].read(rows, missedKeys[i]));
        table.insert(values, missed, missedGroups);
        long[] places = indexes[0].words();
        for (int i = 0; i < missed; i++) {
            groups[missedRows[i]] = missedGroups[i];
            cells[(int) places[missedRows[i]]] = missedGroups[i] + 1;
        }
    }

    public void clear() {
        if (used) {
            Arrays.fill(cells, 0);
        }
        if (packed != null) {
            packed.clear();
        }
        used = false;
        complete = true;
    }

    public long memorySize() {
        return HeapSizes.ofArray(4L * cells.length) + (packed == null ? 0 : packed.memorySize());
    }
}
