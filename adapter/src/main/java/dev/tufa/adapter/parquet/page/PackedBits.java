package dev.tufa.adapter.parquet.page;

import dev.tufa.exec.frame.BitPacking;

/** Reads numbers of any width up to 64 that lie end to end in a page, lowest bit first. */
final class PackedBits {
    /** {@link #read} may write junk this far beyond the numbers that were asked for. */
    static final int OVERRUN = BitPacking.OVERRUN;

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
        BitPacking.unpack(page.bytes, page.position, bit, width, out, at, count);
        page.position += bits >>> 3;
        bit = bits & 7;
    }
}
