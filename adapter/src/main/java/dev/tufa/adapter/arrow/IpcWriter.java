package dev.tufa.adapter.arrow;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.tufa.adapter.file.FileWriter;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Writes an IPC stream, or a file, which is a stream between two marks and with a footer that lists its batches. */
final class IpcWriter implements FileWriter {
    private final Schema schema;
    private final Codec codec;
    private final boolean isStream;
    private final OutputStream out;
    private final List<IpcMetadata.Extent> batches = new ArrayList<>();
    private long position;

    IpcWriter(Schema schema, Codec codec, boolean isStream, OutputStream out) {
        this.schema = schema;
        this.codec = codec;
        this.isStream = isStream;
        this.out = out;
    }

    @Override
    public void start() throws IOException {
        if (!isStream) {
            writePadded(IpcIndex.MAGIC.getBytes(StandardCharsets.US_ASCII));
        }
        writeMetadata(ArrowSchema.message(schema));
    }

    @Override
    public Block encode(List<MaterializedBatch> rows) {
        ArrowBatch batch = ArrowEncoder.encode(join(rows));
        List<byte[]> body = batch.buffers().stream()
                .map(buffer -> codec.compress(buffer.toByteArray()))
                .toList();
        ByteBuffer metadata = IpcMetadata.batchMessage(batch, Lists.transform(body, bytes -> bytes.length), codec);
        return () -> {
            long start = position;
            writeMetadata(metadata);
            long bodyStart = position;
            for (byte[] buffer : body) {
                writePadded(buffer);
            }
            batches.add(new IpcMetadata.Extent(start, (int) (bodyStart - start), position - bodyStart));
        };
    }

    private MaterializedBatch join(List<MaterializedBatch> rows) {
        Vector[] columns = Vector.array(schema.size());
        Vector scratch = new Vector();
        for (int column = 0; column < columns.length; column++) {
            columns[column].clear(schema.type(column));
            for (MaterializedBatch batch : rows) {
                columns[column].append(batch.read(column, scratch));
            }
        }
        return MaterializedBatch.borrowing(
                schema,
                columns,
                rows.stream().mapToInt(MaterializedBatch::rowCount).sum());
    }

    @Override
    public void finish() throws IOException {
        writeMetadata(ByteBuffer.allocate(0));
        if (!isStream) {
            byte[] footer = ArrowBuffer.of(IpcMetadata.footer(schema, batches)).toByteArray();
            out.write(footer);
            writeInt(footer.length);
            out.write(IpcIndex.MAGIC.getBytes(StandardCharsets.US_ASCII));
        }
    }

    private void writeMetadata(ByteBuffer metadata) throws IOException {
        writeInt(IpcMessage.MARKER);
        writeInt(IpcMetadata.padded(metadata.remaining()));
        writePadded(ArrowBuffer.of(metadata).toByteArray());
    }

    private void writeInt(int value) throws IOException {
        out.write(Ints.toByteArray(Integer.reverseBytes(value)));
        position += Integer.BYTES;
    }

    private void writePadded(byte[] bytes) throws IOException {
        int padded = IpcMetadata.padded(bytes.length);
        out.write(bytes);
        out.write(new byte[padded - bytes.length]);
        position += padded;
    }
}
