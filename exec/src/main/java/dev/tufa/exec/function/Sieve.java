package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import java.util.Arrays;

/**
 * Finds a needle throughout the bytes of many rows, using only loops that the JIT vectorises. A window of the text is copied
 * three times, each shifted to one of the needle's bytes, so that one loop over equal indexes marks the places where
 * all three agree; {@link Arrays#mismatch} then skips from mark to mark.
 */
public final class Sieve {
    static final int FEWEST_ROWS = 16;
    private static final int WINDOW = 4096;
    private static final byte[] UNMARKED = new byte[WINDOW];

    private final Needle needle;
    private final int[] offsets;
    private final byte[][] shifted = new byte[3][WINDOW];
    private final byte[] marks = new byte[WINDOW];
    private byte[] text = {};
    private int[] starts = {};
    private int[] ends = {};
    private int row;
    private int endRow;
    private int hit;
    private int places;
    private int windowStart;
    private int windowLength;

    public Sieve(Needle needle) {
        this.needle = needle;
        this.offsets = needle.rarestOffsets(shifted.length);
    }

    /** Starts a search of some rows, or returns false if they are better searched one by one. */
    public boolean open(Vector rows, int from, int to) {
        starts = rows.starts();
        ends = rows.ends();
        if (to - from < FEWEST_ROWS || !isPacked(starts, ends, from, to)) {
            return false;
        }
        text = rows.bytes();
        row = from;
        endRow = to;
        places = ends[to - 1] - needle.length() + 1;
        windowStart = 0;
        windowLength = 0;
        return true;
    }

    /** Whether the rows lie in order and fill at least half of the bytes from the first to the last. */
    private static boolean isPacked(int[] starts, int[] ends, int from, int to) {
        int overlaps = 0;
        int gaps = 0;
        for (int i = from + 1; i < to; i++) {
            int gap = starts[i] - ends[i - 1];
            overlaps |= gap;
            gaps += gap;
        }
        return overlaps >= 0 && gaps <= (ends[to - 1] - starts[from]) / 2;
    }

    /** Returns the next row in which the needle starts, or else the end of the rows. It may run past that row's end. */
    public int nextRow() {
        while (row < endRow) {
            hit = find(starts[row]);
            if (hit == Needle.NOWHERE) {
                break;
            }
            while (ends[row] <= hit) {
                row++;
            }
            if (hit >= starts[row]) {
                return row++;
            }
        }
        return endRow;
    }

    /** Returns where the needle first starts in that row. */
    int hit() {
        return hit;
    }

    /** Returns the first match at or after {@code start}, which must not be less than in the call before. */
    private int find(int start) {
        int at = start;
        while (at < places) {
            if (at >= windowStart + windowLength) {
                markWindow(at);
            }
            int from = at - windowStart;
            int unmarked = Arrays.mismatch(marks, from, windowLength, UNMARKED, from, windowLength);
            if (unmarked < 0) {
                at = windowStart + windowLength;
            } else if (needle.isAt(text, at + unmarked)) {
                return at + unmarked;
            } else {
                at += unmarked + 1;
            }
        }
        return Needle.NOWHERE;
    }

    private void markWindow(int start) {
        windowStart = start;
        windowLength = Math.min(WINDOW, places - start);
        for (int i = 0; i < shifted.length; i++) {
            System.arraycopy(text, start + offsets[i], shifted[i], 0, windowLength);
        }
        mark(shifted[0], needle.at(offsets[0]), shifted[1], needle.at(offsets[1]), shifted[2], needle.at(offsets[2]));
    }

    private void mark(byte[] first, byte a, byte[] second, byte b, byte[] third, byte c) {
        byte[] out = marks;
        int count = windowLength;
        for (int i = 0; i < count; i++) {
            int misses = (first[i] ^ a) | (second[i] ^ b) | (third[i] ^ c);
            out[i] = (byte) ((misses - 1) & ~misses & 0x80);
        }
    }
}
