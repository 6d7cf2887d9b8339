package dev.tufa.exec.join;

import dev.tufa.exec.column.Vector;

/** Finds the first right row of a key. Making one also chains the rows of each key; after that it is immutable. */
interface KeyIndex {
    /** Writes the first right row of each key, or {@link JoinTable#END}. The scratch arrays are the caller's. */
    void find(Vector[] keys, int count, long[] wordScratch, int[] rowScratch, int[] firstRows);

    /** Whether every chain has one row. */
    boolean isUnique();

    long memorySize();
}
