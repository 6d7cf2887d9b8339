package dev.tufa.adapter.csv;

import dev.tufa.adapter.file.InputFile;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Reader;
import java.nio.charset.StandardCharsets;

/**
 * A byte range of a file, with each byte as the char of the same number. Delimiters and quotes are ASCII, so the parser
 * needs no decoding, and text reaches its column as the UTF-8 that it was.
 */
final class RangeChars extends Reader {
    private final RandomAccessFile in;
    private final long end;
    private final byte[] buffer;
    private long position;

    RangeChars(InputFile input, long start, long end) {
        this.buffer = new byte[(int) Math.min(CsvFile.BUFFER_BYTES, end - start)];
        this.in = input.open();
        this.position = start;
        this.end = end;
    }

    @Override
    public int read(char[] chars, int offset, int most) throws IOException {
        if (position == end) {
            return -1;
        }
        int length = (int) Math.min(Math.min(most, buffer.length), end - position);
        in.seek(position);
        in.readFully(buffer, 0, length);
        position += length;
        new String(buffer, 0, length, StandardCharsets.ISO_8859_1).getChars(0, length, chars, offset);
        return length;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
