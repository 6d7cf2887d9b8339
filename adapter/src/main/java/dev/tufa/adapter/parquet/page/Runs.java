package dev.tufa.adapter.parquet.page;

import dev.tufa.adapter.file.Damage;
import java.util.Arrays;

/** Reads small numbers that are stored as runs, each repeated or bit-packed: levels, dictionary codes and booleans. */
final class Runs {
    private final PageBytes page;
    private final PackedBits bits;
    private final int width;
    private long left;
    private boolean packed;
    private long repeated;

    /** Starts at the page's position. No number that it gives has more than {@code width} bits. */
    Runs(PageBytes page, int width) {
        if (width > Integer.SIZE) {
            throw Damage.of("a dictionary code has " + width + " bits");
        }
        this.page = page;
        this.bits = new PackedBits(page);
        this.width = width;
    }

    /** Takes the rest of the page as one bit-packed run with no header. */
    Runs unframed() {
        packed = true;
        left = Long.MAX_VALUE;
        return this;
    }

    void read(long[] out, int count) {
        for (int at = 0; at < count; ) {
            int length = take(count - at);
            if (packed) {
                bits.read(width, out, at, length);
            } else {
                Arrays.fill(out, at, at + length, repeated);
            }
            at += length;
        }
    }

    /**
     * Passes over numbers that have been taken. If they are packed, it returns how many bits after the page's mark they
     * begin, and otherwise the complement of the one that is repeated.
     */
    long pass(int count) {
        return packed ? bits.pass(width, count) : ~repeated;
    }

    /** Skips the next numbers if one run says that they all are {@code value}, and returns whether it did. */
    boolean skipIfAll(long value, int count) {
        take(0);
        boolean all = !packed && repeated == value && left >= count;
        left -= all ? count : 0;
        return all;
    }

    /** Takes as many of the wanted numbers as the present run has, and returns how many. */
    int take(int wanted) {
        while (left == 0) {
            startRun();
        }
        int length = (int) Math.min(wanted, left);
        left -= length;
        return length;
    }

    private void startRun() {
        long header = page.readVarint();
        if (header >>> Integer.SIZE != 0) {
            throw Damage.of("a run is too long");
        }
        packed = (header & 1) != 0;
        left = packed ? (header >>> 1) * 8 : header >>> 1;
        repeated = 0;
        for (int shift = 0; !packed && shift < width; shift += 8) {
            repeated |= (long) page.readByte() << shift;
        }
        if (repeated >>> width != 0) {
            throw Damage.of("a run repeats a number that is out of range");
        }
    }
}
