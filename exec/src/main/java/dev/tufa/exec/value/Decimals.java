package dev.tufa.exec.value;

import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;

/** Powers of ten, and the parts of 128-bit arithmetic that decimals need. */
public final class Decimals {
    private static final long[] POWER_LOWS = new long[Type.MAX_PRECISION + 1];
    private static final long[] POWER_HIGHS = new long[Type.MAX_PRECISION + 1];

    static {
        POWER_LOWS[0] = 1;
        for (int i = 1; i < POWER_LOWS.length; i++) {
            POWER_HIGHS[i] = productHigh(POWER_HIGHS[i - 1], POWER_LOWS[i - 1], 0, 10);
            POWER_LOWS[i] = POWER_LOWS[i - 1] * 10;
        }
    }

    private Decimals() {}

    /** Returns the low word of a power of ten, which is all of it up to an exponent of 18. */
    public static long powerOfTen(int exponent) {
        return POWER_LOWS[exponent];
    }

    /** Returns the high word of a product that wraps at 128 bits. Its low word is {@code leftLow * rightLow}. */
    public static long productHigh(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        long unsignedHigh =
                Math.multiplyHigh(leftLow, rightLow) + ((leftLow >> 63) & rightLow) + ((rightLow >> 63) & leftLow);
        return unsignedHigh + leftHigh * rightLow + leftLow * rightHigh;
    }

    /** Returns the high word of a value's negation. Its low word is {@code -low}. */
    public static long negatedHigh(long high, long low) {
        return low == 0 ? -high : ~high;
    }

    /** Whether a 128-bit value has at most {@code precision} digits. */
    public static boolean fits(long high, long low, int precision) {
        long magnitudeHigh = high < 0 ? negatedHigh(high, low) : high;
        long magnitudeLow = high < 0 ? -low : low;
        return magnitudeHigh >= 0
                && Int128.compare(magnitudeHigh, magnitudeLow, POWER_HIGHS[precision], POWER_LOWS[precision]) < 0;
    }

    public static BigDecimal toBigDecimal(long high, long low, int scale) {
        return new BigDecimal(Int128.toBigInteger(high, low), scale);
    }
}
