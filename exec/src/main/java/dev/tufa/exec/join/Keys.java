package dev.tufa.exec.join;

import com.google.common.math.LongMath;
import com.google.common.primitives.Booleans;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.plan.JoinKey;
import java.util.Arrays;
import java.util.List;

/** What is known of one key column of a join's right input. */
record Keys(long min, long max, boolean hasNull, boolean fitsWords) {
    static final long MAX_BITS = 1 << 30;

    /** A bitmap of up to a megabyte is cheap whatever it holds. */
    private static final long FREE_BITS = 1 << 23;

    private static final long BITS_PER_ROW = 64;

    private static final Keys NO_ROWS = new Keys(Long.MAX_VALUE, Long.MIN_VALUE, false, false);

    /** Measures values, of which there is at least one. */
    static Keys of(Vector values) {
        boolean fitsWords = values.type().kind().isExactWord() && values.highs() == null;
        if (fitsWords) {
            values.measureRange();
        }
        return new Keys(values.min(), values.max(), hasNull(values), fitsWords);
    }

    /** Measures a column that several workers have staged. */
    static Keys of(List<Vector> shares, Tasks tasks) {
        if (shares.size() == 1) {
            return of(shares.get(0));
        }
        Keys[] measured = new Keys[shares.size()];
        tasks.run(measured.length, share -> measured[share] = of(shares.get(share)));
        return Arrays.stream(measured).reduce(Keys::plus).orElse(NO_ROWS);
    }

    /** Writes -1 for each row that cannot match, because of a NULL. */
    static void dropNulls(Vector[] values, List<JoinKey> keys, int[] out) {
        for (int key = 0; key < values.length; key++) {
            boolean[] nulls = keys.get(key).nullsMatch() ? null : values[key].nulls();
            for (int row = 0; nulls != null && row < values[key].count(); row++) {
                out[row] = nulls[row] ? -1 : out[row];
            }
        }
    }

    /** Returns what is known of these rows and some others together. Neither may be empty. */
    Keys plus(Keys other) {
        return new Keys(
                Math.min(min, other.min),
                Math.max(max, other.max),
                hasNull || other.hasNull,
                fitsWords && other.fitsWords);
    }

    static boolean hasNull(Vector values) {
        boolean[] nulls = values.nulls();
        return nulls != null
                && Booleans.asList(nulls).subList(0, values.count()).contains(true);
    }

    /** Returns how many words the range holds, or the largest long if that is more. */
    long span() {
        return fitsWords ? LongMath.saturatedAdd(LongMath.saturatedSubtract(max, min), 1) : Long.MAX_VALUE;
    }

    /** Whether a bitmap of {@code span} bits is a fair price for this many rows. */
    static boolean suitsBitmap(long span, long rowCount, long memoryLimitBytes) {
        long free = Math.min(FREE_BITS, memoryLimitBytes / 16);
        return span <= Math.min(MAX_BITS, Math.max(free, BITS_PER_ROW * rowCount));
    }
}
