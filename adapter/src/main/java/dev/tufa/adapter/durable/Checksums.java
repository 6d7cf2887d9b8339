package dev.tufa.adapter.durable;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** CRC-32C of an eight-byte salt followed by some bytes. */
final class Checksums {
    private Checksums() {}

    static int of(byte[] bytes, int length, long salt) {
        CRC32C crc = new CRC32C();
        crc.update(ByteBuffer.allocate(Long.BYTES).putLong(salt).array());
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    /** Ends a buffer with the checksum of what has been put in it, and returns its array. */
    @SuppressWarnings("ByteBufferBackingArray") // Callers allocate the buffer.
    static byte[] seal(ByteBuffer buffer, long salt) {
        return buffer.putInt(of(buffer.array(), buffer.position(), salt)).array();
    }

    /** Whether some bytes end with the checksum of the others. */
    static boolean holds(byte[] sealed, long salt) {
        int length = sealed.length - Integer.BYTES;
        return ByteBuffer.wrap(sealed).getInt(length) == of(sealed, length, salt);
    }
}
