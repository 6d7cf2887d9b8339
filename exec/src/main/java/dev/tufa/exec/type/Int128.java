package dev.tufa.exec.type;

import java.math.BigInteger;

/** Signed 128-bit integers, held as a high and a low word. */
public final class Int128 {
    private static final BigInteger LOW_MASK = BigInteger.ONE.shiftLeft(64).subtract(BigInteger.ONE);

    private Int128() {}

    public static BigInteger toBigInteger(long high, long low) {
        BigInteger lowPart = BigInteger.valueOf(low);
        return fitsWord(high, low)
                ? lowPart
                : BigInteger.valueOf(high).shiftLeft(64).or(lowPart.and(LOW_MASK));
    }

    public static long high(BigInteger value) {
        return value.shiftRight(64).longValue();
    }

    public static boolean fitsWord(long high, long low) {
        return high == low >> 63;
    }

    /** Returns the carry, 0 or 1, out of the unsigned addition {@code sum = left + right}. */
    public static long carry(long left, long right, long sum) {
        return ((left & right) | ((left | right) & ~sum)) >>> 63;
    }

    public static int compare(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh != rightHigh ? Long.compare(leftHigh, rightHigh) : Long.compareUnsigned(leftLow, rightLow);
    }
}
