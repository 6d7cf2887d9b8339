package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Kind;

/**
 * Exact facts about a run of one column's values, from which those of a longer run follow.
 *
 * @param bounded whether {@code min} and {@code max} hold: the words of an exact type, or {@link Doubles#sortable}
 *     words of a floating one. Without any value, {@code min} is above {@code max}
 * @param sorted whether the values are exact words without NULLs that never fall
 */
record Summary(long rows, long nulls, boolean bounded, long min, long max, boolean sorted, long textBytes) {
    static final Summary EMPTY = new Summary(0, 0, true, Long.MAX_VALUE, Long.MIN_VALUE, true, 0);

    static Summary of(Vector values) {
        Kind kind = values.type().kind();
        int nulls = nullCount(values);
        if (kind.isBytes() || values.highs() != null) {
            return new Summary(values.count(), nulls, false, 0, 0, false, textBytes(values));
        }
        long[] words = values.words();
        boolean[] flags = values.nulls();
        boolean floating = kind.isFloating();
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        boolean sorted = nulls == 0 && !floating;
        for (int row = 0; row < values.count(); row++) {
            if (flags == null || !flags[row]) {
                long word = floating ? Doubles.sortable(words[row]) : words[row];
                sorted &= word >= max;
                min = Math.min(min, word);
                max = Math.max(max, word);
            }
        }
        return new Summary(values.count(), nulls, true, min, max, sorted, 0);
    }

    static int nullCount(Vector values) {
        boolean[] flags = values.nulls();
        int nulls = 0;
        for (int row = 0; flags != null && row < values.count(); row++) {
            nulls += flags[row] ? 1 : 0;
        }
        return nulls;
    }

    /** Returns the length of all the strings that are not NULL, or 0 for any other type. */
    static long textBytes(Vector values) {
        if (!values.type().kind().isBytes()) {
            return 0;
        }
        int[] starts = values.starts();
        int[] ends = values.ends();
        boolean[] flags = values.nulls();
        long bytes = 0;
        for (int row = 0; row < values.count(); row++) {
            bytes += flags != null && flags[row] ? 0 : ends[row] - starts[row];
        }
        return bytes;
    }

    /** Returns about what the values take as a vector of words and plain text. */
    long expandedBytes() {
        return Long.BYTES * rows + textBytes;
    }

    Summary followedBy(Summary next) {
        if (rows == 0 || next.rows == 0) {
            return rows == 0 ? next : this;
        }
        return new Summary(
                rows + next.rows,
                nulls + next.nulls,
                bounded && next.bounded,
                Math.min(min, next.min),
                Math.max(max, next.max),
                sorted && next.sorted && max <= next.min,
                textBytes + next.textBytes);
    }

    boolean mayContain(ColumnRange range) {
        return !bounded || (range.orNull() && nulls > 0) || (nulls < rows && min <= range.high() && max >= range.low());
    }

    ColumnStatistics toStatistics(Kind kind, long estimatedDistinct) {
        long values = rows - nulls;
        boolean hasRange = bounded && values > 0;
        double possible = values;
        if (hasRange && kind.isExactWord() && max - min >= 0) {
            possible = Math.min(possible, max - min + 1.0);
        }
        return new ColumnStatistics(
                (long) Math.min(possible, (double) estimatedDistinct),
                nulls,
                hasRange ? cell(kind, min) : null,
                hasRange ? cell(kind, max) : null,
                sorted && kind.isExactWord(),
                values == 0 ? 0 : (double) textBytes / values);
    }

    private static Object cell(Kind kind, long bound) {
        if (kind.isFloating()) {
            return Double.longBitsToDouble(Doubles.fromSortable(bound));
        }
        return bound;
    }
}
