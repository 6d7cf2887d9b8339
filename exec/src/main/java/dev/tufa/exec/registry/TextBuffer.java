package dev.tufa.exec.registry;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.value.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** One worker's UTF-8 value in the making. */
public final class TextBuffer {
    /** Scratch is outside the memory budget, so one call's text for one batch gets a fixed share of the heap. */
    private static final long MAX_BYTES =
            Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 16);

    private byte[] bytes = new byte[64];
    private int length;

    /** Throws if a function's text has grown too large. */
    public static void checkSize(long byteCount) {
        if (byteCount > MAX_BYTES) {
            throw new TufaException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "a function's results for one batch of rows exceed %s MB; make shorter text or raise -Xmx"
                            .formatted(MAX_BYTES >> 20));
        }
    }

    /** Makes room for so many more bytes. */
    public void reserve(long more) {
        if (length + more > bytes.length) {
            checkSize(length + more);
            bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, Math.max(length + more, 2L * bytes.length)));
        }
    }

    public void append(byte[] source, int start, int end) {
        reserve(end - start);
        System.arraycopy(source, start, bytes, length, end - start);
        length += end - start;
    }

    /** Appends a text argument. */
    public void append(Row row, int index) {
        append(row.bytes(index), row.start(index), row.end(index));
    }

    public void append(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        append(utf8, 0, utf8.length);
    }

    public void appendByte(int unit) {
        reserve(1);
        bytes[length++] = (byte) unit;
    }

    public void appendCodePoint(int codePoint) {
        reserve(Integer.BYTES);
        length = Utf8.put(codePoint, bytes, length);
    }

    /** Appends the value to a vector, and starts the next. */
    public void moveTo(Vector out) {
        out.appendText(bytes, 0, length);
        clear();
    }

    public boolean holds(byte[] text) {
        return Arrays.equals(bytes, 0, length, text, 0, text.length);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, StandardCharsets.UTF_8);
    }

    public void clear() {
        length = 0;
    }
}
