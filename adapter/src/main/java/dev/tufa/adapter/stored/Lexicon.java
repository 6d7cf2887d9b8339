package dev.tufa.adapter.stored;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A dictionary with an index from text to code. Its entries never change: coding new strings gives a longer lexicon,
 * in which every old code means what it did.
 */
final class Lexicon {
    static final Lexicon EMPTY = new Lexicon(new Entries(), new Object());

    private static final int MOST_ENTRIES = 4096;
    private static final int MOST_BYTES = 256 << 10;
    /** So few strings are worth coding even if none repeats, because a join with a large table will repeat them. */
    private static final int FEW_ENTRIES = 256;

    private final Entries entries;
    private final @Nullable Dictionary dictionary;

    /** Shared by the lexicons that grew from one another. */
    private final Object lineage;

    private @Nullable Reservation reservation;
    private int users;

    private Lexicon(Entries entries, Object lineage) {
        this.lineage = lineage;
        this.entries = entries;
        this.dictionary = entries.size == 0 ? null : entries.toDictionary();
    }

    @Nullable
    Dictionary dictionary() {
        return dictionary;
    }

    /** Has the lexicon count in a budget until {@link #dropUser}: once, however many users it has. */
    void addUser(MemoryPool memory, String consumer) {
        if (!join(null)) {
            // Reserving may evict chunks, which drops users of any lexicon, so it must not happen under the lock.
            Reservation first = memory.reserve(consumer);
            first.resize(requireNonNull(dictionary).memorySize() + (long) Short.BYTES * entries.slots.length);
            join(first);
        }
    }

    /** Adds a user, unless it would be the first and brings no reservation. */
    private synchronized boolean join(@Nullable Reservation offered) {
        if (users == 0) {
            reservation = offered;
        } else if (offered != null) {
            offered.close();
        }
        users += reservation == null ? 0 : 1;
        return reservation != null;
    }

    synchronized void dropUser() {
        if (--users == 0) {
            requireNonNull(reservation).close();
        }
    }

    /**
     * Writes the code of each string to {@code codes}, and returns the lexicon that they belong to: this one, a longer
     * one, or a fresh one if this is full. Returns null, early, if the text does not repeat enough.
     */
    @Nullable
    Lexicon encode(Vector text, long[] codes) {
        int repeating = text.count() / 2;
        Lexicon longer = extend(text, codes, Math.max(FEW_ENTRIES, entries.size + repeating));
        return longer != null || this == EMPTY ? longer : EMPTY.extend(text, codes, repeating);
    }

    /** As {@link #encode}, for the entries of a dictionary. Returns null only if no lexicon can hold them. */
    @Nullable
    Lexicon include(Dictionary other, long[] codes) {
        Vector text = new Vector();
        text.resetSpans(Type.VARCHAR, other.size(), other.bytes());
        System.arraycopy(other.offsets(), 0, text.starts(), 0, other.size());
        System.arraycopy(other.offsets(), 1, text.ends(), 0, other.size());
        Lexicon longer = extend(text, codes, MOST_ENTRIES);
        return longer != null || this == EMPTY ? longer : EMPTY.extend(text, codes, MOST_ENTRIES);
    }

    private @Nullable Lexicon extend(Vector text, long[] codes, int mostEntries) {
        byte[] bytes = text.bytes();
        int[] starts = text.starts();
        int[] ends = text.ends();
        boolean[] nulls = text.nulls();
        Entries known = entries;
        for (int row = 0; row < text.count(); row++) {
            int code = nulls != null && nulls[row] ? 0 : known.find(bytes, starts[row], ends[row]);
            if (code < 0) {
                if (known.size >= Math.min(mostEntries, MOST_ENTRIES)
                        || ends[row] - starts[row] > MOST_BYTES - known.offsets[known.size]) {
                    return null;
                }
                known = known == entries ? new Entries(entries) : known;
                code = known.add(bytes, starts[row], ends[row]);
            }
            codes[row] = code;
        }
        return known == entries ? this : new Lexicon(known, this == EMPTY ? new Object() : lineage);
    }

    /** Whether this is a longer lexicon in which all the codes of {@code older} mean the same. */
    boolean grewFrom(Lexicon older) {
        return lineage == older.lineage && entries.size > older.entries.size;
    }

    /** An open-addressed set of strings, numbered in order of arrival. Changed only before a lexicon takes it. */
    private static final class Entries {
        private byte[] bytes = new byte[64];
        private int[] offsets = new int[8];
        /** Each slot holds a code plus one, or 0 if it is free. */
        private short[] slots = new short[64];

        private int size;

        Entries() {}

        Entries(Entries original) {
            bytes = original.bytes.clone();
            offsets = original.offsets.clone();
            slots = original.slots.clone();
            size = original.size;
        }

        int find(byte[] source, int start, int end) {
            return slots[slotOf(source, start, end)] - 1;
        }

        private int slotOf(byte[] source, int start, int end) {
            int mask = slots.length - 1;
            int slot = (int) Hashes.ofBytes(source, start, end) & mask;
            while (slots[slot] != 0
                    && !Arrays.equals(bytes, offsets[slots[slot] - 1], offsets[slots[slot]], source, start, end)) {
                slot = (slot + 1) & mask;
            }
            return slot;
        }

        int add(byte[] source, int start, int end) {
            int used = offsets[size];
            bytes = Bytes.ensureCapacity(bytes, used + end - start, used);
            offsets = Ints.ensureCapacity(offsets, size + 2, size);
            System.arraycopy(source, start, bytes, used, end - start);
            offsets[++size] = used + end - start;
            int firstUnplaced = size - 1;
            if (size > slots.length / 4) {
                slots = new short[2 * slots.length];
                firstUnplaced = 0;
            }
            for (int code = firstUnplaced; code < size; code++) {
                slots[slotOf(bytes, offsets[code], offsets[code + 1])] = (short) (code + 1);
            }
            return size - 1;
        }

        Dictionary toDictionary() {
            bytes = Arrays.copyOf(bytes, offsets[size]);
            offsets = Arrays.copyOf(offsets, size + 1);
            return new Dictionary(bytes, offsets);
        }
    }
}
