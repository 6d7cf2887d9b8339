package dev.tufa.exec.function;

import java.util.Arrays;

/**
 * Finds a needle throughout a long span, using only loops that the JIT vectorises. A window of the text is copied
 * three times, each shifted to one of the needle's bytes, so that one loop over equal indexes marks the places where
 * all three agree; {@link Arrays#mismatch} then skips from mark to mark.
 */
final class Sieve {
    private static final int WINDOW = 4096;
    private static final byte[] UNMARKED = new byte[WINDOW];

    private final Needle needle;
    private final int[] offsets;
    private final byte[][] shifted = new byte[3][WINDOW];
    private final byte[] marks = new byte[WINDOW];
    private byte[] text = {};
    private int places;
    private int windowStart;
    private int windowLength;

    Sieve(Needle needle) {
        this.needle = needle;
        this.offsets = needle.rarestOffsets(shifted.length);
    }

    /** Starts a search of the bytes before {@code end}. */
    void open(byte[] bytes, int end) {
        text = bytes;
        places = end - needle.length() + 1;
        windowStart = 0;
        windowLength = 0;
    }

    /** Returns the first match at or after {@code start}, which must not be less than in the call before. */
    int find(int start) {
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
