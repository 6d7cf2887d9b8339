package dev.tufa.exec.span;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.sort.RowOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list of ranges of a chunk's rows, each from its start up to its end. It is empty unless the end is greater. */
public final class Spans {
    private final int[] starts;
    private final int[] ends;

    public Spans(int[] starts, int[] ends) {
        this.starts = starts;
        this.ends = ends;
    }

    /** Returns, for each row, the neighbours that equal it in every key and share its span of {@code within}. */
    public static Spans ofEqualRows(List<Vector> keys, int rowCount, @Nullable Spans within) {
        int[] starts = within == null ? new int[rowCount] : within.starts.clone();
        for (Vector key : keys) {
            markChanges(key, starts);
        }
        for (int row = 1; row < rowCount; row++) {
            starts[row] = Math.max(starts[row], starts[row - 1]);
        }
        int[] ends = new int[rowCount];
        for (int row = rowCount - 1, end = rowCount; row >= 0; row--) {
            ends[row] = end;
            end = starts[row] == row ? row : end;
        }
        return new Spans(starts, ends);
    }

    /** Returns one span for each run of rows that are equal in every key. Without keys there is always one. */
    public static Spans ofRuns(List<Vector> keys, int rowCount) {
        int[] starts = new int[keys.isEmpty() ? 1 : rowCount];
        for (Vector key : keys) {
            markChanges(key, starts);
        }
        int count = 1;
        for (int row = 1; row < starts.length; row++) {
            int start = starts[row];
            starts[count] = start;
            count += -start >>> 31;
        }
        int[] ends = Arrays.copyOfRange(starts, 1, count + 1);
        ends[count - 1] = rowCount;
        return new Spans(Arrays.copyOf(starts, count), ends);
    }

    /** Makes each row that differs from the one before it its own start. */
    private static void markChanges(Vector key, int[] starts) {
        boolean wordsDecide = key.type().kind().isExactWord() || key.dictionary() != null;
        if (wordsDecide && key.nulls() == null && key.highs() == null) {
            long[] words = key.words();
            for (int row = 1; row < starts.length; row++) {
                starts[row] = words[row] == words[row - 1] ? starts[row] : row;
            }
            return;
        }
        for (int row = 1; row < starts.length; row++) {
            starts[row] = same(key, row, key, row - 1) ? starts[row] : row;
        }
    }

    /** Whether two values are equal, or both NULL. */
    static boolean same(Vector left, int leftRow, Vector right, int rightRow) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return left.isNull(leftRow) && right.isNull(rightRow);
        }
        return RowOrder.compareValues(left, leftRow, right, rightRow) == 0;
    }

    public int count() {
        return starts.length;
    }

    public int[] starts() {
        return starts;
    }

    public int[] ends() {
        return ends;
    }

    int size(int index) {
        return Math.max(0, ends[index] - starts[index]);
    }

    /** Writes 1 for each span that differs from the one before it. */
    void markNew(int[] marks) {
        for (int i = 1; i < starts.length; i++) {
            marks[i] |= starts[i] == starts[i - 1] && ends[i] == ends[i - 1] ? 0 : 1;
        }
    }

    /** Returns the spans at their new indexes, which ascend from 0 without gaps. */
    Spans moveTo(int[] indexes) {
        int count = indexes[indexes.length - 1] + 1;
        Spans moved = new Spans(new int[count], new int[count]);
        for (int i = 0; i < starts.length; i++) {
            moved.starts[indexes[i]] = starts[i];
            moved.ends[indexes[i]] = Math.max(starts[i], ends[i]);
        }
        return moved;
    }
}
