package dev.tufa.exec.span;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.sort.RowOrder;
import java.util.Arrays;

/** A list of ranges of a chunk's rows, each from its start up to its end. It is empty unless the end is greater. */
public final class Spans {
    private final int[] starts;
    private final int[] ends;

    public Spans(int[] starts, int[] ends) {
        this.starts = starts;
        this.ends = ends;
    }

    static Spans of(RangeSet<Integer> ranges) {
        return new Spans(
                ranges.asRanges().stream().mapToInt(Range::lowerEndpoint).toArray(),
                ranges.asRanges().stream().mapToInt(Range::upperEndpoint).toArray());
    }

    RangeSet<Integer> toRanges() {
        RangeSet<Integer> ranges = TreeRangeSet.create();
        for (int i = 0; i < starts.length; i++) {
            ranges.add(Range.closedOpen(starts[i], ends[i]));
        }
        return ranges;
    }

    /** Returns one span for each run of equal values, of which there is at least one. */
    static Spans ofRuns(Vector values) {
        int[] starts = new int[values.count()];
        markChanges(values, starts);
        int count = 1;
        for (int row = 1; row < starts.length; row++) {
            int start = starts[row];
            starts[count] = start;
            count += -start >>> 31;
        }
        int[] ends = Arrays.copyOfRange(starts, 1, count + 1);
        ends[count - 1] = values.count();
        return new Spans(Arrays.copyOf(starts, count), ends);
    }

    /** Makes each row that differs from the one before it its own start. */
    static void markChanges(Vector key, int[] starts) {
        if (wordsDecide(key) && key.nulls() == null && key.highs() == null) {
            long[] words = key.words();
            for (int row = 1; row < key.count(); row++) {
                starts[row] = words[row] == words[row - 1] ? starts[row] : row;
            }
            return;
        }
        for (int row = 1; row < key.count(); row++) {
            starts[row] = same(key, row, key, row - 1) ? starts[row] : row;
        }
    }

    static boolean wordsDecide(Vector key) {
        return key.type().kind().isExactWord() || key.dictionary() != null;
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

    long totalSize() {
        long total = 0;
        for (int i = 0; i < starts.length; i++) {
            total += size(i);
        }
        return total;
    }

    /** Returns how many of the spans hold a row, without a branch on which. */
    int holding(int row) {
        int count = 0;
        for (int i = 0; i < starts.length; i++) {
            count += (~(row - starts[i]) & (row - ends[i])) >>> 31;
        }
        return count;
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
