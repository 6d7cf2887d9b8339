package dev.tufa.adapter.csv;

import com.google.common.io.ByteStreams;
import com.google.common.io.CharSource;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/**
 * A file's text as UTF-8. Offsets count its bytes, so they are the file's own only if it {@link #isSeekable}.
 *
 * @param storedBytes the file's size when the statement first looked
 */
record CsvText(InputFile input, Charset charset, long storedBytes) {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int USUAL_COMPRESSION = 4;

    static CsvText of(InputFile input, Charset charset) {
        return new CsvText(input, charset, input.stamp().sizeBytes());
    }

    boolean isSeekable() {
        return !input.gzip() && charset.equals(StandardCharsets.UTF_8);
    }

    /** Returns the offset at which to stop reading. */
    long end() {
        return isSeekable() ? storedBytes : Long.MAX_VALUE;
    }

    long estimatedBytes() {
        return input.gzip() ? USUAL_COMPRESSION * storedBytes : storedBytes;
    }

    /** Opens the text at an offset. The caller closes it. */
    InputStream open(long offset) throws IOException {
        InputStream in = charset.equals(StandardCharsets.UTF_8) ? input.openStream() : transcoded();
        try {
            in.skipNBytes(offset);
            return in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    private InputStream transcoded() throws IOException {
        CharSource chars = new CharSource() {
            @Override
            public Reader openStream() {
                return new InputStreamReader(input.openStream(), charset.newDecoder());
            }
        };
        return chars.asByteSource(StandardCharsets.UTF_8).openStream();
    }

    TufaException failure(IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return new TufaException(
                    SqlState.INVALID_ENCODING,
                    "file '%s' is not valid %s; correct the option encoding".formatted(input.name(), charset.name()),
                    cause);
        }
        return input.failure(cause);
    }

    TufaException error(Fault fault) {
        String column = fault.column() == null ? "" : ", column \"" + fault.column() + "\"";
        return new TufaException(
                fault.state(),
                "file '%s', line %d%s: %s"
                        .formatted(input.name(), linesAt(fault.offset())[0], column, fault.problem()));
    }

    /** Returns the numbers of the lines that start at ascending offsets. It reads all before them, so is for errors. */
    long[] linesAt(long... offsets) {
        long[] lines = new long[offsets.length];
        byte[] buffer = new byte[BUFFER_BYTES];
        long line = 1;
        long position = 0;
        byte previous = 0;
        try (InputStream in = open(0)) {
            for (int index = 0; index < offsets.length; index++) {
                while (position < offsets[index]) {
                    int length = (int) Math.min(buffer.length, offsets[index] - position);
                    ByteStreams.readFully(in, buffer, 0, length);
                    for (int at = 0; at < length; previous = buffer[at++]) {
                        line += buffer[at] == '\r' || (buffer[at] == '\n' && previous != '\r') ? 1 : 0;
                    }
                    position += length;
                }
                lines[index] = line;
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return lines;
    }
}
