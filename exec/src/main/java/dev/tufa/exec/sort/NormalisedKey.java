package dev.tufa.exec.sort;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tufa.exec.column.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * All the keys of each row as one string of bits, which is never built whole: an entry holds a window on it above the
 * row's id. Entries are never negative, and since ids rise in input order, sorting entries is a stable sort.
 */
final class NormalisedKey {
    /** Text is read eight bytes at a time, from up to seven bits into the first. */
    private static final int MAX_WINDOW_BITS = 57;

    private final KeyField[] fields;
    private final long[] starts;
    private final int idBits;
    private final int idMask;
    private final int windowBits;

    NormalisedKey(List<KeyField> fields, int pageCount, int shift) {
        this.fields = fields.toArray(new KeyField[0]);
        this.starts = new long[this.fields.length + 1];
        for (int i = 0; i < this.fields.length; i++) {
            starts[i + 1] = starts[i] + this.fields[i].width();
        }
        this.idBits = PagedColumn.shiftFor(pageCount) + shift;
        checkArgument(idBits < Integer.SIZE, "row ids need %s bits", idBits);
        this.idMask = (int) ((1L << idBits) - 1);
        this.windowBits = Math.min(MAX_WINDOW_BITS, Long.SIZE - 1 - idBits);
    }

    int idBits() {
        return idBits;
    }

    int id(long entry) {
        return (int) entry & idMask;
    }

    /** Whether the key has bits at or after an offset. */
    boolean continuesAt(long offset) {
        return offset < starts[fields.length];
    }

    /** Returns the offset that follows the window that starts at {@code offset}. */
    long windowEnd(long offset) {
        return Math.min(offset + windowBits, starts[fields.length]);
    }

    /** Follows a {@link Page#move}, once the first window has been filled. */
    void pageMoved(int page, int[] order, Vector scratch) {
        for (int field = 0; field < fields.length; field++) {
            if (starts[field + 1] > windowEnd(0)) {
                fields[field].pageMoved(page, order, scratch);
            }
        }
    }

    /** Returns where a field lies in sorted entries, or -1 if they may not hold all of it. */
    int lowestBitInFirstWindow(int field) {
        // Text takes whole bytes, and the window starts after whatever prefix all its rows share.
        boolean afterText = Arrays.stream(fields, 0, field).anyMatch(TextField.class::isInstance);
        return afterText || starts[field + 1] > windowEnd(0) ? -1 : idBits + (int) (windowEnd(0) - starts[field + 1]);
    }

    /** Replaces the key bits of some entries with those of another entry. */
    void restore(long[] entries, int from, int to, long other) {
        long window = other & ~(long) idMask;
        for (int i = from; i < to; i++) {
            entries[i] = (entries[i] & idMask) | window;
        }
    }

    /** Replaces the key bits of some entries with the window that starts at {@code offset}. */
    void fill(long[] entries, int from, int to, long offset) {
        for (int i = from; i < to; i++) {
            entries[i] &= idMask;
        }
        pack(entries, from, to, offset, false);
    }

    /** As {@link #fill}, for the bare ids of all of one page's rows, in order. */
    void fillPage(long[] entries, long offset) {
        pack(entries, 0, entries.length, offset, true);
    }

    private void pack(long[] entries, int from, int to, long offset, boolean isPage) {
        long end = windowEnd(offset);
        for (int field = 0; field < fields.length; field++) {
            long first = Math.max(offset, starts[field]);
            long last = Math.min(end, starts[field + 1]);
            int target = idBits + (int) (end - last);
            if (first < last && isPage) {
                fields[field].packPage(entries, idMask, first - starts[field], (int) (last - first), target);
            } else if (first < last) {
                fields[field].pack(entries, from, to, idMask, first - starts[field], (int) (last - first), target);
            }
        }
    }

    /** Returns an offset, at least {@code offset}, up to which the keys of some entries all equal that of a row. */
    long skipEqual(long[] entries, int from, int to, int id, long offset) {
        long reached = offset;
        for (int field = 0; field < fields.length && reached >= starts[field]; field++) {
            if (reached < starts[field + 1]) {
                reached =
                        starts[field] + fields[field].skipEqual(entries, from, to, idMask, id, reached - starts[field]);
            }
        }
        return reached;
    }
}
