package dev.tufa.adapter.csv;

import dev.tufa.exec.value.Utf8;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Lines of CSV that are being written, in pages that the heap takes easily. Each field ends with a delimiter. */
final class Lines {
    private static final int FIRST_PAGE_BYTES = 1 << 10;
    private static final int PAGE_BYTES = 256 << 10;
    /** What a spreadsheet takes for the start of a formula. */
    private static final String FORMULA_STARTS = "=+-@\t\r\n";

    private final byte delimiter;
    private final byte quote;
    private final byte escape;
    private final byte[] nullText;
    private final boolean spreadsheet;
    private final boolean oneColumn;
    private final List<byte[]> full = new ArrayList<>();
    private final List<Integer> fullLengths = new ArrayList<>();
    private byte[] page = new byte[FIRST_PAGE_BYTES];
    private int length;

    Lines(WritingStyle style) {
        this.delimiter = style.dialect().delimiter();
        this.quote = style.dialect().quote();
        this.escape = style.dialect().escape();
        this.nullText = style.nullText().getBytes(StandardCharsets.UTF_8);
        this.spreadsheet = style.spreadsheet();
        this.oneColumn = style.oneColumn();
    }

    /** Makes room for a field, its delimiter, and the second byte of a line break. */
    private void reserve(int bytes) {
        if (length + bytes + 2 > page.length) {
            full.add(page);
            fullLengths.add(length);
            page = new byte[Math.max(bytes + 2, Math.min(PAGE_BYTES, 4 * page.length))];
            length = 0;
        }
    }

    void putRaw(byte[] bytes) {
        reserve(bytes.length);
        System.arraycopy(bytes, 0, page, length, bytes.length);
        length += bytes.length;
    }

    void putNull() {
        putPlain(nullText, 0, nullText.length);
    }

    /** Writes a field that needs no quotes. */
    void putPlain(byte[] bytes, int start, int end) {
        reserve(end - start);
        System.arraycopy(bytes, start, page, length, end - start);
        length += end - start;
        page[length++] = delimiter;
    }

    /** Writes a field that a spreadsheet must take for text. */
    void putText(byte[] bytes, int start, int end, boolean alwaysQuoted) {
        if (spreadsheet) {
            int first = start;
            while (first < end && bytes[first] == ' ') {
                first++;
            }
            putQuoted(bytes, start, end, first < end && FORMULA_STARTS.indexOf(bytes[first]) >= 0);
        } else {
            put(bytes, start, end, alwaysQuoted || (oneColumn && holdsOtherDelimiter(bytes, start, end)));
        }
    }

    private static boolean holdsOtherDelimiter(byte[] bytes, int start, int end) {
        for (int at = start; at < end; at++) {
            if (bytes[at] == ';' || bytes[at] == '|') {
                return true;
            }
        }
        return false;
    }

    /** Writes a field, in quotes if it would not be read back without. */
    void put(byte[] bytes, int start, int end, boolean alwaysQuoted) {
        if (alwaysQuoted || needsQuotes(bytes, start, end)) {
            putQuoted(bytes, start, end, false);
        } else {
            putPlain(bytes, start, end);
        }
    }

    private boolean needsQuotes(byte[] bytes, int start, int end) {
        // At the start of a file, a byte order mark or a '#' would be taken for something other than data.
        if (start == end
                || bytes[start] == ' '
                || bytes[end - 1] == ' '
                || bytes[start] == (byte) 0xEF
                || bytes[start] == '#'
                || Totals.isLabel(bytes, start, end)) {
            return true;
        }
        long found = 0;
        int at = start;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            found |= specialBytes(Utf8.word(bytes, at));
        }
        if (at < end) {
            found |= specialBytes(Utf8.paddedWord(bytes, at)) & (-1L >>> (Long.SIZE - Byte.SIZE * (end - at)));
        }
        return (found & (Marks.ONES << 7)) != 0
                || (end - start == nullText.length && Arrays.equals(bytes, start, end, nullText, 0, nullText.length));
    }

    /** Sets the top bit of the first delimiter, quote or control character, and perhaps of bytes after it. */
    private long specialBytes(long word) {
        return (((word ^ (delimiter * Marks.ONES)) - Marks.ONES)
                        | ((word ^ (quote * Marks.ONES)) - Marks.ONES)
                        | (word - ' ' * Marks.ONES))
                & ~word;
    }

    private void putQuoted(byte[] bytes, int start, int end, boolean apostrophe) {
        reserve(2 * (end - start) + "\"\"\"\"".length());
        page[length++] = quote;
        if (apostrophe) {
            putEscaped((byte) '\'');
        }
        for (int at = start; at < end; at++) {
            putEscaped(bytes[at]);
        }
        page[length++] = quote;
        page[length++] = delimiter;
    }

    private void putEscaped(byte unit) {
        if (unit == quote || unit == escape) {
            page[length++] = escape;
        }
        page[length++] = unit;
    }

    /** Replaces the last field's delimiter with a line break. */
    void endRow() {
        length--;
        if (spreadsheet) {
            page[length++] = '\r';
        }
        page[length++] = '\n';
    }

    void writeTo(OutputStream out) throws IOException {
        for (int index = 0; index < full.size(); index++) {
            out.write(full.get(index), 0, fullLengths.get(index));
        }
        out.write(page, 0, length);
    }
}
