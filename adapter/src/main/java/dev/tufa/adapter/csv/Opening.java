package dev.tufa.adapter.csv;

import com.google.common.base.CharMatcher;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What comes before a file's first record: a byte order mark, lines that the user skips, and Excel's {@code sep=;}.
 *
 * @param end the offset after them
 * @param delimiter the one that such a line names
 * @param hasSpreadsheetSigns whether there is a mark or such a line, or the first line ends with CR
 */
record Opening(long end, @Nullable Character delimiter, boolean hasSpreadsheetSigns) {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final Pattern DELIMITER_LINE = Pattern.compile("(?i)(\"?)sep=([\\t -~])\\1\\2*(?:\r\n|\r|\n)");
    private static final int PEEK_BYTES = 4096;

    static Opening read(CsvText text, long skippedLines) {
        try (InputStream in = new BufferedInputStream(text.open(0))) {
            long offset = Arrays.equals(peek(in, BYTE_ORDER_MARK.length), BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
            boolean marked = offset > 0;
            in.skipNBytes(offset);
            offset += skipLines(in, skippedLines);
            String next = new String(peek(in, PEEK_BYTES), StandardCharsets.ISO_8859_1);
            if (next.startsWith("\u00ff\u00fe") || next.startsWith("\u00fe\u00ff")) {
                throw text.error(Fault.ofEncoding(offset, null, "the line"));
            }
            Matcher line = DELIMITER_LINE.matcher(next);
            if (line.lookingAt()) {
                return new Opening(offset + line.end(), line.group(2).charAt(0), true);
            }
            int lineEnd = CharMatcher.anyOf("\r\n").indexIn(next);
            return new Opening(
                    Math.min(offset, text.end()), null, marked || (lineEnd >= 0 && next.charAt(lineEnd) == '\r'));
        } catch (IOException e) {
            throw text.failure(e);
        }
    }

    private static byte[] peek(InputStream in, int count) throws IOException {
        in.mark(count);
        byte[] bytes = in.readNBytes(count);
        in.reset();
        return bytes;
    }

    /** Returns how many bytes the lines took. */
    private static long skipLines(InputStream in, long count) throws IOException {
        long bytes = 0;
        for (long lines = 0; lines < count; bytes++) {
            int unit = in.read();
            if (unit < 0) {
                break;
            }
            lines += unit == '\n' || (unit == '\r' && !Arrays.equals(peek(in, 1), new byte[] {'\n'})) ? 1 : 0;
        }
        return bytes;
    }
}
