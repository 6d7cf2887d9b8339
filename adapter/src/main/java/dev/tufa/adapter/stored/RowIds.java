package dev.tufa.adapter.stored;

import java.util.Arrays;

/**
 * The ascending ids of a segment's positions, of which there is at least one. They stay in memory when the values do
 * not, so those that compaction has thinned out are kept as a bitmap of their range, unless a list is smaller.
 */
final class RowIds {
    private static final long[] NONE = {};
    private static final int BYTES_PER_WORD = Long.BYTES + Integer.BYTES;

    private final long first;
    private final long last;
    private final int count;
    private final long[] list;
    private final long[] bits;

    /** How many ids come before each word of {@link #bits}. */
    private final int[] ranks;

    private RowIds(long first, long last, int count, long[] list, long[] bits) {
        this.first = first;
        this.last = last;
        this.count = count;
        this.list = list;
        this.bits = bits;
        this.ranks = new int[bits.length];
        for (int word = 1; word < bits.length; word++) {
            ranks[word] = ranks[word - 1] + Long.bitCount(bits[word - 1]);
        }
    }

    static RowIds consecutive(long first, int count) {
        return new RowIds(first, first + count - 1, count, NONE, NONE);
    }

    /** May keep the array. */
    static RowIds of(long[] ids) {
        long first = ids[0];
        long last = ids[ids.length - 1];
        long words = (last - first) / Long.SIZE + 1;
        if (last - first == ids.length - 1) {
            return consecutive(first, ids.length);
        } else if (words * BYTES_PER_WORD >= (long) Long.BYTES * ids.length) {
            return new RowIds(first, last, ids.length, ids, NONE);
        }
        long[] bits = new long[(int) words];
        for (long id : ids) {
            bits[(int) ((id - first) >>> 6)] |= 1L << (id - first);
        }
        return new RowIds(first, last, ids.length, NONE, bits);
    }

    int count() {
        return count;
    }

    long last() {
        return last;
    }

    boolean isConsecutive() {
        return last - first == count - 1;
    }

    boolean sameAs(RowIds other) {
        return first == other.first
                && count == other.count
                && Arrays.equals(list, other.list)
                && Arrays.equals(bits, other.bits);
    }

    long memorySize() {
        return (long) Long.BYTES * list.length + (long) BYTES_PER_WORD * bits.length;
    }

    long get(int position) {
        if (isConsecutive()) {
            return first + position;
        }
        return list.length > 0 ? list[position] : select(position);
    }

    private long select(int position) {
        int word = 0;
        for (int length = ranks.length; length > 1; length -= length >>> 1) {
            word += ranks[word + (length >>> 1)] <= position ? length >>> 1 : 0;
        }
        long rest = bits[word];
        for (int before = position - ranks[word]; before > 0; before--) {
            rest &= rest - 1;
        }
        return first + (long) Long.SIZE * word + Long.numberOfTrailingZeros(rest);
    }

    /** Returns the first position whose id is at least {@code id}, which must not exceed the last one. */
    int positionFrom(long id) {
        long offset = Math.max(0, id - first);
        if (isConsecutive()) {
            return (int) offset;
        } else if (list.length > 0) {
            int found = Arrays.binarySearch(list, id);
            return found >= 0 ? found : -found - 1;
        }
        int word = (int) (offset >>> 6);
        return ranks[word] + Long.bitCount(bits[word] & ~(-1L << offset));
    }

    /** Whether there is such an id, which must not exceed the last one. */
    boolean contains(long id) {
        return bits.length == 0
                ? get(positionFrom(id)) == id
                : id >= first && (bits[(int) ((id - first) >>> 6)] >>> (id - first) & 1) != 0;
    }

    /** Writes all the ids to the start of an array, and returns it. */
    long[] copyTo(long[] out) {
        for (int position = 0; bits.length == 0 && position < count; position++) {
            out[position] = get(position);
        }
        for (int word = 0; word < bits.length; word++) {
            int position = ranks[word];
            for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
                out[position++] = first + (long) Long.SIZE * word + Long.numberOfTrailingZeros(rest);
            }
        }
        return out;
    }
}
