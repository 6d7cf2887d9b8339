package dev.tufa.exec.frame;

import dev.tufa.exec.value.Utf8;

/** Moves numbers of any width up to 64 to and from bytes in which they lie end to end, lowest bit first. */
public final class BitPacking {
    /** {@link #unpack} may write junk this many numbers beyond those that were asked for. */
    public static final int OVERRUN = 8;

    private BitPacking() {}

    /** Packs numbers that fit the width. It may write junk up to 8 bytes beyond their end. */
    static void pack(int width, long[] numbers, int count, byte[] out, int start) {
        int at = start;
        long bits = 0;
        int filled = 0;
        for (int i = 0; i < count; i++) {
            bits |= numbers[i] << filled;
            filled += width;
            if (filled >= Long.SIZE) {
                WordPacking.LONGS.set(out, at, bits);
                at += Long.BYTES;
                filled -= Long.SIZE;
                bits = numbers[i] >>> 1 >>> (width - filled - 1);
            }
        }
        WordPacking.LONGS.set(out, at, bits);
    }

    /** Unpacks numbers that begin {@code bit} bits into a byte. It may read up to 8 bytes beyond their end. */
    public static void unpack(byte[] bytes, int start, int bit, int width, long[] out, int at, int count) {
        // One load gives at least 57 bits, wherever in a byte the first of them lies.
        if (width <= 7) {
            unpackEights(bytes, start, bit, width, out, at, count);
        } else if (width <= 14) {
            unpackFours(bytes, start, bit, width, out, at, count);
        } else {
            unpackSingly(bytes, start, bit, width, out, at, count);
        }
    }

    private static void unpackEights(byte[] bytes, int start, int bit, int width, long[] out, int at, int count) {
        long mask = (1L << width) - 1;
        for (int i = at, from = start; i < at + count; i += 8, from += width) {
            long word = Utf8.word(bytes, from) >>> bit;
            for (int k = 0; k < 8; k++, word >>>= width) {
                out[i + k] = word & mask;
            }
        }
    }

    private static void unpackFours(byte[] bytes, int start, int bit, int width, long[] out, int at, int count) {
        long mask = (1L << width) - 1;
        for (int i = at, next = bit; i < at + count; i += 4, next += 4 * width) {
            long word = Utf8.word(bytes, start + (next >>> 3)) >>> (next & 7);
            for (int k = 0; k < 4; k++, word >>>= width) {
                out[i + k] = word & mask;
            }
        }
    }

    private static void unpackSingly(byte[] bytes, int start, int bit, int width, long[] out, int at, int count) {
        long mask = -1L >>> -width;
        for (int i = at, next = bit; i < at + count; i++, next += width) {
            int from = start + (next >>> 3);
            long word = Utf8.word(bytes, from) >>> (next & 7);
            if (width > 57) {
                word |= (long) bytes[from + Long.BYTES] << 1 << (63 - (next & 7));
            }
            out[i] = word & mask;
        }
    }
}
