package dev.tufa.adapter.parquet.write;

import dev.tufa.adapter.file.FileOptions;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/** Compresses one worker's pages in pure Java, where parquet-java's own codecs need Hadoop or native code. */
final class PageCompressor implements CompressionCodecFactory.BytesInputCompressor {
    private final CompressionCodecName codec;
    private final @Nullable Compressor compressor;
    private final Buffer plain = new Buffer();
    private byte[] packed = {};

    /** Lends its array. */
    private static final class Buffer extends ByteArrayOutputStream {
        byte[] array() {
            return buf;
        }
    }

    PageCompressor(CompressionCodecName codec) {
        this.codec = codec;
        this.compressor = switch (codec) {
            case SNAPPY -> new SnappyCompressor();
            case ZSTD -> new ZstdCompressor();
            case LZ4_RAW -> new Lz4Compressor();
            default -> null;
        };
    }

    static CompressionCodecName codecOf(FileOptions options) {
        String name = options.choice("compression", "snappy", "zstd", "gzip", "lz4", "lz4_raw", "uncompressed", "none");
        return switch (name) {
            case "lz4" -> CompressionCodecName.LZ4_RAW;
            case "none" -> CompressionCodecName.UNCOMPRESSED;
            default -> CompressionCodecName.valueOf(name.toUpperCase(Locale.ROOT));
        };
    }

    /** The result is valid until the next call. */
    @Override
    public BytesInput compress(BytesInput page) throws IOException {
        plain.reset();
        if (compressor == null) {
            try (OutputStream out = codec == CompressionCodecName.GZIP ? new GZIPOutputStream(plain) : plain) {
                page.writeAllTo(out);
            }
            return BytesInput.from(plain.array(), 0, plain.size());
        }
        page.writeAllTo(plain);
        packed = com.google.common.primitives.Bytes.ensureCapacity(
                packed, compressor.maxCompressedLength(plain.size()), 0);
        return BytesInput.from(
                packed, 0, compressor.compress(plain.array(), 0, plain.size(), packed, 0, packed.length));
    }

    @Override
    public CompressionCodecName getCodecName() {
        return codec;
    }

    @Override
    public void release() {}
}
