package dev.tufa.exec.function;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Decimals;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Integer and decimal functions of single values. ArithmeticException means that a word is too small. */
final class ExactMath {
    private ExactMath() {}

    static long divide(long dividend, long divisor) {
        if (divisor == 0) {
            throw divisionByZero();
        }
        return divisor == -1 ? Math.negateExact(dividend) : dividend / divisor;
    }

    static long modulo(long dividend, long divisor) {
        if (divisor == 0) {
            throw divisionByZero();
        }
        return dividend % divisor;
    }

    static BigDecimal modulo(BigDecimal dividend, BigDecimal divisor) {
        if (divisor.signum() == 0) {
            throw divisionByZero();
        }
        return dividend.remainder(divisor);
    }

    static long powerOfTen(long exponent) {
        if (exponent < 0 || exponent > Type.WORD_PRECISION) {
            throw new ArithmeticException();
        }
        return Decimals.powerOfTen((int) exponent);
    }

    /** Rounds an unscaled value to so many places, and returns it unscaled at {@code resultScale}. */
    static long round(long value, long scale, long places, long resultScale, RoundingMode mode) {
        long kept = Math.min(places, Math.min(scale, resultScale));
        long rounded = kept == scale ? value : divide(value, powerOfTen(scale - kept), mode);
        return Math.multiplyExact(rounded, powerOfTen(resultScale - kept));
    }

    /** Divides by a power of ten without a branch on the value, which would be mispredicted for half the rows. */
    private static long divide(long value, long power, RoundingMode mode) {
        long quotient = value / power;
        long rest = value - quotient * power;
        return quotient
                + switch (mode) {
                    case HALF_UP -> ((power - 1 - 2 * rest) >>> 63) - ((power - 1 + 2 * rest) >>> 63);
                    case FLOOR -> rest >> 63;
                    case CEILING -> -rest >>> 63;
                    case DOWN -> 0;
                    default -> throw new AssertionError(mode);
                };
    }

    static BigDecimal round(BigDecimal value, long places, RoundingMode mode) {
        return value.setScale((int) Math.max(-Type.MAX_PRECISION - 1, Math.min(places, value.scale())), mode);
    }

    static TufaException divisionByZero() {
        return new TufaException(
                SqlState.DIVISION_BY_ZERO, "division by zero; write NULLIF(divisor, 0) to get NULL instead");
    }
}
