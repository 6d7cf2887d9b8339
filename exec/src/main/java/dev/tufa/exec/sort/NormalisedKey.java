package dev.tufa.exec.sort;

import static com.google.common.base.Preconditions.checkArgument;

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

    /** Replaces the key bits of some entries with the window that starts at {@code offset}. */
    void fill(long[] entries, int from, int to, long offset) {
        for (int i = from; i < to; i++) {
            entries[i] &= idMask;
        }
        long end = windowEnd(offset);
        for (int field = 0; field < fields.length; field++) {
            long first = Math.max(offset, starts[field]);
            long last = Math.min(end, starts[field + 1]);
            if (first < last) {
                int target = idBits + (int) (end - last);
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
