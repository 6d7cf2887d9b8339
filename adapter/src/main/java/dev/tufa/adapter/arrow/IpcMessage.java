package dev.tufa.adapter.arrow;

import com.google.common.base.Suppliers;
import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Reservation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/** One message of a file or stream: a marker, the length of its metadata, the metadata and a body. */
final class IpcMessage {
    /** Precedes each length, except in what was written before Arrow 0.15. */
    static final int MARKER = -1;

    private final IpcInput input;
    private final ByteBuffer metadata;
    private final long bodyStart;

    private IpcMessage(IpcInput input, ByteBuffer metadata, long bodyStart) {
        this.input = input;
        this.metadata = metadata;
        this.bodyStart = bodyStart;
    }

    static IpcMessage at(IpcInput input, long offset) {
        int length = input.read(offset, Integer.BYTES).getInt();
        long start = offset + Integer.BYTES;
        if (length == MARKER) {
            length = input.read(start, Integer.BYTES).getInt();
            start += Integer.BYTES;
        }
        return new IpcMessage(input, input.read(start, length), start + length);
    }

    static void checkVersion(Message message) {
        if (message.version() < MetadataVersion.V4 || message.version() > MetadataVersion.V5) {
            throw TufaException.unsupported("version " + (message.version() + 1) + " of Arrow's metadata");
        }
    }

    /** Whether this is the empty message that ends a stream. */
    boolean isEnd() {
        return !metadata.hasRemaining();
    }

    /** Returns the offset of what follows. */
    long end() {
        long length = isEnd() ? 0 : root().bodyLength();
        input.check(bodyStart, length);
        return bodyStart + length;
    }

    ArrowSchema schema() {
        return ArrowSchema.read(metadata);
    }

    /** Returns null if this message is not a dictionary or a delta. */
    @Nullable
    DictionaryBatch dictionary() {
        Message root = root();
        DictionaryBatch header = new DictionaryBatch();
        return root.headerType() != MessageHeader.DictionaryBatch || root.header(header) == null ? null : header;
    }

    /** Returns the description of the rows, or of a dictionary's entries. */
    RecordBatch header() {
        DictionaryBatch dictionary = dictionary();
        if (dictionary != null) {
            return Flatbuffers.required(dictionary.data(), "a dictionary's entries");
        }
        Message root = root();
        RecordBatch header = new RecordBatch();
        Damage.check(
                root.headerType() == MessageHeader.RecordBatch && root.header(header) != null,
                "a message is neither a record batch nor a dictionary");
        Damage.check(header.length() >= 0, "a batch has a negative length");
        return header;
    }

    /** Returns the batch, whose buffers reserve memory if and when they are decompressed. */
    ArrowBatch batch(Reservation memory) {
        return Flatbuffers.follow(() -> {
            RecordBatch header = header();
            List<ArrowBatch.Node> nodes = new ArrayList<>();
            for (int i = 0; i < header.nodesLength(); i++) {
                FieldNode node = header.nodes(i);
                nodes.add(new ArrowBatch.Node(node.length(), node.nullCount()));
            }
            List<Long> variadicCounts = new ArrayList<>();
            for (int i = 0; i < header.variadicBufferCountsLength(); i++) {
                variadicCounts.add(header.variadicBufferCounts(i));
            }
            return new ArrowBatch(header.length(), nodes, buffers(header, memory), variadicCounts);
        });
    }

    private List<ArrowBuffer> buffers(RecordBatch header, Reservation memory) {
        BodyCompression compression = header.compression();
        Damage.check(
                compression == null || compression.method() == BodyCompressionMethod.BUFFER,
                "the method of compression is unknown");
        Codec codec = compression == null ? Codec.NONE : Codec.of(compression.codec());
        long bodyBytes = end() - bodyStart;
        List<ArrowBuffer> buffers = new ArrayList<>();
        for (int i = 0; i < header.buffersLength(); i++) {
            Buffer buffer = header.buffers(i);
            long start = bodyStart + buffer.offset();
            long length = buffer.length();
            Damage.check(
                    buffer.offset() >= 0 && length >= 0 && length <= bodyBytes - buffer.offset(),
                    "a buffer lies outside its message");
            buffers.add(
                    codec == Codec.NONE || length == 0
                            ? input.buffer(start, length)
                            : new Compressed(Suppliers.memoize(() -> decompress(start, length, codec, memory))));
        }
        return buffers;
    }

    private ArrowBuffer decompress(long start, long length, Codec codec, Reservation memory) {
        Damage.check(length >= Long.BYTES, "a compressed buffer lacks its length");
        long plainBytes = input.read(start, Long.BYTES).getLong();
        ArrowBuffer packed = input.buffer(start + Long.BYTES, length - Long.BYTES);
        if (plainBytes == Codec.STORED) {
            return packed;
        } else if (plainBytes == 0) {
            return input.buffer(start, 0);
        }
        Damage.check(
                plainBytes > 0 && plainBytes / codec.maxRatio() <= packed.size(),
                "a compressed buffer gives an impossible length");
        memory.growByArray(packed.size());
        memory.growByArray(plainBytes);
        byte[] plain = new byte[PlainText.checkSize(plainBytes)];
        codec.decompress(packed.toByteArray(), plain);
        memory.grow(-packed.size());
        return ArrowBuffer.of(ByteBuffer.wrap(plain));
    }

    private Message root() {
        Message root = Message.getRootAsMessage(metadata);
        checkVersion(root);
        return root;
    }

    private record Compressed(Supplier<ArrowBuffer> plain) implements ArrowBuffer {
        @Override
        public long size() {
            return plain.get().size();
        }

        @Override
        public void read(long offset, byte[] target, int length) {
            plain.get().read(offset, target, length);
        }
    }
}
