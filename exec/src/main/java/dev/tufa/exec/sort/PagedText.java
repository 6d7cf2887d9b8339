package dev.tufa.exec.sort;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.util.Arrays;

/** The strings of several pages, by row id. A NULL reads as the empty string. */
final class PagedText {
    private final byte[][] bytes;
    private final int[][] starts;
    private final int[][] ends;
    private final int shift;
    private final int mask;

    PagedText(Vector[] pages, int shift) {
        this.bytes = new byte[pages.length][];
        this.starts = new int[pages.length][];
        this.ends = new int[pages.length][];
        this.shift = shift;
        this.mask = (1 << shift) - 1;
        for (int i = 0; i < pages.length; i++) {
            set(i, pages[i]);
        }
    }

    void set(int index, Vector page) {
        bytes[index] = page.bytes();
        starts[index] = page.starts();
        ends[index] = endsWithNullsEmptied(page);
    }

    private static int[] endsWithNullsEmptied(Vector page) {
        boolean[] nulls = page.nulls();
        if (nulls == null) {
            return page.ends();
        }
        int[] pageStarts = page.starts();
        int[] pageEnds = Arrays.copyOf(page.ends(), page.count());
        for (int i = 0; i < pageEnds.length; i++) {
            pageEnds[i] = nulls[i] ? pageStarts[i] : pageEnds[i];
        }
        return pageEnds;
    }

    byte[] bytes(int id) {
        return bytes[id >>> shift];
    }

    int start(int id) {
        return starts[id >>> shift][id & mask];
    }

    int end(int id) {
        return ends[id >>> shift][id & mask];
    }

    /** Finds all the spans before it copies any bytes, so that the cache misses of each pass overlap. */
    void gather(Type type, int[] ids, int count, Vector out) {
        long byteCount = 0;
        for (int i = 0; i < count; i++) {
            byteCount += end(ids[i]) - start(ids[i]);
        }
        byte[] target = out.resetText(type, count, byteCount);
        int[] outStarts = out.starts();
        int[] outEnds = out.ends();
        int used = 0;
        for (int i = 0; i < count; i++) {
            int start = start(ids[i]);
            int length = end(ids[i]) - start;
            System.arraycopy(bytes(ids[i]), start, target, used, length);
            outStarts[i] = used;
            used += length;
            outEnds[i] = used;
        }
    }
}
