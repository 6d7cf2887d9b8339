package dev.tufa.jdbc.internal.result;

import dev.tufa.exec.buffer.Spool;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.type.Schema;
import dev.tufa.jdbc.api.BatchStream;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The batches behind a result set, by number. For one that scrolls they are kept, as far as they have been read. */
public final class ResultBatches {
    private final BatchStream stream;
    private final @Nullable Spool kept;
    private final Runnable release;

    /**
     * Takes a stream over.
     *
     * @param kept an empty spool, if batches are to be read again
     * @param release closes the spool
     */
    public ResultBatches(BatchStream stream, @Nullable Spool kept, Runnable release) {
        this.stream = stream;
        this.kept = kept;
        this.release = release;
    }

    Schema schema() {
        return stream.schema();
    }

    boolean canReread() {
        return kept != null;
    }

    /** Returns a batch, which the caller closes, or null past the last. If none are kept, it returns the next. */
    @Nullable
    MaterializedBatch read(int index) throws SQLException {
        if (kept == null) {
            return stream.next();
        }
        while (index >= kept.chunkCount()) {
            try (MaterializedBatch batch = stream.next()) {
                if (batch == null) {
                    return null;
                }
                kept.accept(batch);
                kept.finish();
            }
        }
        return kept.read(index);
    }

    /** Lets go of the query, when no more of its rows are wanted. */
    void stopQuery() {
        stream.close();
    }

    /** Any thread may call it, and more than once. */
    public void close() {
        stream.close();
        release.run();
    }
}
