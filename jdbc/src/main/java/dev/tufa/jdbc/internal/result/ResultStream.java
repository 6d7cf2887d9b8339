package dev.tufa.jdbc.internal.result;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import dev.tufa.jdbc.api.BatchStream;
import dev.tufa.jdbc.internal.mapping.ResultRecords;
import dev.tufa.jdbc.internal.value.Errors;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a query's batches within its execution, and keeps the first failure. */
public final class ResultStream implements BatchStream {
    private final Schema schema;
    private final BatchReader batches;
    private final Execution execution;
    private final ZoneId zone;
    private final Runnable onClose;
    private @Nullable ResultRecords<?> records;
    private @Nullable SQLException failure;
    private boolean closed;

    public ResultStream(Schema schema, BatchReader batches, Execution execution, ZoneId zone, Runnable onClose) {
        this.zone = zone;
        this.schema = schema;
        this.batches = batches;
        this.execution = execution;
        this.onClose = onClose;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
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

    @Override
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
