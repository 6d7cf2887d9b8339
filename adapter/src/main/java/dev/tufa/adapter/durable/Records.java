package dev.tufa.adapter.durable;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** How a log or manifest frames a body of bytes: its length, its checksum, the checksum of those two, and itself. */
final class Records {
    static final int PREFIX_BYTES = 12;

    private Records() {}

    static byte[] frame(byte[] body, FileHeader log, long offset) {
        long salt = log.saltAt(offset);
        ByteBuffer record = ByteBuffer.allocate(PREFIX_BYTES + body.length);
        Checksums.seal(record.putInt(body.length).putInt(Checksums.of(body, body.length, salt)), salt);
        return record.put(body).array();
    }

    /** Returns the body of the record at an offset, or null unless a whole and sound one lies before {@code limit}. */
    static byte @Nullable [] read(Folder.File file, FileHeader log, long offset, long limit) {
        if (offset + PREFIX_BYTES > limit) {
            return null;
        }
        long salt = log.saltAt(offset);
        ByteBuffer prefix = ByteBuffer.wrap(file.read(offset, PREFIX_BYTES));
        int length = prefix.getInt();
        if (!Checksums.holds(prefix.array(), salt) || length < 0 || offset + PREFIX_BYTES + length > limit) {
            return null;
        }
        byte[] body = file.read(offset + PREFIX_BYTES, length);
        return prefix.getInt() == Checksums.of(body, length, salt) ? body : null;
    }
}
