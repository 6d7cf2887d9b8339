package dev.tufa.exec.join;

import com.google.common.math.LongMath;
import com.google.common.primitives.Booleans;
import dev.tufa.exec.column.Vector;
import java.util.List;

/** What is known of one key column of a join's right input. */
record Keys(long min, long max, boolean hasNull, boolean fitsWords) {
    /** A bitmap of up to a megabyte is cheap whatever it holds. */
    private static final long FREE_BITS = 1 << 23;

    private static final long BITS_PER_ROW = 64;
    private static final long MAX_BITS = 1 << 30;

    /** Measures a column that several workers have staged. */
    static Keys of(List<Vector> parts) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        boolean hasNull = false;
        boolean fitsWords = true;
        for (Vector part : parts) {
            hasNull |= hasNull(part);
            fitsWords &= part.type().kind().isExactWord() && part.highs() == null;
            if (fitsWords) {
                part.measureRange();
                min = Math.min(min, part.min());
                max = Math.max(max, part.max());
            }
        }
        return new Keys(min, max, hasNull, fitsWords && min <= max);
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
