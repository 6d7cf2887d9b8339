package dev.tufa.planner.session;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What a statement returns: a count, or rows. */
public sealed interface Result {
    /** The rows that a statement stored, which is 0 for most DDL. */
    record Count(long rows) implements Result {}

    /** A stream of rows, computed as they are asked for. It holds a snapshot and memory until it ends or is closed. */
    final class Rows implements Result, BatchReader {
        private final Schema schema;
        private final BatchReader batches;
        private volatile boolean ended;

        Rows(Schema schema, BatchReader batches) {
            this.schema = schema;
            this.batches = batches;
        }

        public Schema schema() {
            return schema;
        }

        /** Returns the next batch, which the caller closes, or null after the last. */
        @Override
        public @Nullable MaterializedBatch next() {
            if (ended) {
                return null;
            }
            MaterializedBatch batch = null;
            try {
                batch = batches.next();
                ended = batch == null;
                return batch;
            } finally {
                if (batch == null) {
                    close();
                }
            }
        }

        /** Computes the first batch now, and returns the rows to read instead of these. */
        Rows begun() {
            Rows rows = this;
            AtomicReference<@Nullable MaterializedBatch> first = new AtomicReference<>(rows.next());
            return new Rows(rows.schema(), new BatchReader() {
                @Override
                public @Nullable MaterializedBatch next() {
                    MaterializedBatch batch = first.getAndSet(null);
                    return batch != null ? batch : rows.next();
                }

                @Override
                public void close() {
                    try (rows) {
                        MaterializedBatch unread = first.getAndSet(null);
                        if (unread != null) {
                            unread.close();
                        }
                    }
                }
            });
        }

        /** Stops the query. Any thread may call it, and more than once. */
        @Override
        public void close() {
            batches.close();
        }
    }
}
