package dev.tufa.exec.sort;

import dev.tufa.exec.column.Vector;

/** One part of a {@link NormalisedKey}: a string of bits for each row, whose order is the order wanted. */
sealed interface KeyField permits WordField, TextField {
    /** Returns how many bits each row has. */
    long width();

    /** Adds {@code bits} of each entry's field, from {@code offset} on, to the entry at bit {@code target}. */
    void pack(long[] entries, int from, int to, int idMask, long offset, int bits, int target);

    /** As {@link #pack}, for the entries of all of one page's rows, in order. */
    default void packPage(long[] entries, int idMask, long offset, int bits, int target) {
        pack(entries, 0, entries.length, idMask, offset, bits, target);
    }

    /** Follows a {@link Page#move}. */
    void pageMoved(int page, int[] order, Vector scratch);

    /** Returns an offset, at least {@code offset}, up to which all the entries' fields equal that of row {@code id}. */
    default long skipEqual(long[] entries, int from, int to, int idMask, int id, long offset) {
        return offset;
    }
}
