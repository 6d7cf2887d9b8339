package dev.tufa.adapter.csv;

import dev.tufa.exec.value.Utf8;
import java.util.Arrays;

/**
 * The places of the bytes in a buffer that may end or quote a field: delimiters, quotes, escapes and the control
 * characters up to CR. They are found 64 bytes at a time, without a branch that depends on any one byte.
 */
final class Marks {
    /** How far beyond its text a buffer must be readable. */
    static final int STRIDE = Long.SIZE;

    static final long ONES = 0x0101010101010101L;
    private static final long TOPS = ONES << 7;
    private static final long LOW_SEVENS = ~TOPS;
    /** Added to a byte above CR, this carries into its top bit. */
    private static final long ABOVE_CR = ONES * (0x7F - '\r');
    /** Multiplying by this gathers the top bits of eight bytes in the highest. */
    private static final long GATHER = 0x0002040810204081L;

    private static final int UNROLLED = 4;

    private final long delimiters;
    private final long quotes;
    private final long escapes;
    private final int most;
    private int[] places = new int[1024];
    private int count;
    private boolean ascii;

    Marks(Dialect dialect, int most) {
        this.delimiters = dialect.delimiter() * ONES;
        this.quotes = dialect.quote() * ONES;
        this.escapes = dialect.escape() * ONES;
        this.most = most;
    }

    /** Finds the marks of a text, or the first of them if there are too many. */
    void find(byte[] bytes, int start, int end) {
        int found = 0;
        long seen = 0;
        for (int base = start; base < end && found < most; base += STRIDE) {
            long bits = 0;
            for (int shift = 0; shift < STRIDE; shift += Long.BYTES) {
                long word = Utf8.word(bytes, base + shift);
                seen |= word;
                bits |= marksIn(word) << shift;
            }
            found = append(found, base, bits);
        }
        while (found > 0 && places[found - 1] >= end) {
            found--;
        }
        count = found;
        ascii = (seen & TOPS) == 0;
    }

    /** Returns a bit for each byte. A sum carries into a byte's top bit unless that byte is the one compared with. */
    private long marksIn(long word) {
        long low = word & LOW_SEVENS;
        long ordinary = ((low ^ delimiters) + LOW_SEVENS)
                & ((low ^ quotes) + LOW_SEVENS)
                & ((low ^ escapes) + LOW_SEVENS)
                & (low + ABOVE_CR);
        return ((~(ordinary | word) & TOPS) * GATHER) >>> 56;
    }

    /** Sets the top bit of each byte that is the one repeated in {@code first} or {@code second}. */
    static long eitherIn(long word, long first, long second) {
        long low = word & LOW_SEVENS;
        return ~((((low ^ first) + LOW_SEVENS) & ((low ^ second) + LOW_SEVENS)) | word) & TOPS;
    }

    /** Writes a few places too many, since a loop of the exact length would be mispredicted every time. */
    private int append(int found, int base, long bits) {
        if (found + STRIDE > places.length) {
            places = Arrays.copyOf(places, Math.min(2 * places.length, most + STRIDE));
        }
        int[] target = places;
        int end = found + Long.bitCount(bits);
        long rest = bits;
        for (int at = found; rest != 0; at += UNROLLED) {
            for (int i = 0; i < UNROLLED; i++) {
                target[at + i] = base + Long.numberOfTrailingZeros(rest);
                rest &= rest - 1;
            }
        }
        return end;
    }

    int[] places() {
        return places;
    }

    int count() {
        return count;
    }

    /** Whether the text is sure to be all ASCII. */
    boolean isAscii() {
        return ascii;
    }
}
