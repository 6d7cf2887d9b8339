package dev.tufa.exec.type;

/** SQL's equality and order for floating-point words: -0.0 equals 0.0, and all NaNs are one value above infinity. */
public final class Doubles {
    public static final long NEGATIVE_ZERO = Long.MIN_VALUE;

    private Doubles() {}

    /** Returns the same word for every pair of equal values. */
    public static long canonical(long bits) {
        return Double.doubleToLongBits(Double.longBitsToDouble(bits) + 0.0);
    }

    /** Returns a word whose signed order is the value's order. */
    public static long sortable(long bits) {
        long canonical = canonical(bits);
        return canonical ^ ((canonical >> 63) >>> 1);
    }

    /** Returns the bits of the double that a {@link #sortable} word stands for. */
    public static long fromSortable(long word) {
        return word ^ ((word >> 63) >>> 1);
    }
}
