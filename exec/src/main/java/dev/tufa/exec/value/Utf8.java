package dev.tufa.exec.value;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Measures valid UTF-8 in code points. A span runs from {@code start} up to, but not including, {@code end}. */
public final class Utf8 {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long TOP_BITS = 0x8080808080808080L;

    private Utf8() {}

    /** Returns eight bytes, the first of them lowest. */
    public static long word(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** Writes eight bytes, as {@link #word} reads them. */
    public static void putWord(byte[] bytes, int at, long word) {
        LONGS.set(bytes, at, word);
    }

    /** Writes a code point that is no surrogate, and returns where it ends. */
    public static int put(int codePoint, byte[] bytes, int at) {
        int more = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        bytes[at] = (byte) (more == 0 ? codePoint : (0xFF80 >> more) | (codePoint >> (6 * more)));
        for (int i = 1; i <= more; i++) {
            bytes[at + i] = (byte) (0x80 | ((codePoint >> (6 * (more - i))) & 0x3F));
        }
        return at + more + 1;
    }

    /** Returns where a byte first occurs in a span, or a place at or beyond its end. */
    public static int indexOf(byte[] bytes, int start, int end, byte sought) {
        long pattern = (sought & 0xFF) * ONES;
        int at = start;
        for (; at < end; at += Long.BYTES) {
            long word = paddedWord(bytes, at) ^ pattern;
            long found = (word - ONES) & ~word & TOP_BITS;
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >> 3);
            }
        }
        return at;
    }

    /** As {@link #word}, with zeros for any bytes beyond the array. */
    public static long paddedWord(byte[] bytes, int at) {
        if (at + 8 <= bytes.length) {
            return word(bytes, at);
        }
        long word = 0;
        for (int i = bytes.length - 1; i >= at; i--) {
            word = (word << 8) | (bytes[i] & 0xFF);
        }
        return word;
    }

    /** Whether two spans of one length have the same bytes. Short ones are compared without a call or a loop. */
    public static boolean equal(byte[] left, int leftStart, byte[] right, int rightStart, int length) {
        if (length >= Long.BYTES) {
            return Arrays.equals(left, leftStart, leftStart + length, right, rightStart, rightStart + length);
        }
        return ((paddedWord(left, leftStart) ^ paddedWord(right, rightStart)) & ((1L << (8 * length)) - 1)) == 0;
    }

    /** Returns the first bytes of a span, padded with zeros, as a word whose unsigned order is theirs. */
    public static long head(byte[] bytes, int start, int end) {
        int length = Math.min(end - start, Long.BYTES);
        // Two shifts, because one of 64 bits would be one of none.
        return Long.reverseBytes(paddedWord(bytes, start)) & ~((-1L >>> (4 * length)) >>> (4 * length));
    }

    public static int length(byte[] bytes, int start, int end) {
        int continuations = 0;
        int at = start;
        for (; at + 8 <= end; at += 8) {
            long word = word(bytes, at);
            continuations += Long.bitCount(word & ~(word << 1) & TOP_BITS);
        }
        long rest = paddedWord(bytes, at) & ((1L << (8 * (end - at))) - 1);
        return end - start - continuations - Long.bitCount(rest & ~(rest << 1) & TOP_BITS);
    }

    /** Whether a span is well-formed UTF-8. It is quickest for ASCII. */
    public static boolean isValid(byte[] bytes, int start, int end) {
        int at = start;
        while (at <= end - 32
                && ((word(bytes, at) | word(bytes, at + 8) | word(bytes, at + 16) | word(bytes, at + 24)) & TOP_BITS)
                        == 0) {
            at += 32;
        }
        return com.google.common.base.Utf8.isWellFormed(bytes, at, end - at);
    }

    /** Returns where the span's first {@code codePoints} stop, or {@code end} if it has fewer. */
    public static int skip(byte[] bytes, int start, int end, long codePoints) {
        if (codePoints >= end - start) {
            return end;
        }
        int at = start;
        long left = codePoints;
        for (; left >= 8 && at + 8 <= end && (word(bytes, at) & TOP_BITS) == 0; left -= 8) {
            at += 8;
        }
        if (left > 0 && left < 8 && at + 8 <= bytes.length && (word(bytes, at) & TOP_BITS) == 0) {
            return at + (int) left;
        }
        for (; left > 0 && at < end; left--) {
            at = next(bytes, at, end);
        }
        return at;
    }

    /** Returns where the code point after the one at {@code at} starts. */
    public static int next(byte[] bytes, int at, int end) {
        int next = at + 1;
        while (next < end && isContinuation(bytes[next])) {
            next++;
        }
        return next;
    }

    /** Returns the code point that starts at {@code at}. */
    public static int codePoint(byte[] bytes, int at) {
        int length = Integer.numberOfLeadingZeros(~(bytes[at] << 24));
        int codePoint = bytes[at] & (0x7F >> length);
        for (int i = 1; i < length; i++) {
            codePoint = (codePoint << 6) | (bytes[at + i] & 0x3F);
        }
        return codePoint;
    }

    /** Returns where the last code point of a span that is not empty starts. */
    public static int last(byte[] bytes, int start, int end) {
        int last = end - 1;
        while (last > start && isContinuation(bytes[last])) {
            last--;
        }
        return last;
    }

    /** Returns where text ends once stored as VARCHAR(n). Only spaces may be cut; anything else is an error. */
    public static int fit(byte[] bytes, int start, int end, Type type) {
        int cut = type.precision() == 0 ? end : skip(bytes, start, end, type.precision());
        for (int at = cut; at < end; at++) {
            if (bytes[at] != ' ') {
                throw new TufaException(
                        SqlState.STRING_TOO_LONG,
                        "value %s is too long for %s; shorten it or use a longer type"
                                .formatted(quote(bytes, start, end), type.sqlName()));
            }
        }
        return cut;
    }

    public static String decode(byte[] bytes, int start, int end) {
        return new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }

    /** Quotes text for an error message, shortened if it is long. */
    public static String quote(byte[] bytes, int start, int end) {
        int shown = skip(bytes, start, end, 100);
        return '"' + decode(bytes, start, shown) + (shown < end ? "...\"" : "\"");
    }

    private static boolean isContinuation(byte unit) {
        return (unit & 0xC0) == 0x80;
    }
}
