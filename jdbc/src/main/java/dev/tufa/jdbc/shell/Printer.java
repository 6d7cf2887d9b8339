package dev.tufa.jdbc.shell;

import dev.tufa.exec.column.MaterializedBatch;
import java.io.IOException;

/** Prints one result in one format. */
interface Printer {
    /** Takes a batch that has rows, and is valid only during the call. */
    void add(MaterializedBatch batch) throws IOException;

    void finish() throws IOException;

    /** Says what was left out, once the result is finished. It is empty if nothing was. */
    default String omissions() {
        return "";
    }
}
