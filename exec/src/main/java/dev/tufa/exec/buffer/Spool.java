package dev.tufa.exec.buffer;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Environment;
import dev.tufa.exec.pipeline.Profile;
import dev.tufa.exec.pipeline.QueryScope;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.type.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Rows that outlive their query, such as a result that is kept for a client. They are read in chunks, in any order and
 * any number of times, and move to a temporary file of their own once they take much of the budget. Thread-safe.
 */
public final class Spool implements Sink, AutoCloseable {
    /** A client may keep rows for as long as it likes, and queries cannot take their memory back. */
    private static final int SHARES_OF_BUDGET = 16;

    private final QueryScope scope;
    private final BatchBuffer buffer;
    private final long maxHeldBytes;
    private boolean closed;

    /** Makes an empty spool, which errors will call by {@code name}. */
    public Spool(Environment environment, String name, Schema schema) {
        this.scope = new QueryScope(environment, Bindings.NONE, new Cancellation());
        this.buffer = new BatchBuffer(scope.context(name, Profile.OFF), schema);
        this.maxHeldBytes = environment.memory().limitBytes() / SHARES_OF_BUDGET;
    }

    /** Copies the selected rows of a batch. They can be read after the next {@link #finish}. */
    @Override
    public synchronized void accept(MaterializedBatch batch) {
        checkOpen();
        buffer.accept(batch);
        if (buffer.heldBytes() > maxHeldBytes) {
            buffer.spill();
        }
    }

    /** Seals the rows so far. More may follow. */
    @Override
    public synchronized void finish() {
        checkOpen();
        buffer.finish();
    }

    public synchronized long rowCount() {
        return buffer.rowCount();
    }

    public synchronized int chunkCount() {
        return buffer.chunkCount();
    }

    public synchronized int rowCount(int chunk) {
        return buffer.rowCount(chunk);
    }

    /** Returns a chunk, which the caller closes, before or after the spool. */
    public synchronized MaterializedBatch read(int chunk) {
        checkOpen();
        try (MaterializedBatch rows = buffer.read(chunk)) {
            return rows.retain();
        }
    }

    /** Returns a reader of the sealed rows, which takes the spool over and has no more once it is closed. */
    public BatchReader intoReader() {
        return new BatchReader() {
            private int next;

            @Override
            public @Nullable MaterializedBatch next() {
                synchronized (Spool.this) {
                    return next < chunkCount() ? read(next++) : null;
                }
            }

            @Override
            public void close() {
                Spool.this.close();
            }
        };
    }

    private void checkOpen() {
        if (closed) {
            throw new TufaException(SqlState.INVALID_CURSOR_STATE, "the result is closed");
        }
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            scope.close();
        }
    }
}
