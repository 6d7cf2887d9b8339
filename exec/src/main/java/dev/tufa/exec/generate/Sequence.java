package dev.tufa.exec.generate;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;

/** One worker's place in the values of one generator. */
interface Sequence {
    /** Reads the arguments for a batch. */
    void open(MaterializedBatch batch);

    /** Moves to the first value for a row, and returns how many there are. */
    long start(int row);

    /** Appends the next values, of which there are at least {@code count}. */
    void appendTo(Vector out, int count);
}
