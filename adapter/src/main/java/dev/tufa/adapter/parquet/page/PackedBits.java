package dev.tufa.adapter.parquet.page;

import dev.tufa.exec.value.Utf8;

/** Reads numbers of any width up to 64 that lie end to end in a page, lowest bit first. */
final class PackedBits {
    /** {@link #read} may write junk this far beyond the numbers that were asked for. */
    static final int OVERRUN = 8;

    private final PageBytes page;
    /** How many bits of the byte at the page's position have been read. */
    private int bit;

    PackedBits(PageBytes page) {
        this.page = page;
    }

    void skip(int width, long count) {
        long bits = bit + width * count;
        page.skip(bits >>> 3);
        bit = (int) bits & 7;
    }

    void read(int width, long[] out, int at, int count) {
        int bits = bit + width * count;
        page.require((bits + 7) >>> 3);
        // One load gives at least 57 bits, wherever in a byte the first of them lies.
        if (width <= 7) {
            unpackEights(page.bytes, page.position, bit, width, out, at, count);
        } else if (width <= 14) {
            unpackFours(page.bytes, page.position, bit, width, out, at, count);
        } else {
            unpackSingly(page.bytes, page.position, bit, width, out, at, count);
        }
        page.position += bits >>> 3;
        bit = bits & 7;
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
