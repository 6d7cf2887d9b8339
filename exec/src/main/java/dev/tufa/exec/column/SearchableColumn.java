package dev.tufa.exec.column;

/** A column of exact words that can find the rows of a key, provided that it has no NULLs and never falls. */
public interface SearchableColumn extends Column {
    /**
     * Writes where the rows of each key from {@code keys[from]} up to {@code keys[to]} start and end, at the key's index.
     * The keys rise, and lie from the column's first word to its last. One without rows ends where it starts, which is
     * where they would be.
     */
    void findRuns(long[] keys, int from, int to, int[] starts, int[] ends);
}
