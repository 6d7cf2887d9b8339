package dev.tufa.exec.sort;

import com.google.common.primitives.Booleans;
import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.PackedOrder;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.value.Utf8;
import java.util.Arrays;

/** The bytes of strings, padded with zeros to the length of the longest. */
final class TextField implements KeyField {
    private final Vector[] given;
    private final PagedText text;
    private final long flip;
    private final int maxLength;
    private final boolean endsInZero;

    /** Takes the pages as they are, and without their details. */
    TextField(Vector[] given, Vector[] pages, int shift, boolean descending, Tasks tasks) {
        int[] lengths = new int[pages.length];
        boolean[] zeros = new boolean[pages.length];
        tasks.run(pages.length, i -> {
            lengths[i] = longest(pages[i]);
            zeros[i] = anyEndsInZero(pages[i]);
        });
        this.given = given;
        this.text = new PagedText(pages, shift);
        this.flip = descending ? -1 : 0;
        this.maxLength = Ints.max(lengths);
        this.endsInZero = Booleans.contains(zeros, true);
    }

    static int longest(Vector page) {
        Dictionary dictionary = page.dictionary();
        if (dictionary != null) {
            return dictionary.longestBytes();
        }
        int[] starts = page.starts();
        int[] ends = page.ends();
        int longest = 0;
        for (int i = 0; i < page.count(); i++) {
            longest = Math.max(longest, ends[i] - starts[i]);
        }
        return longest;
    }

    private static boolean anyEndsInZero(Vector page) {
        byte[] bytes = page.bytes();
        int[] starts = page.starts();
        int[] ends = page.ends();
        for (int i = 0; i < page.count(); i++) {
            if (ends[i] > starts[i] && bytes[ends[i] - 1] == 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether padding may make different strings alike, so that their lengths must be compared next. */
    boolean needsLengths() {
        return endsInZero;
    }

    @Override
    public long width() {
        return (long) Byte.SIZE * maxLength;
    }

    @Override
    public void pack(long[] entries, int from, int to, int idMask, long offset, int bits, int target) {
        int skippedBytes = (int) (offset >>> 3);
        int skippedBits = (int) offset & 7;
        for (int i = from; i < to; i++) {
            int id = (int) entries[i] & idMask;
            long word = Utf8.head(text.bytes(id), startAfter(id, skippedBytes), text.end(id)) ^ flip;
            entries[i] |= ((word << skippedBits) >>> (Long.SIZE - bits)) << target;
        }
    }

    @Override
    public void pageMoved(int page, int[] order, Vector scratch) {
        text.set(page, PackedOrder.withoutDetails(given[page]));
    }

    private int startAfter(int id, int skippedBytes) {
        int start = text.start(id);
        return start + Math.min(skippedBytes, text.end(id) - start);
    }

    @Override
    public long skipEqual(long[] entries, int from, int to, int idMask, int id, long offset) {
        int skipped = (int) (offset >>> 3);
        byte[] bytes = text.bytes(id);
        int start = startAfter(id, skipped);
        int end = text.end(id);
        int common = maxLength - skipped;
        for (int i = from; i < to && common > 0; i++) {
            int other = (int) entries[i] & idMask;
            int mismatch =
                    Arrays.mismatch(bytes, start, end, text.bytes(other), startAfter(other, skipped), text.end(other));
            common = mismatch < 0 ? common : Math.min(common, mismatch);
        }
        return Math.max(offset, (long) Byte.SIZE * (skipped + common));
    }
}
