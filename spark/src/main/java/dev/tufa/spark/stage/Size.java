package dev.tufa.spark.stage;

import java.io.Serializable;

/** An amount of rows, and the length of their frames. */
public record Size(long rows, long bytes) implements Serializable {
    public static final Size NONE = new Size(0, 0);

    public Size plus(Size other) {
        return new Size(rows + other.rows, bytes + other.bytes);
    }

    /** Returns about what the rows take in an operator, where numbers are not packed as in a frame. */
    long memoryBytes(int columns) {
        return bytes + rows * Long.BYTES * (columns + 1);
    }
}
