package dev.tufa.adapter.parquet.page;

import dev.tufa.adapter.file.Damage;

/** Reads DELTA_BINARY_PACKED numbers: blocks of differences, in miniblocks that each have their own width. */
final class Deltas {
    private static final int MAX_MINIBLOCKS = 1 << 16;

    private final PageBytes page;
    private final PackedBits bits;
    private final byte[] widths;
    private final int miniblockLength;
    private long left;
    private long last;
    private boolean atFirst = true;
    private long minDelta;
    private int nextMiniblock;
    private int leftInMiniblock;
    private int width;

    /** Starts at the page's position. */
    Deltas(PageBytes page) {
        this.page = page;
        this.bits = new PackedBits(page);
        long blockLength = page.readVarint();
        long miniblocks = page.readVarint();
        left = page.readVarint();
        last = readSigned();
        if (miniblocks < 1
                || miniblocks > MAX_MINIBLOCKS
                || blockLength < 1
                || blockLength % (8 * miniblocks) != 0
                || (blockLength | left) >>> 31 != 0) {
            throw Damage.of("the header of a delta encoding is malformed");
        }
        widths = new byte[(int) miniblocks];
        nextMiniblock = widths.length;
        miniblockLength = (int) (blockLength / miniblocks);
    }

    /** Moves the numbers at the page's position into {@code copy}, so that they can be read beside what follows them. */
    static Deltas detach(PageBytes page, HeldBytes copy) {
        page.mark();
        new Deltas(page).skipAll();
        page.moveMarkedTo(copy);
        return new Deltas(copy);
    }

    private void skipAll() {
        for (long rest = left - 1; rest > 0; rest -= miniblockLength) {
            startMiniblock();
            bits.skip(width, miniblockLength);
        }
    }

    void read(long[] out, int count) {
        if (count > left) {
            throw PageBytes.shortPage();
        }
        left -= count;
        int at = 0;
        if (atFirst && count > 0) {
            atFirst = false;
            out[at++] = last;
        }
        while (at < count) {
            if (leftInMiniblock == 0) {
                startMiniblock();
            }
            int length = Math.min(leftInMiniblock, count - at);
            bits.read(width, out, at, length);
            last = accumulate(out, at, at + length, last, minDelta);
            leftInMiniblock -= length;
            at += length;
        }
    }

    /** As {@link #read}, for numbers whose differences wrap at 32 bits. */
    void readInts(long[] out, int count) {
        read(out, count);
        for (int i = 0; i < count; i++) {
            out[i] = (int) out[i];
        }
    }

    private static long accumulate(long[] deltas, int from, int to, long before, long minDelta) {
        long value = before;
        for (int i = from; i < to; i++) {
            value += minDelta + deltas[i];
            deltas[i] = value;
        }
        return value;
    }

    private void startMiniblock() {
        if (nextMiniblock == widths.length) {
            minDelta = readSigned();
            page.require(widths.length);
            System.arraycopy(page.bytes, page.position, widths, 0, widths.length);
            page.position += widths.length;
            nextMiniblock = 0;
        }
        width = widths[nextMiniblock++] & 0xFF;
        leftInMiniblock = miniblockLength;
        if (width > Long.SIZE) {
            throw Damage.of("a delta has " + width + " bits");
        }
    }

    private long readSigned() {
        long zigzag = page.readVarint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }
}
