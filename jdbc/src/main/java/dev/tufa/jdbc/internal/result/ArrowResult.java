package dev.tufa.jdbc.internal.result;

import com.google.common.collect.Lists;
import dev.tufa.adapter.arrow.ArrowBatch;
import dev.tufa.adapter.arrow.ArrowBuffer;
import dev.tufa.adapter.arrow.ArrowEncoder;
import dev.tufa.adapter.arrow.ArrowSchema;
import dev.tufa.exec.backend.AdaptiveBackend;
import dev.tufa.exec.backend.ArrowBackend;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.jdbc.api.BatchStream;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.jspecify.annotations.Nullable;

/** A query's result as an Arrow reader. A failure of the query is the cause of an IOException. */
public final class ArrowResult extends ArrowReader {
    private static final int CHUNK_BYTES = 16 << 10;

    private final Vector scratch = new Vector();
    private final byte[] chunk = new byte[CHUNK_BYTES];
    private final BatchStream stream;
    private final @Nullable ArrowBackend sharing;

    private ArrowResult(BufferAllocator allocator, BatchStream stream, @Nullable ArrowBackend sharing) {
        super(allocator);
        this.stream = stream;
        this.sharing = sharing;
    }

    /** Buffers can be shared only among allocators with one root, so without one given it uses the backend's. */
    public static ArrowReader of(BatchStream stream, Backend backend, @Nullable BufferAllocator given) {
        try {
            Backend chosen = backend instanceof AdaptiveBackend adaptive ? adaptive.chosen() : backend;
            if (given != null) {
                return new ArrowResult(given, stream, null);
            }
            return chosen instanceof ArrowBackend arrow
                    ? new ArrowResult(arrow.allocator(), stream, arrow)
                    : new ArrowResult(new ArrowBackend().allocator(), stream, null);
        } catch (RuntimeException | LinkageError e) {
            stream.close();
            throw e;
        }
    }

    @Override
    protected org.apache.arrow.vector.types.pojo.Schema readSchema() {
        return MessageSerializer.deserializeSchema(Message.getRootAsMessage(ArrowSchema.message(stream.schema())));
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        VectorSchemaRoot root = getVectorSchemaRoot();
        try (MaterializedBatch batch = stream.next()) {
            root.clear();
            if (batch == null) {
                return false;
            }
            for (int column = 0; column < batch.columnCount(); column++) {
                load(batch, column, root.getVector(column));
            }
            root.setRowCount(batch.rowCount());
            return true;
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private void load(MaterializedBatch batch, int column, FieldVector target) {
        Kind kind = batch.schema().type(column).kind();
        boolean mayShare = kind.isNumeric() || kind.isDatetime() || kind == Kind.VARCHAR;
        if (sharing != null && mayShare && batch.selection().isAll(batch.positionCount())) {
            try (FieldVector shared = sharing.toArrow(target.getName(), batch.column(column))) {
                shared.makeTransferPair(target).transfer();
            }
            return;
        }
        Schema one = batch.schema().select(List.of(column));
        Column[] values = {batch.read(column, scratch)};
        copy(ArrowEncoder.encode(MaterializedBatch.borrowing(one, values, batch.rowCount())), target);
    }

    private void copy(ArrowBatch source, FieldVector target) {
        List<ArrowFieldNode> nodes =
                Lists.transform(source.nodes(), node -> new ArrowFieldNode(node.length(), node.nullCount()));
        List<ArrowBuf> buffers = new ArrayList<>();
        try {
            for (ArrowBuffer buffer : source.buffers()) {
                ArrowBuf copy = allocator.buffer(buffer.size());
                buffers.add(copy);
                for (long from = 0; from < buffer.size(); from += chunk.length) {
                    int length = (int) Math.min(chunk.length, buffer.size() - from);
                    buffer.read(from, chunk, length);
                    copy.writeBytes(chunk, 0, length);
                }
            }
            try (ArrowRecordBatch batch = new ArrowRecordBatch((int) source.rowCount(), nodes, buffers)) {
                new VectorLoader(VectorSchemaRoot.of(target)).load(batch);
            }
        } finally {
            buffers.forEach(ArrowBuf::close);
        }
    }

    /** Returns 0, since the batches are not read from bytes. */
    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    protected void closeReadSource() {
        stream.close();
    }
}
