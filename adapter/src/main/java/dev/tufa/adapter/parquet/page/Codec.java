package dev.tufa.adapter.parquet.page;

import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.error.TufaException;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;

/** Opens the pages of one column chunk, one at a time, through the chunk's compression. */
final class Codec implements AutoCloseable {
    /** Zstandard's stream is slower than its block decoder, so it is used only where it saves much memory. */
    private static final int MOST_ZSTD_BLOCK_BYTES = (2 << 20) - PageBytes.PADDING;

    private static final int MOST_LZ4_RATIO = 255;
    private static final int HADOOP_HEADER_BYTES = 8;

    private final CompressionCodec codec;
    private final FileRange source;
    private final SnappyBytes snappy;
    private final StreamedBytes streamed;
    private final HeldBytes input;
    private final HeldBytes block;
    private @Nullable Decompressor decompressor;

    /** Takes a hint of whether plain values have eight bytes. */
    Codec(CompressionCodec codec, FileRange source, boolean holdsWords, Buffers buffers) {
        this.codec = codec;
        this.source = source;
        this.snappy = new SnappyBytes(source, holdsWords, buffers);
        this.streamed = new StreamedBytes(buffers);
        this.input = new HeldBytes(buffers);
        this.block = new HeldBytes(buffers);
    }

    /** Opens the rest of the source's range, which holds {@code size} bytes once it is decompressed. */
    PageBytes open(int size, boolean compressed) {
        try {
            return switch (compressed && size > 0 ? codec : CompressionCodec.UNCOMPRESSED) {
                case UNCOMPRESSED -> streamed.open(source, size);
                case SNAPPY -> snappy.open(size);
                case GZIP -> streamed.open(new GZIPInputStream(source, 8192), size);
                case BROTLI -> streamed.open(new BrotliInputStream(source), size);
                case ZSTD ->
                    size > MOST_ZSTD_BLOCK_BYTES ? streamed.open(new ZstdInputStream(source), size) : block(size);
                case LZ4, LZ4_RAW -> block(size);
                case LZO -> throw TufaException.unsupported("the compression LZO");
            };
        } catch (IOException | RuntimeException e) {
            throw undecodable(e);
        }
    }

    private PageBytes block(int size) {
        if (codec != CompressionCodec.ZSTD && size > MOST_LZ4_RATIO * source.remaining()) {
            throw wrongSize();
        }
        input.load(source, source.available());
        block.reset(size);
        if (codec != CompressionCodec.LZ4 || !hasHadoopFrames()) {
            decompress(0, input.size, 0, size);
            return block;
        }
        ByteBuffer frames = ByteBuffer.wrap(input.bytes);
        for (int in = 0, out = 0; in < input.size; in += HADOOP_HEADER_BYTES + frames.getInt(in + Integer.BYTES)) {
            decompress(in + HADOOP_HEADER_BYTES, frames.getInt(in + Integer.BYTES), out, frames.getInt(in));
            out += frames.getInt(in);
        }
        return block;
    }

    /** Under the name LZ4, some writers store a bare block, and others frames that each start with their two sizes. */
    private boolean hasHadoopFrames() {
        ByteBuffer frames = ByteBuffer.wrap(input.bytes);
        long in = 0;
        long out = 0;
        while (in + HADOOP_HEADER_BYTES <= input.size) {
            out += Integer.toUnsignedLong(frames.getInt((int) in));
            in += HADOOP_HEADER_BYTES + Integer.toUnsignedLong(frames.getInt((int) in + Integer.BYTES));
        }
        return in == input.size && out == block.size;
    }

    private void decompress(int in, int inLength, int out, int outLength) {
        if (decompressor == null) {
            decompressor = codec == CompressionCodec.ZSTD ? new ZstdDecompressor() : new Lz4Decompressor();
        }
        if (decompressor.decompress(input.bytes, in, inLength, block.bytes, out, outLength) != outLength) {
            throw wrongSize();
        }
    }

    static TufaException wrongSize() {
        return Damage.of("a page does not have the size that its header gives");
    }

    static TufaException undecodable(Exception thrown) {
        return Damage.of("a page cannot be decompressed", thrown);
    }

    @Override
    public void close() {
        streamed.close();
    }
}
