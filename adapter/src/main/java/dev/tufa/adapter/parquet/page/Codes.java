package dev.tufa.adapter.parquet.page;

import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.column.Gather;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.frame.BitPacking;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Utf8;
import java.util.Arrays;

/**
 * A page's dictionary codes. Moving the window only finds its runs. The codes stay packed, to be tested where they lie or
 * picked out one by one.
 */
public final class Codes implements Values {
    /** Four codes of this width come with one load, wherever in a byte they begin. */
    private static final int WIDEST_IN_FOURS = 14;

    private final PageBytes page;
    private final int width;
    private final Runs runs;
    private final Scratch scratch;
    private int count;
    private boolean unpacked;

    Codes(PageBytes page, Scratch scratch) {
        this.page = page;
        this.width = page.readByte();
        this.runs = new Runs(page, width);
        this.scratch = scratch;
    }

    /** Returns the error for a code that is too large. */
    public static TufaException unknown() {
        return Damage.of("a code is not in the dictionary");
    }

    @Override
    public void advance(int entries) {
        page.mark();
        for (int run = 0, row = 0; row < entries; run++) {
            int length = runs.take(entries - row);
            row += length;
            if (run == scratch.runEnds.length) {
                scratch.growRuns();
            }
            scratch.runEnds[run] = row;
            scratch.runPlaces[run] = runs.pass(length);
        }
        count = entries;
        unpacked = false;
    }

    @Override
    public void read(SelectionVector rows, Vector out) {
        int[] positions = rows.positions();
        long[] codes = out.resetWords(Type.BIGINT, rows.count() + PackedBits.OVERRUN);
        out.resetWords(Type.BIGINT, rows.count());
        if (!unpacked && rows.isAll(count)) {
            unpack(codes);
        } else if (unpacked || positions == null || 2 * rows.count() > count || !pick(positions, rows.count(), codes)) {
            Gather.longs(window(), rows, codes);
        }
    }

    private long[] window() {
        if (!unpacked) {
            unpack(scratch.words());
            unpacked = true;
        }
        return scratch.words();
    }

    private void unpack(long[] out) {
        int[] ends = scratch.runEnds;
        for (int run = 0, row = 0; row < count; row = ends[run++]) {
            long place = scratch.runPlaces[run];
            if (place < 0) {
                Arrays.fill(out, row, ends[run], ~place);
            } else {
                BitPacking.unpack(page.bytes, byteOf(place), (int) place & 7, width, out, row, ends[run] - row);
            }
        }
    }

    private int byteOf(long place) {
        return page.marked() + (int) (place >>> 3);
    }

    /** Reads the codes at some positions, unless those go back to an earlier run: then it returns false. */
    private boolean pick(int[] positions, int wanted, long[] out) {
        byte[] bytes = page.bytes;
        int[] ends = scratch.runEnds;
        long mask = (1L << width) - 1;
        for (int i = 0, run = 0, first = 0; i < wanted; i++) {
            int position = positions[i];
            if (position < first || position >= count) {
                return false;
            }
            while (position >= ends[run]) {
                first = ends[run++];
            }
            long place = scratch.runPlaces[run];
            long bit = place + (long) width * (position - first);
            out[i] = place < 0 ? ~place : (Utf8.word(bytes, byteOf(bit)) >>> (bit & 7)) & mask;
        }
        return true;
    }

    /** Whether {@link #keep} can test these rows. */
    public boolean canKeep(SelectionVector rows) {
        return width <= WIDEST_IN_FOURS && rows.isAll(count);
    }

    /** Lists the rows of the window whose code has a 1 in {@code passes}, and returns how many they are. */
    public int keep(byte[] passes, int[] kept) {
        int[] ends = scratch.runEnds;
        int found = 0;
        try {
            for (int run = 0, row = 0; row < count; row = ends[run++]) {
                long place = scratch.runPlaces[run];
                if (place >= 0) {
                    found = keepPacked(passes, byteOf(place), (int) place & 7, row, ends[run], kept, found);
                } else if (passes[(int) ~place] != 0) {
                    for (int at = row; at < ends[run]; at++) {
                        kept[found++] = at;
                    }
                }
            }
        } catch (ArrayIndexOutOfBoundsException e) {
            throw unknown(); // The table's bounds are the check of the codes.
        }
        return found;
    }

    private int keepPacked(byte[] passes, int start, int firstBit, int from, int to, int[] kept, int before) {
        byte[] bytes = page.bytes;
        int bits = width;
        int mask = (1 << bits) - 1;
        int found = before;
        int bit = firstBit;
        int row = from;
        for (; row < to - 3; row += 4, bit += 4 * bits) {
            long word = Utf8.word(bytes, start + (bit >>> 3)) >>> (bit & 7);
            for (int k = 0; k < 4; k++, word >>>= bits) {
                kept[found] = row + k;
                found += passes[(int) word & mask];
            }
        }
        for (; row < to; row++, bit += bits) {
            kept[found] = row;
            found += passes[(PageBytes.intAt(bytes, start + (bit >>> 3)) >>> (bit & 7)) & mask];
        }
        return found;
    }
}
