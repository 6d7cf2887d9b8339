package dev.tufa.exec.column;

import dev.tufa.exec.type.Int128;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Words with their exact range, and the narrowest form that holds them: a base plus a signed element of 0, 1, 2, 4 or
 * 8 bytes. Width 0 means that every word is the base. The array may be borrowed from a vector, and is only read.
 */
public final class MeasuredWords {
    private final long[] words;
    private final int count;
    private final long min;
    private final long max;
    private final int width;

    private MeasuredWords(long[] words, int count, long min, long max) {
        this.words = words;
        this.count = count;
        this.min = min;
        this.max = max;
        int bits = 64 - Long.numberOfLeadingZeros(max - min);
        this.width = bits == 0 ? 0 : bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8;
    }

    /** Measures a vector's words or codes, giving each NULL's slot the word of a real value. */
    public static MeasuredWords of(Vector values) {
        long[] words = fillNullSlots(values.words(), values);
        return values.type().kind().isFloating() ? ofBits(words, values.count()) : of(words, values.count());
    }

    public static MeasuredWords of(long[] words, int count) {
        long min = count == 0 ? 0 : words[0];
        long max = min;
        for (int i = 0; i < count; i++) {
            // A branch that is rarely taken, or always, costs half as much as two conditional moves.
            if (words[i] < min || words[i] > max) {
                min = Math.min(min, words[i]);
                max = Math.max(max, words[i]);
            }
        }
        return new MeasuredWords(words, count, min, max);
    }

    /** Takes bit patterns, whose range means nothing: they are either constant or a full 8 bytes. */
    public static MeasuredWords ofBits(long[] words, int count) {
        if (count > 1 && !Arrays.equals(words, 0, count - 1, words, 1, count)) {
            return new MeasuredWords(words, count, Long.MIN_VALUE, Long.MAX_VALUE);
        }
        long only = count == 0 ? 0 : words[0];
        return new MeasuredWords(words, count, only, only);
    }

    /** Measures a vector's high words, or returns null if no value needs one. */
    public static @Nullable MeasuredWords ofHighs(Vector values) {
        long[] highs = values.highs();
        for (int i = 0; highs != null && i < values.count(); i++) {
            if (!values.isNull(i) && !Int128.fitsWord(highs[i], values.words()[i])) {
                return of(fillNullSlots(highs, values), values.count());
            }
        }
        return null;
    }

    /** Returns a vector's validity bitmap (lowest bit first, 1 for a value), or null if nothing is NULL. */
    public static @Nullable MeasuredWords ofValidity(Vector values) {
        boolean[] nulls = values.nulls();
        if (nulls == null) {
            return null;
        }
        int count = values.count();
        long[] bits = new long[bitmapWords(count)];
        long present = 0;
        for (int word = 0; word < bits.length; word++) {
            bits[word] = presence(nulls, word << 6, Math.min(64, count - (word << 6)));
            present += Long.bitCount(bits[word]);
        }
        return present == count ? null : ofBits(bits, bits.length);
    }

    /** Returns how many words a bitmap of {@code count} bits takes. */
    public static int bitmapWords(int count) {
        return (count + 63) >>> 6;
    }

    private static long presence(boolean[] nulls, int from, int length) {
        long bits = 0;
        for (int i = 0; i < length; i++) {
            bits |= (nulls[from + i] ? 0L : 1L) << i;
        }
        return bits;
    }

    private static long[] fillNullSlots(long[] words, Vector values) {
        boolean[] nulls = values.nulls();
        if (nulls == null) {
            return words;
        }
        long[] filled = new long[values.count()];
        int first = 0;
        while (first < filled.length && nulls[first]) {
            first++;
        }
        long filler = first < filled.length ? words[first] : 0;
        for (int i = 0; i < filled.length; i++) {
            filled[i] = nulls[i] ? filler : words[i];
        }
        return filled;
    }

    public long[] words() {
        return words;
    }

    public int count() {
        return count;
    }

    public long min() {
        return min;
    }

    public long max() {
        return max;
    }

    /** Whether the words never fall. Unsorted ones show it within a few rows. */
    public boolean isSorted() {
        for (int i = 1; i < count; i++) {
            if (words[i] < words[i - 1]) {
                return false;
            }
        }
        return true;
    }

    /** Returns the bytes that one element takes. */
    public int width() {
        return width;
    }

    /** Returns what to add to an element to get its word: 0 where that will do, since Arrow knows no other. */
    public long base() {
        if (width == 0) {
            return min;
        }
        long lowestElement = -1L << (8 * width - 1);
        return min >= lowestElement && max <= ~lowestElement ? 0 : min - lowestElement;
    }
}
