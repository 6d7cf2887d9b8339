package dev.tufa.jdbc.api;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.type.Schema;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query's result, computed as it is read. It holds memory until it ends, fails or is closed. */
public interface BatchStream extends AutoCloseable {
    /** Returns the names and types of the columns. */
    Schema schema();

    /**
     * Returns the next batch, which is never empty, or null after the last. The caller closes each batch; until then it
     * stays readable, even after the stream and the connection are closed.
     */
    @Nullable
    MaterializedBatch next() throws SQLException;

    /**
     * Returns the rows of the next batch as records, or null after the last. Each component takes the column of its
     * name, in any case and with underscores ignored; other columns are left out. A value that the component cannot
     * hold exactly is an error.
     */
    <R extends Record> @Nullable List<R> nextRecords(Class<R> type) throws SQLException;

    /** Stops the query, and waits for a {@link #next} on another thread to fail. */
    @Override
    void close();
}
