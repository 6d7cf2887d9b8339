package dev.tufa.exec.function;

import com.google.common.primitives.Ints;
import dev.tufa.exec.value.Utf8;
import java.util.Arrays;

/** Bytes to search for. The search tests eight places at a time for the two of them that are likely to be rarest. */
public final class Needle {
    /** What {@link #find} returns when there is no match. */
    public static final int NOWHERE = Integer.MAX_VALUE;

    private static final String COMMONEST_FIRST = " etaoinsrlhdcumfpgwybvkxjqz";
    private static final long ONES = 0x0101010101010101L;
    private static final long TOP_BITS = 0x8080808080808080L;

    private final byte[] sought;
    private final int firstOffset;
    private final int secondOffset;
    /** The first eight bytes, or all if there are fewer, and the bits that they fill. */
    private final long head;

    private final long headMask;

    /** Takes over at least one byte. */
    public Needle(byte[] sought) {
        this.sought = sought;
        int[] rarest = rarestOffsets(sought, 2);
        this.firstOffset = rarest[0];
        this.secondOffset = rarest[1];
        this.head = Utf8.paddedWord(sought, 0);
        this.headMask = -1L >>> (64 - 8 * Math.min(8, sought.length));
    }

    /** Returns the offsets of the bytes that are likely to be rarest, with repeats if there are too few. */
    int[] rarestOffsets(int count) {
        return rarestOffsets(sought, count);
    }

    private static int[] rarestOffsets(byte[] sought, int count) {
        int[] ranks = new int[sought.length];
        for (int i = 0; i < ranks.length; i++) {
            // A lead byte is shared by a whole script; a byte that is not listed ranks last.
            ranks[i] = (sought[i] & 0xC0) == 0xC0 ? 0 : COMMONEST_FIRST.indexOf(sought[i]) & 31;
        }
        int[] offsets = new int[count];
        for (int i = 0; i < count; i++) {
            offsets[i] = Ints.indexOf(ranks, Ints.max(ranks));
            ranks[offsets[i]] = -1;
        }
        return offsets;
    }

    /** Returns where the first match within a span starts. It may read the bytes that follow the span. */
    public int find(byte[] text, int start, int end) {
        int lastStart = end - sought.length;
        int lastWord = Math.min(lastStart, text.length - sought.length - 7);
        long first = (sought[firstOffset] & 0xFF) * ONES;
        long second = (sought[secondOffset] & 0xFF) * ONES;
        int at = start;
        for (; at <= lastWord; at += 8) {
            long misses = (Utf8.word(text, at + firstOffset) ^ first) | (Utf8.word(text, at + secondOffset) ^ second);
            long candidates = (misses - ONES) & ~misses & TOP_BITS;
            if (candidates != 0) {
                int match = firstMatch(text, at, candidates);
                if (match != NOWHERE) {
                    return match <= lastStart ? match : NOWHERE;
                }
            }
        }
        for (; at <= lastStart; at++) {
            if (isAt(text, at)) {
                return at;
            }
        }
        return NOWHERE;
    }

    private int firstMatch(byte[] text, int at, long candidates) {
        for (long left = candidates; left != 0; left &= left - 1) {
            int candidate = at + (Long.numberOfTrailingZeros(left) >> 3);
            if (isAt(text, candidate)) {
                return candidate;
            }
        }
        return NOWHERE;
    }

    /** Whether the bytes are at a place that has room for them. */
    boolean isAt(byte[] text, int at) {
        return ((Utf8.paddedWord(text, at) ^ head) & headMask) == 0
                && (sought.length <= 8 || Arrays.equals(text, at, at + sought.length, sought, 0, sought.length));
    }

    byte at(int offset) {
        return sought[offset];
    }

    int length() {
        return sought.length;
    }
}
