package dev.tufa.adapter.csv;

import com.google.common.base.Ascii;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import de.siegmar.fastcsv.reader.CsvParseException;
import dev.tufa.exec.value.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Some consecutive records, as spans of unescaped bytes. Refilled for each batch. Fields are numbered throughout. */
final class RecordBlock {
    private static final int MOST_BYTES = 64 << 20;

    private final byte[] nullText;
    private byte[] bytes = new byte[1024];
    /** Field {@code i} spans {@code offsets[i]} to {@code offsets[i + 1]}. */
    private int[] offsets = new int[64];

    private boolean[] quoted = new boolean[64];
    private int[] firstFields = new int[16];
    private long[] lines = new long[16];
    private int fieldCount;
    private int recordCount;
    private int seenBits;

    RecordBlock(String nullText) {
        this.nullText = nullText.getBytes(StandardCharsets.UTF_8);
    }

    void clear() {
        fieldCount = 0;
        recordCount = 0;
        seenBits = 0;
    }

    /** Adds a field, whose chars each stand for one byte, to the record that is not yet ended. */
    void addField(char[] chars, int offset, int length, boolean wasQuoted) {
        int start = offsets[fieldCount];
        if (start + length > bytes.length || fieldCount + 1 == offsets.length) {
            grow(start + length);
        }
        byte[] target = bytes;
        int bits = 0;
        for (int i = 0; i < length; i++) {
            char unit = chars[offset + i];
            target[start + i] = (byte) unit;
            bits |= unit;
        }
        seenBits |= bits;
        quoted[fieldCount] = wasQuoted;
        offsets[++fieldCount] = start + length;
    }

    private void grow(int byteCount) {
        if (size() > MOST_BYTES) {
            throw new CsvParseException("the record is too long");
        }
        bytes = Bytes.ensureCapacity(bytes, byteCount, bytes.length);
        offsets = Ints.ensureCapacity(offsets, fieldCount + 2, fieldCount);
        quoted = Arrays.copyOf(quoted, offsets.length);
    }

    /** Drops the record that is not yet ended, if it is one unquoted field of nothing but spaces. */
    boolean dropIfOnlySpaces() {
        int field = firstFields[recordCount];
        boolean blank = fieldCount == field + 1 && !quoted[field] && strippedStart(field) == end(field);
        fieldCount -= blank ? 1 : 0;
        return blank;
    }

    /** Ends a record that began on the given line of its range. */
    void endRecord(long line) {
        if (recordCount + 1 == firstFields.length) {
            firstFields = Arrays.copyOf(firstFields, 2 * firstFields.length);
            lines = Arrays.copyOf(lines, firstFields.length);
        }
        lines[recordCount] = line;
        firstFields[++recordCount] = fieldCount;
    }

    int recordCount() {
        return recordCount;
    }

    /** Returns about how many bytes the fields take. */
    long size() {
        return offsets[fieldCount] + (long) Integer.BYTES * fieldCount;
    }

    int width(int record) {
        return firstFields[record + 1] - firstFields[record];
    }

    long line(int record) {
        return lines[record];
    }

    int field(int record, int column) {
        return firstFields[record] + column;
    }

    byte[] bytes() {
        return bytes;
    }

    int start(int field) {
        return offsets[field];
    }

    int end(int field) {
        return offsets[field + 1];
    }

    /** Returns where a field starts without its leading spaces. */
    int strippedStart(int field) {
        int at = start(field);
        while (at < end(field) && bytes[at] == ' ') {
            at++;
        }
        return at;
    }

    /** Returns where a field ends without its trailing spaces, which is never before {@link #strippedStart}. */
    int strippedEnd(int field) {
        int first = strippedStart(field);
        int at = end(field);
        while (at > first && bytes[at - 1] == ' ') {
            at--;
        }
        return at;
    }

    String text(int field) {
        return Utf8.decode(bytes, start(field), end(field));
    }

    boolean isNull(int field) {
        return end(field) - start(field) == nullText.length
                && !quoted[field]
                && Arrays.equals(bytes, start(field), end(field), nullText, 0, nullText.length);
    }

    /** Whether the record's last character is a delimiter. */
    boolean endsWithDelimiter(int record) {
        int last = firstFields[record + 1] - 1;
        return width(record) > 1 && start(last) == end(last) && !quoted[last];
    }

    boolean isAscii() {
        return seenBits <= Ascii.MAX;
    }

    boolean isUtf8(int field) {
        return com.google.common.base.Utf8.isWellFormed(bytes, start(field), end(field) - start(field));
    }
}
