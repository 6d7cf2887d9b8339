package dev.tufa.exec.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Prints floating-point numbers with the fewest digits that read back as the same value. */
final class FloatText {
    private static final int REAL_DIGITS = 6;
    private static final int DOUBLE_DIGITS = 15;

    private FloatText() {}

    static String of(double value, boolean real) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        } else if (value == 0) {
            return 1 / value < 0 ? "-0" : "0";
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

    private static BigDecimal shortest(double value, boolean real, int safeDigits) {
        BigDecimal printed =
                new BigDecimal(real ? Float.toString((float) value) : Double.toString(value)).stripTrailingZeros();
        boolean normal = Math.abs(value) >= (real ? Float.MIN_NORMAL : Double.MIN_NORMAL);
        if (normal && printed.precision() <= safeDigits) {
            return printed;
        }
        // Before Java 19, toString sometimes gives more digits than it needs.
        BigDecimal exact = new BigDecimal(value);
        for (int digits = normal ? safeDigits : 1; ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if ((real ? Float.parseFloat(rounded.toString()) : Double.parseDouble(rounded.toString())) == value) {
                return rounded.stripTrailingZeros();
            }
        }
    }
}
