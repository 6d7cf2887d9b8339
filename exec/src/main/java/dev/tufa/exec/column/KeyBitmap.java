package dev.tufa.exec.column;

import com.google.common.math.IntMath;
import com.google.common.math.LongMath;
import dev.tufa.exec.memory.Workspace;
import org.jspecify.annotations.Nullable;

/** A set of words within a known range, one bit each: join keys, an IN list, or the codes that pass a predicate. */
public final class KeyBitmap {
    /** More flags than this would not stay in a core's own cache. */
    private static final int MOST_FLAGS = 1 << 18;

    private static final int FLAGS_PER_TEST = 4;

    private final long min;
    private final long span;
    private final long[] bits;
    private volatile byte @Nullable [] flags;
    /** Counted without a lock, since a lost count only puts the flags off. */
    private int tests;

    /** Makes an empty set for words from {@code min} to {@code max}, which must be under 2^31 apart. */
    public KeyBitmap(long min, long max) {
        this(min, max, Workspace.NONE);
    }

    public KeyBitmap(long min, long max, Workspace workspace) {
        this.min = min;
        this.span = Math.toIntExact(Math.subtractExact(max, min) + 1);
        this.bits = workspace.longs(IntMath.ceilingPowerOfTwo((int) (span >>> 6) + 1));
    }

    public long min() {
        return min;
    }

    public long max() {
        return min + span - 1;
    }

    /** Returns the bits, lowest first: bit {@code i} stands for {@code min() + i}. Clear ones pad them to a power of two. */
    public long[] bits() {
        return bits;
    }

    /**
     * Returns a byte for each of the {@link #bits}, which is twice as quick to test. It is null for a long bitmap, and
     * until callers have announced enough tests to repay it. No word may be added afterwards.
     */
    public byte @Nullable [] flags(int moreTests) {
        if (flags == null && bits.length <= MOST_FLAGS / Long.SIZE) {
            tests += moreTests;
            if (tests >= Long.SIZE / FLAGS_PER_TEST * bits.length) {
                flags = spread(bits);
            }
        }
        return flags;
    }

    private static byte[] spread(long[] bits) {
        byte[] flags = new byte[Long.SIZE * bits.length];
        for (int word = 0; word < bits.length; word++) {
            for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
                flags[(word << 6) + Long.numberOfTrailingZeros(rest)] = 1;
            }
        }
        return flags;
    }

    /** Whether some word from {@code low} to {@code high}, taken modulo the length of the bits, could pass for another. */
    public boolean wrapsOntoMembers(long low, long high) {
        return LongMath.saturatedSubtract(Math.max(high, max()), Math.min(low, min)) >= (long) Long.SIZE * bits.length;
    }

    /**
     * Returns the members from {@code low} to {@code high}, in order and counted from {@link #min}, or null if there
     * are more than {@code most}, or the stretch is too long to look through for so few.
     */
    public int @Nullable [] offsetsBetween(long low, long high, int most) {
        if (high < min || low > max()) {
            return new int[0];
        }
        int first = (int) (Math.max(low, min) - min);
        int last = (int) (Math.min(high, max()) - min);
        if ((last - first) >>> 6 > 16L * most) {
            return null;
        }
        int count = 0;
        for (int word = first >>> 6; word <= last >>> 6; word++) {
            count += Long.bitCount(bitsWithin(word, first, last));
        }
        if (count > most) {
            return null;
        }
        int[] offsets = new int[count];
        for (int word = first >>> 6, found = 0; found < count; word++) {
            for (long rest = bitsWithin(word, first, last); rest != 0; rest &= rest - 1) {
                offsets[found++] = (word << 6) + Long.numberOfTrailingZeros(rest);
            }
        }
        return offsets;
    }

    private long bitsWithin(int word, int first, int last) {
        return bits[word] & (word == first >>> 6 ? -1L << first : -1) & (word == last >>> 6 ? -1L >>> ~last : -1);
    }

    /** Returns the bits of the 64 words from {@code first} on, of which at least one must lie within the set's range. */
    public long bitsFrom(long first) {
        int index = (int) (first - min);
        int word = index >> 6;
        long low = word < 0 ? 0 : bits[word];
        long high = word + 1 < bits.length ? bits[word + 1] : 0;
        return low >>> index | high << 1 << ~index;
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
