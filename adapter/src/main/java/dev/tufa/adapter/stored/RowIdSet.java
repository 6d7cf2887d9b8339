package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Reservation;
import java.util.BitSet;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A set of row ids, as bitmaps of the pages that hold any. Used by one thread at a time. */
final class RowIdSet implements AutoCloseable {
    private static final int PAGE_BITS = 14;
    private static final int PAGE_WORDS = (1 << PAGE_BITS) / Long.SIZE;
    private static final long[] NO_IDS = new long[PAGE_WORDS];

    private final NavigableMap<Long, long[]> pages = new TreeMap<>();
    private final Reservation reservation;
    private long recentNumber = -1;
    private long[] recent = NO_IDS;

    /** Ids as the words of a bitmap, which any thread can make without the set. */
    static final class Words {
        private final long[] firstIds;
        private final long[] bits;
        private int count;

        private Words(int most) {
            this.firstIds = new long[most];
            this.bits = new long[most];
        }

        /** Returns null unless there are ids, they rise, and none is NULL. */
        static @Nullable Words of(Vector ids) {
            long[] values = ids.words();
            int rows = ids.count();
            if (rows == 0 || ids.nulls() != null || !rise(values, rows)) {
                return null;
            }
            Words words = new Words((int) Math.min(rows, (values[rows - 1] - values[0]) / Long.SIZE + 2));
            for (int row = 0; row < rows; words.count++) {
                long first = values[row] & -Long.SIZE;
                long word = 0;
                for (; row < rows && values[row] < first + Long.SIZE; row++) {
                    word |= 1L << values[row];
                }
                words.firstIds[words.count] = first;
                words.bits[words.count] = word;
            }
            return words;
        }

        private static boolean rise(long[] ids, int count) {
            long falls = 0;
            for (int row = 1; row < count; row++) {
                falls |= ids[row] - ids[row - 1] - 1;
            }
            return falls >= 0;
        }
    }

    RowIdSet(MemoryPool memory) {
        this.reservation = memory.reserve("the list of rows to delete");
    }

    boolean isEmpty() {
        return pages.isEmpty();
    }

    /** Returns false if the id was there already. */
    boolean add(long id) {
        boolean added = !contains(id);
        writablePage(id)[wordOf(id)] |= 1L << id;
        return added;
    }

    /** Adds all the ids, or returns false and adds none if one of them was there already. */
    boolean addAllNew(Words ids) {
        for (int i = 0; i < ids.count; i++) {
            if ((word(ids.firstIds[i]) & ids.bits[i]) != 0) {
                return false;
            }
        }
        for (int i = 0; i < ids.count; i++) {
            writablePage(ids.firstIds[i])[wordOf(ids.firstIds[i])] |= ids.bits[i];
        }
        return true;
    }

    private static int wordOf(long id) {
        return (int) (id >>> 6) & (PAGE_WORDS - 1);
    }

    private long[] page(long id) {
        if (id >>> PAGE_BITS != recentNumber) {
            recentNumber = id >>> PAGE_BITS;
            recent = pages.getOrDefault(recentNumber, NO_IDS);
        }
        return recent;
    }

    private long[] writablePage(long id) {
        if (page(id) == NO_IDS) {
            reservation.grow((long) Long.BYTES * PAGE_WORDS);
            recent = new long[PAGE_WORDS];
            pages.put(recentNumber, recent);
        }
        return recent;
    }

    private long word(long id) {
        return page(id)[wordOf(id)];
    }

    boolean contains(long id) {
        return (word(id) >>> id & 1) != 0;
    }

    /** Returns which of {@code count} consecutive ids are in the set, counted from the first. */
    BitSet among(long first, int count) {
        int shift = (int) first & (Long.SIZE - 1);
        long[] words = new long[(shift + count) / Long.SIZE + 2];
        for (int done = 0, length; done < words.length; done += length) {
            long id = first + (long) Long.SIZE * done;
            length = Math.min(words.length - done, PAGE_WORDS - wordOf(id));
            System.arraycopy(page(id), wordOf(id), words, done, length);
        }
        if (shift > 0) {
            Bitmaps.shiftDown(words, shift);
        }
        BitSet positions = BitSet.valueOf(words);
        positions.clear(count, Long.SIZE * words.length);
        return positions;
    }

    /** Returns the least id that is at least {@code from}, or {@link Long#MAX_VALUE}. */
    long next(long from) {
        long id = from;
        while (true) {
            long rest = word(id) >>> id;
            if (rest != 0) {
                return id + Long.numberOfTrailingZeros(rest);
            } else if (page(id) != NO_IDS) {
                id = (id | (Long.SIZE - 1)) + 1;
                continue;
            }
            Long later = pages.higherKey(id >>> PAGE_BITS);
            if (later == null) {
                return Long.MAX_VALUE;
            }
            id = later << PAGE_BITS;
        }
    }

    @Override
    public void close() {
        reservation.close();
    }
}
