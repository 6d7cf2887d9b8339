package dev.tufa.exec.backend;

/** Where each string or list of a column starts, and one more entry for where the last ends. */
interface Offsets {
    int get(int index);

    /** Writes the start and end of {@code rows} consecutive positions, less {@code shift}. */
    void readRange(int from, int rows, int shift, int[] starts, int[] ends);

    /** Writes the start and end of each listed position. */
    void readList(int[] positions, int rows, int[] starts, int[] ends);

    long memorySize();
}
