package dev.tufa.adapter.arrow;

import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.error.TufaException;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.flatbuf.CompressionType;

/** How the buffers of a message are compressed. Each then starts with its plain length, or -1 if it is stored. */
enum Codec {
    NONE,
    LZ4,
    ZSTD;

    static final long STORED = -1;

    static Codec of(byte number) {
        return switch (number) {
            case CompressionType.LZ4_FRAME -> LZ4;
            case CompressionType.ZSTD -> ZSTD;
            default -> throw TufaException.unsupported("the Arrow compression with the number " + number);
        };
    }

    byte number() {
        return this == LZ4 ? CompressionType.LZ4_FRAME : CompressionType.ZSTD;
    }

    /** Returns the most that one compressed byte can stand for. */
    int maxRatio() {
        return this == LZ4 ? 256 : 1 << 16;
    }

    /** Returns a buffer as it is written to a message's body. */
    byte[] compress(byte[] plain) {
        if (this == NONE || plain.length == 0) {
            return plain;
        }
        ByteBuffer packed = this == LZ4 ? Lz4Frames.compress(plain) : compressZstd(plain);
        boolean gains = packed.remaining() < plain.length;
        ByteBuffer body = gains ? packed : ByteBuffer.wrap(plain);
        return ByteBuffer.allocate(Long.BYTES + body.remaining())
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(gains ? plain.length : STORED)
                .put(body)
                .array();
    }

    private static ByteBuffer compressZstd(byte[] plain) {
        ZstdCompressor compressor = new ZstdCompressor();
        byte[] packed = new byte[compressor.maxCompressedLength(plain.length)];
        return ByteBuffer.wrap(packed, 0, compressor.compress(plain, 0, plain.length, packed, 0, packed.length));
    }

    /** Fills {@code plain} exactly. */
    void decompress(byte[] packed, byte[] plain) {
        int length;
        try {
            length = this == LZ4
                    ? Lz4Frames.decompress(packed, plain)
                    : new ZstdDecompressor().decompress(packed, 0, packed.length, plain, 0, plain.length);
        } catch (RuntimeException e) {
            // Beside its own exception, the library throws several of the JDK's at malformed input.
            throw Damage.of("a buffer is not valid " + this, e);
        }
        Damage.check(length == plain.length, "a compressed buffer is shorter than it says");
    }
}
