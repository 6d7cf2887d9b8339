package dev.tufa.exec.span;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.sort.SortedColumn;

/** The mean and the greatest length of a column's strings; 0 for a column of words. */
record TextSizes(long mean, long longest) {
    static final TextSizes NONE = new TextSizes(0, 0);

    /** Measures a vector or a spilled column. For a sorted one, whose long strings may lie together, it gives bounds. */
    static TextSizes of(Column column) {
        if (column instanceof SpilledColumn spilled) {
            return spilled.sizes();
        } else if (column instanceof SortedColumn sorted) {
            return new TextSizes(sorted.longestBytes(), sorted.longestBytes());
        } else if (!column.type().kind().isBytes() || column.count() == 0) {
            return NONE;
        }
        Vector texts = (Vector) column;
        Dictionary dictionary = texts.dictionary();
        if (dictionary != null) {
            return ofCodes(texts.words(), texts.count(), dictionary.offsets());
        }
        int[] starts = texts.starts();
        int[] ends = texts.ends();
        long total = 0;
        int longest = 0;
        for (int row = 0; row < texts.count(); row++) {
            total += ends[row] - starts[row];
            longest = Math.max(longest, ends[row] - starts[row]);
        }
        return new TextSizes((total + texts.count() - 1) / texts.count(), longest);
    }

    private static TextSizes ofCodes(long[] codes, int count, int[] offsets) {
        long total = 0;
        int longest = 0;
        for (int row = 0; row < count; row++) {
            int length = offsets[(int) codes[row] + 1] - offsets[(int) codes[row]];
            total += length;
            longest = Math.max(longest, length);
        }
        return new TextSizes((total + count - 1) / count, longest);
    }

    TextSizes max(TextSizes other) {
        return new TextSizes(Math.max(mean, other.mean), Math.max(longest, other.longest));
    }
}
