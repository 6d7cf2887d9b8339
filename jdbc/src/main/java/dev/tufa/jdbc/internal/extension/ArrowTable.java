package dev.tufa.jdbc.internal.extension;

import dev.tufa.adapter.arrow.ArrowBatch;
import dev.tufa.adapter.arrow.ArrowBuffer;
import dev.tufa.adapter.arrow.ArrowDecoder;
import dev.tufa.adapter.arrow.ArrowDictionaries;
import dev.tufa.adapter.arrow.ArrowSchema;
import dev.tufa.adapter.arrow.RowRange;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanContext;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import dev.tufa.jdbc.internal.mapping.UserCode;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.util.DictionaryUtility;
import org.jspecify.annotations.Nullable;

/** The batches of an Arrow reader as a table, which can be scanned once. */
public final class ArrowTable implements Table {
    private final String label;
    private final ArrowReader reader;
    private final ArrowSchema fields;
    private final AtomicBoolean taken = new AtomicBoolean();

    public ArrowTable(String name, ArrowReader reader) {
        this.label = "the Arrow reader of table \"" + name + "\"";
        this.reader = reader;
        try {
            Set<Long> dictionaryIds = new HashSet<>();
            org.apache.arrow.vector.types.pojo.Schema sent = new org.apache.arrow.vector.types.pojo.Schema(
                    reader.getVectorSchemaRoot().getSchema().getFields().stream()
                            .map(field -> DictionaryUtility.toMessageFormat(field, reader, dictionaryIds))
                            .toList());
            this.fields = ArrowSchema.read(MessageSerializer.serializeMetadata(sent, IpcOption.DEFAULT));
        } catch (IOException | RuntimeException e) {
            throw UserCode.failed(label, e);
        }
    }

    @Override
    public Schema schema() {
        return fields.schema();
    }

    @Override
    public boolean isOneShot() {
        return true;
    }

    @Override
    public List<Split> splits(ScanRequest request) {
        ArrowDecoder decoder = new ArrowDecoder(fields, request.columns(), false);
        return List.of(backend -> {
            if (taken.getAndSet(true)) {
                throw new TufaException(
                        SqlState.OBJECT_CLOSED,
                        label + " has been scanned already; to read its rows more"
                                + " than once, first store them with CREATE TABLE AS");
            }
            return new Batches(decoder, request.context());
        });
    }

    /** Closes the reader, unless a scan has taken it and so closes it. */
    public void release() {
        try {
            if (!taken.getAndSet(true)) {
                closeReader();
            }
        } catch (TufaException ignored) {
            // Nothing was read from it, and whichever statement let go of the table last must not fail for that.
        }
    }

    private void closeReader() {
        try {
            reader.close();
        } catch (IOException | RuntimeException e) {
            throw UserCode.failed(label, e);
        }
    }

    /** Returns a view of a root's buffers, which lasts until it is next loaded. */
    private static ArrowBatch view(VectorSchemaRoot root) {
        try (ArrowRecordBatch batch = new VectorUnloader(root).getRecordBatch()) {
            return new ArrowBatch(
                    batch.getLength(),
                    batch.getNodes().stream()
                            .map(node -> new ArrowBatch.Node(node.getLength(), node.getNullCount()))
                            .toList(),
                    batch.getBuffers().stream()
                            .<ArrowBuffer>map(buffer -> new View(buffer, buffer.writerIndex()))
                            .toList(),
                    Objects.requireNonNullElse(batch.getVariadicBufferCounts(), List.of()));
        }
    }

    private record View(ArrowBuf buffer, long size) implements ArrowBuffer {
        @Override
        public void read(long offset, byte[] target, int length) {
            buffer.getBytes(offset, target, 0, length);
        }
    }

    /** A reader may refill a dictionary in place, so those of each batch count as new. */
    private final class Dictionaries implements ArrowDictionaries {
        private final Map<Long, Values> known = new HashMap<>();

        @Override
        public @Nullable Values get(long id) {
            org.apache.arrow.vector.dictionary.Dictionary dictionary = reader.lookup(id);
            return dictionary == null
                    ? null
                    : known.computeIfAbsent(id, absent -> new Values() {
                        @Override
                        public List<ArrowBatch> batches() {
                            return List.of(view(VectorSchemaRoot.of(dictionary.getVector())));
                        }

                        @Override
                        public ArrowDictionaries dictionaries(int batch) {
                            return Dictionaries.this;
                        }
                    });
        }
    }

    private final class Batches implements BatchReader {
        private final ArrowDecoder decoder;
        private final ScanContext context;
        private @Nullable RowRange rows;
        private long rowsBefore;
        private boolean closed;

        Batches(ArrowDecoder decoder, ScanContext context) {
            this.decoder = decoder;
            this.context = context;
        }

        @Override
        public @Nullable MaterializedBatch next() {
            try {
                MaterializedBatch batch = rows == null ? null : rows.lend(context.batchRows());
                while (batch == null && reader.loadNextBatch()) {
                    context.checkCancelled();
                    ArrowBatch loaded = view(reader.getVectorSchemaRoot());
                    rows = decoder.open(loaded, new Dictionaries()).limit(0, loaded.rowCount(), rowsBefore);
                    rowsBefore += loaded.rowCount();
                    batch = rows.lend(context.batchRows());
                }
                return batch;
            } catch (TufaException e) {
                throw UserCode.at(label, e);
            } catch (IOException | RuntimeException e) {
                throw UserCode.failed(label, e);
            }
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                closeReader();
            }
        }
    }
}
