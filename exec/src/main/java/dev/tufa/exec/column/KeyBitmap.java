package dev.tufa.exec.column;

/** A set of words within a known range, one bit each: join keys, an IN list, or the codes that pass a predicate. */
public final class KeyBitmap {
    private final long min;
    private final long span;
    private final long[] bits;

    /** Makes an empty set for words from {@code min} to {@code max}, which must be under 2^31 apart. */
    public KeyBitmap(long min, long max) {
        this.min = min;
        this.span = Math.toIntExact(Math.subtractExact(max, min) + 1);
        this.bits = new long[(int) (span >>> 6) + 1];
    }

    public long min() {
        return min;
    }

    public long max() {
        return min + span - 1;
    }

    /** Returns the bits, lowest first: bit {@code i} stands for {@code min() + i}. One clear bit follows the last. */
    public long[] bits() {
        return bits;
    }

    public void add(long word) {
        long index = word - min;
        bits[(int) (index >>> 6)] |= 1L << index;
    }

    /** Returns 1 if the set holds the word and 0 if not, without a branch. Any word may be asked for. */
    public int bit(long word) {
        long index = word - min;
        long outside = (index | (span - index)) >> 63;
        index = (index & ~outside) | (span & outside);
        return (int) (bits[(int) (index >>> 6)] >>> index) & 1;
    }
}
