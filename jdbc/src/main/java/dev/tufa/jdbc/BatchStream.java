package dev.tufa.jdbc;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A query's result, computed as it is read. It holds memory until it ends, fails or is closed. */
public final class BatchStream implements AutoCloseable {
    private final Schema schema;
    private final BatchReader batches;
    private final Execution execution;
    private final ZoneId zone;
    private final Runnable onClose;
    private @Nullable ResultRecords<?> records;
    private @Nullable SQLException failure;
    private boolean closed;

    BatchStream(Schema schema, BatchReader batches, Execution execution, ZoneId zone, Runnable onClose) {
        this.zone = zone;
        this.schema = schema;
        this.batches = batches;
        this.execution = execution;
        this.onClose = onClose;
    }

    public Schema schema() {
        return schema;
    }

    /**
     * Returns the next batch, which is never empty, or null after the last. The caller closes each batch; until then it
     * stays readable, even after the stream and the connection are closed.
     */
    public synchronized @Nullable MaterializedBatch next() throws SQLException {
        if (failure != null) {
            // A failed result must never look like one that ended.
            throw failure;
        } else if (closed) {
            throw Errors.of(SqlState.INVALID_CURSOR_STATE, "the result is closed");
        }
        try {
            return execution.call(this::nextWithRows).orElse(null);
        } catch (SQLException e) {
            failure = e;
            throw e;
        }
    }

    /**
     * Returns the rows of the next batch as records, or null after the last. Each component takes the column of its
     * name, in any case and with underscores ignored; other columns are left out. A value that the component cannot
     * hold exactly is an error.
     */
    @SuppressWarnings("unchecked") // The reader is for this very class.
    public synchronized <R extends Record> @Nullable List<R> nextRecords(Class<R> type) throws SQLException {
        if (records == null || records.type() != type) {
            records = Errors.guard(() -> new ResultRecords<>(Errors.notNull(type, "class"), schema, zone));
        }
        ResultRecords<R> reader = (ResultRecords<R>) records;
        try (MaterializedBatch batch = next()) {
            return batch == null ? null : Errors.guard(() -> reader.read(batch));
        } catch (SQLException e) {
            failure = e;
            throw e;
        }
    }

    private Optional<MaterializedBatch> nextWithRows() {
        MaterializedBatch batch = batches.next();
        while (batch != null && batch.isEmpty()) {
            batch.close();
            batch = batches.next();
        }
        return Optional.ofNullable(batch);
    }

    /** Stops the query, and waits for a {@link #next} on another thread to fail. */
    @Override
    public void close() {
        execution.cancel();
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            batches.close();
        }
        onClose.run();
    }
}
