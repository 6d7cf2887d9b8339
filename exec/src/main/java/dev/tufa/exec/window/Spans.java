package dev.tufa.exec.window;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.sort.RowOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list of ranges of a chunk's rows, each from its start up to its end. It is empty unless the end is greater. */
final class Spans {
    private final int[] starts;
    private final int[] ends;

    Spans(int[] starts, int[] ends) {
        this.starts = starts;
        this.ends = ends;
    }

    /** Returns, for each row, the neighbours that equal it in every key and share its span of {@code within}. */
    static Spans ofEqualRows(List<Vector> keys, int rowCount, @Nullable Spans within) {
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

    int count() {
        return starts.length;
    }

    int[] starts() {
        return starts;
    }

    int[] ends() {
        return ends;
    }

    /** Returns the spans without those that repeat the one before, and writes each span's new index. */
    Spans distinct(int[] indexes) {
        int last = 0;
        for (int i = 1; i < starts.length; i++) {
            last += starts[i] == starts[i - 1] && ends[i] == ends[i - 1] ? 0 : 1;
            indexes[i] = last;
        }
        Spans distinct = new Spans(new int[last + 1], new int[last + 1]);
        for (int i = 0; i < starts.length; i++) {
            distinct.starts[indexes[i]] = starts[i];
            distinct.ends[indexes[i]] = Math.max(starts[i], ends[i]);
        }
        return distinct;
    }
}
