package dev.tufa.exec.accumulator;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Vector;
import java.util.Arrays;

/** Lists either the NULLs of a vector or its values, whichever seem fewer. Only those rows then need work of their own. */
final class Minority {
    private static final int SAMPLE_ROWS = 16;

    private int[] rows = {};
    private int count;
    private boolean areNulls;

    /** Takes a vector that has NULL flags. */
    void find(Vector values) {
        boolean[] nulls = requireNonNull(values.nulls());
        int sampled = Math.min(SAMPLE_ROWS, values.count());
        rows = Ints.ensureCapacity(rows, values.count(), values.count() / 2);
        areNulls = 2 * list(nulls, sampled, 0, rows) <= sampled;
        count = list(nulls, values.count(), areNulls ? 0 : 1, rows);
    }

    private static int list(boolean[] nulls, int rowCount, int flip, int[] out) {
        int listed = 0;
        for (int row = 0; row < rowCount; row++) {
            out[listed] = row;
            listed += (nulls[row] ? 1 : 0) ^ flip;
        }
        return listed;
    }

    boolean areNulls() {
        return areNulls;
    }

    /** Adds the listed rows' words, times a sign, to the totals of their groups. */
    void add(long[] totals, int[] groups, long[] words, long sign) {
        int[] listed = rows;
        for (int i = 0, end = count; i < end; i++) {
            totals[groups[listed[i]]] += sign * words[listed[i]];
        }
    }

    /** Copies the vector's words, with 0 for each NULL. */
    void copyValues(long[] words, int rowCount, long[] out) {
        if (areNulls) {
            System.arraycopy(words, 0, out, 0, rowCount);
        } else {
            Arrays.fill(out, 0, rowCount, 0);
        }
        long kept = areNulls ? 0 : -1;
        int[] listed = rows;
        for (int i = 0, end = count; i < end; i++) {
            out[listed[i]] = words[listed[i]] & kept;
        }
    }
}
