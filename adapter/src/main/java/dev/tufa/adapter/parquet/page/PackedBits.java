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

    /** Passes over numbers and leaves them in the buffer. Returns how many bits after the page's mark they begin. */
    long pass(int width, int count) {
        page.require((bit + width * count + 7) >>> 3);
        long place = 8L * (page.position - page.marked()) + bit;
        moveOn(width * count);
        return place;
    }

    void read(int width, long[] out, int at, int count) {
        page.require((bit + width * count + 7) >>> 3);
        BitPacking.unpack(page.bytes, page.position, bit, width, out, at, count);
        moveOn(width * count);
    }

    private void moveOn(int bits) {
        page.position += (bit + bits) >>> 3;
        bit = (bit + bits) & 7;
    }
}
