package dev.tufa.adapter.arrow;

import dev.tufa.exec.column.PlainText;
import java.nio.ByteBuffer;

/** One buffer of an Arrow array, in memory or in a file. It is read piece by piece, by one thread at a time. */
public interface ArrowBuffer {
    long size();

    /** Copies {@code length} bytes, which lie within the buffer, to the start of {@code target}. */
    void read(long offset, byte[] target, int length);

    /** Returns all the bytes. */
    default byte[] toByteArray() {
        byte[] bytes = new byte[PlainText.checkSize(size())];
        read(0, bytes, bytes.length);
        return bytes;
    }

    /** Returns a view of the bytes from a buffer's position to its limit. */
    static ArrowBuffer of(ByteBuffer buffer) {
        ByteBuffer bytes = buffer.slice();
        return new ArrowBuffer() {
            @Override
            public long size() {
                return bytes.limit();
            }

            @Override
            public void read(long offset, byte[] target, int length) {
                bytes.get((int) offset, target, 0, length);
            }
        };
    }
}
