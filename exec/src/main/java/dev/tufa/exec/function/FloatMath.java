package dev.tufa.exec.function;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueFormatter;

/** Floating-point functions of single values. ArithmeticException means overflow or underflow. */
final class FloatMath {
    private FloatMath() {}

    /** Rounds a result to its type, where it may be infinite only if an operand is. */
    static double checked(double result, double x, double y, boolean real) {
        double rounded = real ? (float) result : result;
        if (Math.abs(rounded) == Double.POSITIVE_INFINITY && Double.isFinite(x) && Double.isFinite(y)) {
            throw new ArithmeticException();
        }
        return rounded;
    }

    /** As {@link #checked}, for a result that may be zero only if an operand is zero or infinite. */
    static double checkedProduct(double result, double x, double y, boolean real) {
        double rounded = checked(result, x, y, real);
        if (rounded == 0 && x != 0 && y != 0 && Double.isFinite(x) && Double.isFinite(y)) {
            throw new ArithmeticException();
        }
        return rounded;
    }

    static double divisor(double dividend, double divisor) {
        if (divisor == 0 && !Double.isNaN(dividend)) {
            throw ExactMath.divisionByZero();
        }
        return divisor;
    }

    static long toInteger(double x) {
        double rounded = Math.rint(x);
        if (!(rounded >= -0x1p63 && rounded < 0x1p63)) {
            throw new ArithmeticException();
        }
        return (long) rounded;
    }

    /** Rounds to so many places: to the nearest with halves away from zero, or else towards zero. */
    static double round(double x, long places, boolean nearest, boolean real) {
        double factor = Math.pow(10, Math.abs((double) places));
        double scaled = Math.abs(places < 0 ? x / factor : x * factor);
        if (!(scaled < 0x1p52)) {
            return x; // it has no digits that far right
        }
        double whole = Math.floor(scaled);
        whole += nearest && scaled - whole >= 0.5 ? 1 : 0;
        double magnitude = places < 0 && whole != 0 ? whole * factor : whole / factor;
        return checked(Math.copySign(magnitude, x), x, 1, real);
    }

    static double sqrt(double x) {
        if (x < 0) {
            throw invalid(SqlState.INVALID_POWER_ARGUMENT, "cannot take square root of a negative number", x);
        }
        return Math.sqrt(x);
    }

    static double power(double x, double y) {
        if (x == 1 || (x == -1 && Double.isInfinite(y))) {
            return 1; // Java gives NaN for some of these
        } else if (x == 0 && y < 0) {
            throw invalid(SqlState.INVALID_POWER_ARGUMENT, "zero raised to a negative power is undefined", y);
        } else if (x < 0 && Math.floor(y) < y) {
            throw invalid(
                    SqlState.INVALID_POWER_ARGUMENT,
                    "a negative number raised to a non-integer power yields a complex result",
                    x);
        }
        return checkedProduct(Math.pow(x, y), x, y, false);
    }

    /** Checks the operand of a logarithm. */
    static double positive(double x) {
        if (x <= 0) {
            String problem = "cannot take logarithm of " + (x == 0 ? "zero" : "a negative number");
            throw invalid(SqlState.INVALID_LOGARITHM_ARGUMENT, problem, x);
        }
        return x;
    }

    private static TufaException invalid(SqlState state, String problem, double value) {
        String text = ValueFormatter.toText(Type.DOUBLE, 0, Double.doubleToRawLongBits(value));
        return new TufaException(state, problem + " (" + text + "); rule such rows out with WHERE or CASE");
    }
}
