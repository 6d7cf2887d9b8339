package dev.tufa.exec.value;

/**
 * Finds what {@link FloatText} prints for a number that needs no exponent, without big arithmetic. The number times a
 * power of ten is held exactly as the sum of two doubles. Cases that are too close to call are declined.
 */
final class ShortestDigits {
    private static final double SMALLEST = 1e-4;
    /** Every double is told from its neighbours by this many digits. */
    private static final int MOST_DIGITS = 17;
    /** Far more than the relative error of the one subtraction that is not exact. */
    private static final double MARGIN = 1e-9;

    private static final double[] POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21
    };

    /** The number is {@code digits} with {@code scale} of them after the point. */
    long digits;

    int scale;

    /** Returns whether it found the digits of a positive number. */
    boolean find(double magnitude, boolean real) {
        int safeDigits = real ? FloatText.REAL_DIGITS : FloatText.DOUBLE_DIGITS;
        if (!(magnitude >= SMALLEST && magnitude < POWERS[safeDigits])) {
            return false;
        }
        // 1233 / 4096 is about the logarithm of 2, so this is the scale that gives 17 digits, or one more.
        scale = MOST_DIGITS - 1 - ((Math.getExponent(magnitude) * 1233) >> 12);
        scale -= magnitude * POWERS[scale] >= POWERS[MOST_DIGITS] ? 1 : 0;
        double product = magnitude * POWERS[scale];
        double rest = Math.fma(magnitude, POWERS[scale], -product);
        double gap = (real ? Math.ulp((float) magnitude) : Math.ulp(magnitude)) * POWERS[scale];
        // Below a power of two the gap is half as wide.
        boolean lopsided = Double.doubleToRawLongBits(magnitude) << 12 == 0;
        for (long step = Decimals.powerOfTen(MOST_DIGITS - safeDigits); step > 0; step /= 10) {
            long below = ((long) product + (long) Math.floor(rest)) / step * step;
            double distance = (double) ((long) product - below) + rest;
            double error = Math.min(distance, (double) step - distance);
            if (error < gap / (lopsided ? 4 : 2) * (1 - MARGIN)) {
                digits = 2 * distance < (double) step ? below : below + step;
                dropZeros();
                return error < (double) step / 2 * (1 - MARGIN);
            } else if (lopsided || error < gap / 2 * (1 + MARGIN)) {
                return false;
            }
        }
        return false;
    }

    private void dropZeros() {
        while (scale >= 4 && digits % 10_000 == 0) {
            digits /= 10_000;
            scale -= 4;
        }
        while (scale > 0 && digits % 10 == 0) {
            digits /= 10;
            scale--;
        }
    }
}
