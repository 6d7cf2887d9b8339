package dev.tufa.adapter.csv;

import com.google.common.primitives.Bytes;
import dev.tufa.adapter.file.FileStamp;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.IOException;
import java.io.RandomAccessFile;

/**
 * A CSV file at the size that it had when a statement first looked.
 *
 * @param textStart the offset after any byte order mark
 * @param firstLine the offset after any blank lines that follow it, where a header would be
 * @param lineBytes the mean length of the first lines
 */
record CsvFile(InputFile input, FileStamp stamp, CsvOptions options, int textStart, int firstLine, double lineBytes) {
    static final int BUFFER_BYTES = 64 << 10;

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    static CsvFile of(InputFile input, CsvOptions options) {
        if (input.gzip()) {
            throw TufaException.unsupported("CSV in gzip");
        }
        FileStamp stamp = input.stamp();
        byte[] head = new byte[(int) Math.min(BUFFER_BYTES, stamp.sizeBytes())];
        try (RandomAccessFile in = input.open()) {
            in.readFully(head);
        } catch (IOException e) {
            throw input.failure(e);
        }
        if (head.length > 1 && (head[0] & head[1] & 0xFE) == 0xFE) {
            // Left to the parser, its zero bytes would be reported as a wrong number of fields.
            throw new TufaException(
                    SqlState.INVALID_ENCODING, "file '%s' looks like UTF-16; convert it to UTF-8".formatted(input.name()));
        }
        int textStart = Bytes.indexOf(head, BYTE_ORDER_MARK) == 0 ? BYTE_ORDER_MARK.length : 0;
        int firstLine = textStart;
        for (int at = textStart; at < head.length && (isLineBreak(head[at]) || head[at] == ' '); at++) {
            firstLine = head[at] == ' ' ? firstLine : at + 1;
        }
        double lineBytes = Math.max(1.0, head.length) / Math.max(1, countLineBreaks(head, head.length, (byte) 0));
        return new CsvFile(input, stamp, options, textStart, firstLine, lineBytes);
    }

    static boolean isLineBreak(byte unit) {
        return unit == '\n' || unit == '\r';
    }

    private static int countLineBreaks(byte[] bytes, int length, byte before) {
        int count = 0;
        byte previous = before;
        for (int at = 0; at < length; at++) {
            count += bytes[at] == '\r' || (bytes[at] == '\n' && previous != '\r') ? 1 : 0;
            previous = bytes[at];
        }
        return count;
    }

    CsvFile with(CsvOptions newOptions) {
        return new CsvFile(input, stamp, newOptions, textStart, firstLine, lineBytes);
    }

    long size() {
        return stamp.sizeBytes();
    }

    long estimateRows(long bytes) {
        return (long) Math.ceil(bytes / lineBytes);
    }

    /** Returns the number of the line that starts at {@code offset}. It reads all before that, so is for errors. */
    long lineAt(long offset) {
        byte[] buffer = new byte[BUFFER_BYTES];
        long line = 1;
        try (RandomAccessFile in = input.open()) {
            for (long at = 0; at < offset; at += buffer.length) {
                byte previous = buffer[buffer.length - 1];
                int length = (int) Math.min(buffer.length, offset - at);
                in.readFully(buffer, 0, length);
                line += countLineBreaks(buffer, length, previous);
            }
        } catch (IOException e) {
            throw input.failure(e);
        }
        return line;
    }
}
