package dev.tufa.adapter.parquet.write;

import com.google.common.primitives.Ints;
import java.util.Arrays;

/** Small numbers, such as levels and dictionary codes, gathered for Parquet's hybrid of runs and packed bits. */
final class Runs {
    /** Runs are sought at this grain, which is a multiple of the eight values that are packed together. */
    private static final int GRAIN = 32;

    private int[] values = {};
    private int count;

    private int claim(int more) {
        values = Ints.ensureCapacity(values, count + more + Byte.SIZE, 2 * (count + more));
        count += more;
        return count - more;
    }

    void add(int[] more, int length) {
        int at = claim(length);
        System.arraycopy(more, 0, values, at, length);
    }

    void addWords(long[] more, int length) {
        int at = claim(length);
        for (int i = 0; i < length; i++) {
            values[at + i] = (int) more[i];
        }
    }

    void repeat(int value, int times) {
        int at = claim(times);
        Arrays.fill(values, at, count, value);
    }

    /** Sets to 1 the mark of each value. */
    void mark(int[] marks) {
        for (int i = 0; i < count; i++) {
            marks[values[i]] = 1;
        }
    }

    /** Writes the values as runs and packed bits, and forgets them. */
    void moveTo(PageBuffer out, int bitWidth) {
        for (int at = 0; at < count; ) {
            int end = endOfRun(at);
            if (isWorthARun(at, end)) {
                out.putVarint((end - at) << 1);
                for (int shift = 0; shift < bitWidth; shift += Byte.SIZE) {
                    out.putByte(values[at] >>> shift);
                }
            } else {
                end = at;
                do {
                    end = Math.min(count, end + GRAIN);
                } while (end < count && !isWorthARun(end, endOfRun(end)));
                out.putVarint(groups(end - at) << 1 | 1);
                pack(at, end, bitWidth, out);
            }
            at = end;
        }
        count = 0;
    }

    /** Writes each value as a bit, and forgets them. */
    void moveAsBits(PageBuffer out) {
        if (count > 0) {
            pack(0, count, 1, out);
        }
        count = 0;
    }

    private boolean isWorthARun(int start, int end) {
        return end - start >= GRAIN || end == count;
    }

    private int endOfRun(int start) {
        int different = Arrays.mismatch(values, start, count - 1, values, start + 1, count);
        return different < 0 ? count : start + different + 1;
    }

    private static int groups(int length) {
        return (length + Byte.SIZE - 1) / Byte.SIZE;
    }

    /** Only the last group may be short, and it is filled with zeros. */
    private void pack(int from, int to, int bitWidth, PageBuffer out) {
        int groups = groups(to - from);
        int end = from + groups * Byte.SIZE;
        Arrays.fill(values, to, end, 0);
        int at = out.claim(groups * bitWidth);
        long bits = 0;
        int filled = 0;
        for (int i = from; i < end; i += 2) {
            bits |= (values[i] | (long) values[i + 1] << bitWidth) << filled;
            filled += 2 * bitWidth;
            out.setLong(at, bits);
            at += filled >>> 3;
            bits >>>= filled & ~7;
            filled &= 7;
        }
    }
}
