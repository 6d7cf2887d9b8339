package dev.tufa.exec.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** Prints floating-point numbers with the fewest digits that read back as the same value. */
final class FloatText {
    static final int REAL_DIGITS = 6;
    static final int DOUBLE_DIGITS = 15;

    private FloatText() {}

    static String of(double value, boolean real) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        } else if (value == 0) {
            return 1 / value < 0 ? "-0" : "0";
        } else if (value < 0) {
            return "-" + of(-value, real);
        }
        int safeDigits = real ? REAL_DIGITS : DOUBLE_DIGITS;
        BigDecimal digits = shortest(value, real, safeDigits);
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= -4 && exponent < safeDigits) {
            return digits.toPlainString();
        }
        return digits.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    /** As in PostgreSQL, digits that lie just half way to a neighbouring value do not count as reading back. */
    private static BigDecimal shortest(double magnitude, boolean real, int safeDigits) {
        boolean normal = magnitude >= (real ? Float.MIN_NORMAL : Double.MIN_NORMAL);
        if (normal && magnitude < (real ? 0x1p24 : 0x1p53)) {
            String printed = real ? Float.toString((float) magnitude) : Double.toString(magnitude);
            BigDecimal digits = new BigDecimal(printed).stripTrailingZeros();
            if (digits.precision() <= safeDigits) {
                return digits; // with more, Java 17 may have printed a needless one
            }
        }
        BigDecimal exact = new BigDecimal(magnitude);
        double below = real ? Math.nextDown((float) magnitude) : Math.nextDown(magnitude);
        BigDecimal gapBelow = new BigDecimal(magnitude - below);
        BigDecimal gapAbove = new BigDecimal(real ? Math.ulp((float) magnitude) : Math.ulp(magnitude));
        for (int digits = normal ? safeDigits : 1; ; digits++) {
            // At a power of two the gap above is the wider, so the digits above may do when the nearest do not.
            for (RoundingMode mode : List.of(RoundingMode.HALF_EVEN, RoundingMode.UP)) {
                BigDecimal rounded = exact.round(new MathContext(digits, mode));
                BigDecimal error = rounded.subtract(exact);
                if (error.add(error).abs().compareTo(error.signum() < 0 ? gapBelow : gapAbove) < 0) {
                    return rounded.stripTrailingZeros();
                }
            }
        }
    }
}
