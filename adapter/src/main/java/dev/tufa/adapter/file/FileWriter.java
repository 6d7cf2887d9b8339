package dev.tufa.adapter.file;

import dev.tufa.exec.column.MaterializedBatch;
import java.io.IOException;
import java.util.List;

/**
 * Writes one file as a series of blocks. Workers encode blocks in parallel, in memory; the blocks are then written one
 * at a time, in row order. A writer that fails is dropped, so it holds nothing that needs closing.
 */
public interface FileWriter {
    /** Returns how many rows a block should have. It gets fewer at the end, or when they take too much memory. */
    default int blockRows() {
        return 16_384;
    }

    /** Writes what comes before the rows. It is called once, before any block is written. */
    default void start() throws IOException {}

    /** Encodes batches of at least one row each, which are valid only during the call. Thread-safe. */
    Block encode(List<MaterializedBatch> batches);

    /** Writes what comes after the rows, of which there may have been none. */
    default void finish() throws IOException {}

    /** Rows that are ready for the file. */
    interface Block {
        /** Appends them to the writer's stream. */
        void write() throws IOException;
    }

    /** Returns about how much memory each block that is written takes until the file is finished. */
    default long footerBytesPerBlock() {
        return 0;
    }
}
