package dev.tufa.exec.sort;

import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * One column of several pages, read by row id: a page's index shifted left, plus a position in that page. It must be
 * made on one thread, and can then be read by many.
 */
final class PagedColumn {
    private final Vector[] pages;
    private final int shift;
    private final int mask;
    private final Type type;
    private final long[][] words;
    private final boolean[][] nulls;
    private final @Nullable Dictionary dictionary;
    private final @Nullable PagedText text;
    private final long min;
    private final long max;
    private final boolean hasNulls;
    private final boolean hasHighs;

    PagedColumn(Vector[] pages, int shift) {
        this.pages = pages;
        this.shift = shift;
        this.mask = (1 << shift) - 1;
        this.type = pages[0].type();
        this.words = new long[pages.length][];
        this.nulls = new boolean[pages.length][];
        Dictionary shared = pages[0].dictionary();
        long lowest = Long.MAX_VALUE;
        long highest = Long.MIN_VALUE;
        boolean anyNulls = false;
        boolean anyHighs = false;
        for (int i = 0; i < pages.length; i++) {
            Vector page = pages[i];
            words[i] = page.words();
            nulls[i] = page.nulls();
            shared = page.dictionary() == shared ? shared : null;
            lowest = Math.min(lowest, page.min());
            highest = Math.max(highest, page.max());
            anyNulls |= page.nulls() != null;
            anyHighs |= page.highs() != null;
        }
        this.dictionary = shared;
        this.text = type.kind().isBytes() && shared == null ? new PagedText(pages, shift) : null;
        this.min = lowest;
        this.max = highest;
        this.hasNulls = anyNulls;
        this.hasHighs = anyHighs;
    }

    /** Returns the bits that hold any position of a page of {@code rows}. */
    static int shiftFor(int rows) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(rows, 1) - 1);
    }

    /** Returns how many of the first {@code count} ids have no more text than this together, and at least one. */
    int rowsWithin(long textBytes, int[] ids, int count) {
        long bytes = 0;
        for (int i = 0; text != null && i < count; i++) {
            bytes += text.end(ids[i]) - text.start(ids[i]);
            if (bytes > textBytes) {
                return Math.max(1, i);
            }
        }
        return count;
    }

    Type type() {
        return type;
    }

    boolean hasNulls() {
        return hasNulls;
    }

    boolean isNull(int id) {
        return pages[id >>> shift].isNull(id & mask);
    }

    /** Fills {@code out} with the values of the first {@code count} ids. */
    void gather(int[] ids, int count, Vector out) {

        if (text != null) {
            text.gather(type, ids, count, out);
        } else if (dictionary != null) {
            gatherWords(ids, count, out.resetCodes(type, count, dictionary));
        } else {
            gatherWords(ids, count, out.resetWords(type, count));
            out.setRange(min, max);
        }
        if (hasHighs) {
            gatherHighs(ids, count, out.writableHighs());
        }
        if (hasNulls) {
            gatherNulls(ids, count, out.writableNulls());
        }
    }

    private void gatherWords(int[] ids, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = words[ids[i] >>> shift][ids[i] & mask];
        }
    }

    private void gatherHighs(int[] ids, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = pages[ids[i] >>> shift].high(ids[i] & mask);
        }
    }

    private void gatherNulls(int[] ids, int count, boolean[] out) {
        for (int i = 0; i < count; i++) {
            // Not one expression with &&, which would branch on the flag.
            boolean[] flags = nulls[ids[i] >>> shift];
            if (flags == null) {
                out[i] = false;
            } else {
                out[i] = flags[ids[i] & mask];
            }
        }
    }
}
