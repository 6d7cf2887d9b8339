package dev.tufa.exec.column;

import dev.tufa.exec.type.Type;

/**
 * Estimates distinct counts by Lang's ICON method. A value's hash draws a coupon: one of 4,096 columns, and a level
 * that is half as likely as the one before it. The number of distinct coupons grows only with the logarithm of the
 * number of values, and gives that number with a standard error of about 1%.
 */
public final class Coupons {
    private static final int COLUMN_BITS = 12;
    private static final int COLUMNS = 1 << COLUMN_BITS;
    private static final int LEVELS = 32;
    /** Up to here, less than half a value is expected to have drawn another's coupon. */
    private static final int FEW = 100;

    private Coupons() {}

    /** Writes each value's coupon as an INTEGER, and NULL for NULL. */
    public static void draw(Vector values, Vector out) {
        long[] words = out.resetWords(Type.INTEGER, values.count());
        Hashes.ofRows(new Vector[] {values}, values.count(), words);
        for (int i = 0; i < values.count(); i++) {
            long level = Math.min(LEVELS - 1, Long.numberOfLeadingZeros(words[i]));
            words[i] = (level << COLUMN_BITS) | (words[i] & (COLUMNS - 1));
        }
        out.setRange(0, (long) LEVELS * COLUMNS - 1);
        out.addNulls(values);
    }

    /** Returns the number of values that are expected to draw this many distinct coupons. */
    public static long estimate(long coupons) {
        double values = (double) coupons;
        // The expectation is concave, so Newton's method approaches from below.
        for (double step = coupons > FEW ? values : 0; step > 1e-4 * values; values += step) {
            double expected = 0;
            double slope = 0;
            for (int level = 0; level < LEVELS; level++) {
                double chance = Math.scalb(1.0, -Math.min(level + 1, LEVELS - 1));
                double drawn = -Math.expm1(-values * chance / COLUMNS);
                expected += COLUMNS * drawn;
                slope += chance * (1 - drawn);
            }
            step = ((double) coupons - expected) / slope;
        }
        return Math.round(values);
    }
}
