package dev.tufa.exec.column;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;

/**
 * The distinct strings that a coded column's words stand for. A code means something only with its dictionary object,
 * so compare dictionaries by identity. Immutable, never empty, and in no particular order.
 */
public final class Dictionary implements SizedStrings {
    private final byte[] bytes;
    private final int[] offsets;
    private final long[] hashes;
    private final int longestBytes;

    /** The codes of the least and greatest entry, or -1 until they are asked for. Any thread would find the same. */
    private final int[] extremes = {-1, -1};

    /** Takes over the arrays. Entry {@code i} spans {@code offsets[i]} to {@code offsets[i + 1]}. */
    public Dictionary(byte[] bytes, int[] offsets) {
        checkArgument(offsets.length > 1, "a dictionary needs an entry");
        this.bytes = bytes;
        this.offsets = offsets;
        this.hashes = new long[offsets.length - 1];
        int longest = 0;
        for (int code = 0; code < hashes.length; code++) {
            hashes[code] = Hashes.ofBytes(bytes, offsets[code], offsets[code + 1]);
            longest = Math.max(longest, offsets[code + 1] - offsets[code]);
        }
        this.longestBytes = longest;
    }

    public int size() {
        return hashes.length;
    }

    @Override
    public int longestBytes() {
        return longestBytes;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int[] offsets() {
        return offsets;
    }

    /** Returns the bytes of the strings that some codes stand for, all together. */
    public long lengthOf(long[] codes, int count) {
        long length = 0;
        for (int i = 0; i < count; i++) {
            length += offsets[(int) codes[i] + 1] - offsets[(int) codes[i]];
        }
        return length;
    }

    /** Returns {@link Hashes#ofBytes} of each entry. */
    public long[] hashes() {
        return hashes;
    }

    /** Returns the code of the least or the greatest entry, by their bytes. */
    public int extreme(boolean greatest) {
        int which = greatest ? 1 : 0;
        int code = extremes[which];
        if (code < 0) {
            code = findExtreme(greatest ? 1 : -1);
            extremes[which] = code;
        }
        return code;
    }

    private int findExtreme(int sign) {
        int best = 0;
        for (int code = 1; code < size(); code++) {
            best = sign * compare(code, bytes, offsets[best], offsets[best + 1]) > 0 ? code : best;
        }
        return best;
    }

    /** Compares an entry with a string, by their bytes. */
    public int compare(int code, byte[] other, int start, int end) {
        return Arrays.compareUnsigned(bytes, offsets[code], offsets[code + 1], other, start, end);
    }

    public long memorySize() {
        return bytes.length + 4L * offsets.length + 8L * hashes.length;
    }
}
