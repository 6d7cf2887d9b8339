package dev.tufa.adapter.arrow;

import static com.google.common.base.Preconditions.checkArgument;

import io.airlift.compress.lz4.Lz4Compressor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The LZ4 frame format. The blocks are decoded here because Arrow's C++ library links each to those before it, and
 * aircompressor reads only blocks that stand alone.
 */
final class Lz4Frames {
    private static final int MAGIC = 0x184D2204;
    private static final int VERSION_BITS = 0xC0;
    private static final int VERSION = 0x40;
    private static final int BLOCK_CHECKSUMS = 0x10;
    private static final int CONTENT_SIZE = 0x08;
    private static final int CONTENT_CHECKSUM = 0x04;
    private static final int DICTIONARY = 0x01;
    private static final int MIN_MATCH = 4;

    /** Independent blocks of up to {@link #BLOCK_BYTES}, and no checksums. */
    private static final byte[] DESCRIPTOR = {0x60, 0x70};

    private static final int BLOCK_BYTES = 4 << 20;
    private static final int STORED_BLOCK = Integer.MIN_VALUE;

    private static final int PRIME_1 = 0x9E3779B1;
    private static final int PRIME_2 = 0x85EBCA77;
    private static final int PRIME_3 = 0xC2B2AE3D;
    private static final int PRIME_4 = 0x27D4EB2F;
    private static final int PRIME_5 = 0x165667B1;

    private Lz4Frames() {}

    static ByteBuffer compress(byte[] plain) {
        Lz4Compressor compressor = new Lz4Compressor();
        int overhead = 11 + 32 * (plain.length / BLOCK_BYTES + 1);
        ByteBuffer out = ByteBuffer.allocate(compressor.maxCompressedLength(plain.length) + overhead)
                .order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(MAGIC).put(DESCRIPTOR).put((byte) (checksum(DESCRIPTOR, 0, DESCRIPTOR.length) >> 8));
        for (int from = 0, length; from < plain.length; from += length) {
            length = Math.min(BLOCK_BYTES, plain.length - from);
            int at = out.position() + Integer.BYTES;
            int size = compressor.compress(plain, from, length, out.array(), at, out.capacity() - at);
            if (size < length) {
                out.putInt(size).position(at + size);
            } else {
                out.putInt(STORED_BLOCK | length).put(plain, from, length);
            }
        }
        return out.putInt(0).flip();
    }

    /** Returns the number of bytes written. Malformed input throws some unchecked exception. */
    static int decompress(byte[] packed, byte[] plain) {
        ByteBuffer in = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
        checkArgument(in.getInt() == MAGIC, "no frame");
        int flags = in.getShort();
        checkArgument((flags & (VERSION_BITS | DICTIONARY)) == VERSION, "unknown flags");
        in.position(in.position() + ((flags & CONTENT_SIZE) == 0 ? 0 : Long.BYTES));
        int header = checksum(packed, Integer.BYTES, in.position());
        checkArgument(in.get() == (byte) (header >> 8), "wrong header checksum");
        int length = 0;
        for (int block = in.getInt(); block != 0; block = in.getInt()) {
            int start = in.position();
            int size = block & ~STORED_BLOCK;
            in.position(start + size);
            if (block < 0) {
                System.arraycopy(packed, start, plain, length, size);
                length += size;
            } else {
                length = decodeBlock(packed, start, start + size, plain, length);
            }
            checkArgument(
                    (flags & BLOCK_CHECKSUMS) == 0 || in.getInt() == checksum(packed, start, start + size),
                    "wrong block checksum");
        }
        checkArgument((flags & CONTENT_CHECKSUM) == 0 || in.getInt() == checksum(plain, 0, length), "wrong checksum");
        return length;
    }

    /** Decodes sequences of literals and a match, of which the last has no match. Returns the new end of the output. */
    private static int decodeBlock(byte[] in, int start, int end, byte[] out, int written) {
        int at = start;
        int to = written;
        while (true) {
            int token = in[at++] & 0xFF;
            int literals = token >> 4;
            for (int more = literals == 15 ? 255 : 0; more == 255; literals = Math.addExact(literals, more)) {
                more = in[at++] & 0xFF;
            }
            System.arraycopy(in, at, out, to, literals);
            at += literals;
            to += literals;
            if (at >= end) {
                checkArgument(at == end, "a block overruns");
                return to;
            }
            int distance = (in[at] & 0xFF) | (in[at + 1] & 0xFF) << 8;
            at += 2;
            int match = (token & 15) + MIN_MATCH;
            for (int more = (token & 15) == 15 ? 255 : 0; more == 255; match = Math.addExact(match, more)) {
                more = in[at++] & 0xFF;
            }
            checkArgument(distance > 0, "a match of no distance");
            // A match may overlap itself, and then repeats; each copy doubles what the next can take.
            for (int from = to - distance, step; match > 0; match -= step, to += step) {
                step = Math.min(match, to - from);
                System.arraycopy(out, from, out, to, step);
            }
        }
    }

    /** Returns xxHash32 with a seed of zero. */
    private static int checksum(byte[] bytes, int start, int end) {
        ByteBuffer in = ByteBuffer.wrap(bytes, start, end - start).order(ByteOrder.LITTLE_ENDIAN);
        int hash = PRIME_5;
        if (in.remaining() >= 16) {
            int[] lanes = {(int) ((long) PRIME_1 + PRIME_2), PRIME_2, 0, -PRIME_1};
            while (in.remaining() >= 16) {
                for (int lane = 0; lane < lanes.length; lane++) {
                    lanes[lane] = Integer.rotateLeft(lanes[lane] + in.getInt() * PRIME_2, 13) * PRIME_1;
                }
            }
            hash = Integer.rotateLeft(lanes[0], 1)
                    + Integer.rotateLeft(lanes[1], 7)
                    + Integer.rotateLeft(lanes[2], 12)
                    + Integer.rotateLeft(lanes[3], 18);
        }
        hash += end - start;
        while (in.remaining() >= Integer.BYTES) {
            hash = Integer.rotateLeft(hash + in.getInt() * PRIME_3, 17) * PRIME_4;
        }
        while (in.hasRemaining()) {
            hash = Integer.rotateLeft(hash + (in.get() & 0xFF) * PRIME_5, 11) * PRIME_1;
        }
        hash = (hash ^ hash >>> 15) * PRIME_2;
        hash = (hash ^ hash >>> 13) * PRIME_3;
        return hash ^ hash >>> 16;
    }
}
