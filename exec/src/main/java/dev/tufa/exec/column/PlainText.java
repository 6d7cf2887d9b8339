package dev.tufa.exec.column;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.Arrays;

/**
 * A vector's strings end to end, with a NULL as an empty string. String {@code i} lies between {@code offsets[i]} and
 * {@code offsets[i + 1]}, counted from {@link #start}. The bytes are borrowed if they already lie that way.
 */
public final class PlainText {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 16;
    private static final int BLOCK_BYTES = 32;

    private final byte[] bytes;
    private final int start;
    private final int[] offsets;

    private PlainText(byte[] bytes, int start, int[] offsets) {
        this.bytes = bytes;
        this.start = start;
        this.offsets = offsets;
    }

    public static PlainText of(Vector values) {
        int count = values.count();
        int[] starts = values.starts();
        int[] ends = values.ends();
        boolean[] nulls = values.nulls();
        int[] offsets = new int[count + 1];
        int first = count == 0 ? 0 : starts[0];
        long total = 0;
        int misplaced = 0;
        for (int i = 0; i < count; i++) {
            if (nulls == null || !nulls[i]) {
                misplaced |= (starts[i] - first) ^ (int) total;
                total += ends[i] - starts[i];
            }
            offsets[i + 1] = (int) total;
        }
        checkSize(total);
        return misplaced == 0
                ? new PlainText(values.bytes(), first, offsets)
                : new PlainText(gather(values.bytes(), starts, offsets), 0, offsets);
    }

    /** Returns a byte count as an int, or throws if one array cannot hold it. */
    public static int checkSize(long byteCount) {
        if (byteCount > MAX_BYTES) {
            throw new TufaException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "one batch would exceed 2 GB; use fewer rows or shorter values");
        }
        return (int) byteCount;
    }

    private static byte[] gather(byte[] source, int[] starts, int[] offsets) {
        int count = offsets.length - 1;
        byte[] joined = new byte[offsets[count]];
        for (int i = 0; i < count; i++) {
            copyAndOverrun(source, starts[i], joined, offsets[i], offsets[i + 1] - offsets[i]);
        }
        return joined;
    }

    /**
     * Copies a string, and may overwrite some bytes after it. Whole blocks spare the copy its branches on the last few
     * bytes, which could not be predicted.
     */
    static void copyAndOverrun(byte[] source, int start, byte[] target, int at, int length) {
        int last = length | (BLOCK_BYTES - 1);
        boolean fits = last < source.length - start && last < target.length - at && source != target;
        System.arraycopy(source, start, target, at, fits ? last + 1 : length);
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    /** Returns the bytes of all the strings together. */
    public int length() {
        return offsets[offsets.length - 1];
    }

    public int[] offsets() {
        return offsets;
    }

    public int longestBytes() {
        int longest = 0;
        for (int i = 1; i < offsets.length; i++) {
            longest = Math.max(longest, offsets[i] - offsets[i - 1]);
        }
        return longest;
    }

    /** Whether there are several strings and all are the same. */
    public boolean isConstant() {
        int each = offsets.length > 2 ? offsets[1] : -1;
        for (int i = 2; i < offsets.length; i++) {
            if (offsets[i] - offsets[i - 1] != each) {
                return false;
            }
        }
        int end = start + length();
        return each >= 0 && Arrays.equals(bytes, start, end - each, bytes, start + each, end);
    }

    /** Returns the first {@code size} strings, which must be distinct, as a dictionary. */
    public Dictionary toDictionary(int size) {
        return new Dictionary(
                Arrays.copyOfRange(bytes, start, start + offsets[size]), Arrays.copyOf(offsets, size + 1));
    }
}
