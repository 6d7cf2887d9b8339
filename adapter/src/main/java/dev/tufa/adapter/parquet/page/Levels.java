package dev.tufa.adapter.parquet.page;

import dev.tufa.adapter.file.Damage;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;

/** The repetition or the definition levels of a page. They are copied out, to be read beside the values behind them. */
final class Levels {
    private final int max;
    private final int width;
    private final HeldBytes held;
    private Runs runs;
    private boolean highBitFirst;

    Levels(int max, Buffers buffers) {
        this.max = max;
        this.width = Integer.SIZE - Integer.numberOfLeadingZeros(max);
        this.held = new HeldBytes(buffers);
        this.runs = new Runs(held, width);
    }

    /** Takes the levels from the front of a version 1 page. */
    void take(PageBytes page, Encoding encoding, int count) {
        if (max == 0) {
            return;
        } else if (encoding != Encoding.RLE && encoding != Encoding.BIT_PACKED) {
            throw Damage.of("levels have the encoding " + encoding);
        }
        highBitFirst = encoding == Encoding.BIT_PACKED;
        long length = highBitFirst ? ((long) width * count + 7) / 8 : page.readLength();
        page.mark();
        page.skip(length);
        page.moveMarkedTo(held);
        for (int i = 0; highBitFirst && i < length; i++) {
            held.bytes[i] = (byte) (Integer.reverse(held.bytes[i]) >>> 24);
        }
        runs = highBitFirst ? new Runs(held, width).unframed() : new Runs(held, width);
    }

    /** Takes the levels from the front of a version 2 page, where they are not compressed. */
    void take(FileRange page, int length) {
        held.load(page, length);
        highBitFirst = false;
        runs = new Runs(held, width);
    }

    /** Skips the next levels if they are known all to be the greatest, and returns whether it did. */
    boolean skipIfAllMax(int count) {
        return max == 0 || runs.skipIfAll(max, count);
    }

    void read(long[] out, int count) {
        if (skipIfAllMax(count)) {
            Arrays.fill(out, 0, count, max);
            return;
        }
        runs.read(out, count);
        for (int i = 0; highBitFirst && i < count; i++) {
            out[i] = Long.reverse(out[i]) >>> -width;
        }
        for (int i = 0; max + 1 < 1 << width && i < count; i++) {
            if (out[i] > max) {
                throw Damage.of("a level is out of range");
            }
        }
    }
}
