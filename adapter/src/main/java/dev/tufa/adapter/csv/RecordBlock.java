package dev.tufa.adapter.csv;

import com.google.common.primitives.Ints;
import dev.tufa.adapter.text.ValueReader;
import dev.tufa.exec.value.Utf8;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Some consecutive records, as spans of a scanner's buffer. Refilled for each batch. Fields are numbered throughout,
 * and a quoted field's span comes right after a quote.
 */
final class RecordBlock {
    private final byte quote;
    private int[] firsts = new int[64];
    private int[] widths = new int[64];
    private int[] recordStarts = new int[64];
    private int[] recordEnds = new int[64];
    private final BitSet malformed = new BitSet();
    private final BitSet dropped = new BitSet();
    private int recordCount;

    // The scanner writes these.
    byte[] bytes = {};
    int[] starts = {};
    int[] ends = {};
    int fieldCount;
    /** The offset in the text that the buffer's first byte stands for. */
    long base;

    boolean utf8;

    RecordBlock(Dialect dialect) {
        this.quote = dialect.quote();
    }

    void clear() {
        fieldCount = 0;
        recordCount = 0;
        malformed.clear();
    }

    void ensureFields(int count) {
        starts = Ints.ensureCapacity(starts, count, count / 4);
        ends = Ints.ensureCapacity(ends, count, count / 4);
    }

    /** Adds a record of the fields since the last one. It lies from {@code start} to its line break at {@code end}. */
    void addRecord(int newFieldCount, int start, int end) {
        if (recordCount == firsts.length) {
            firsts = Arrays.copyOf(firsts, 2 * recordCount);
            widths = Arrays.copyOf(widths, firsts.length);
            recordStarts = Arrays.copyOf(recordStarts, firsts.length);
            recordEnds = Arrays.copyOf(recordEnds, firsts.length);
        }
        firsts[recordCount] = fieldCount;
        widths[recordCount] = newFieldCount - fieldCount;
        recordStarts[recordCount] = start;
        recordEnds[recordCount++] = end;
        fieldCount = newFieldCount;
    }

    /** Notes that the record that is being read has text after a closing quote. */
    void markMalformed() {
        malformed.set(recordCount);
    }

    boolean isMalformed(int record) {
        return malformed.get(record);
    }

    /** Whether every record is valid UTF-8 and properly quoted. */
    boolean isSound() {
        return utf8 && malformed.isEmpty();
    }

    /** Gives a short record missing fields, which are NULL. */
    void pad(int record, int width) {
        ensureFields(fieldCount + width);
        for (int column = 0; column < width; column++) {
            starts[fieldCount + column] = column < widths[record] ? start(field(record, column)) : 0;
            ends[fieldCount + column] = column < widths[record] ? end(field(record, column)) : 0;
        }
        firsts[record] = fieldCount;
        widths[record] = width;
        fieldCount += width;
    }

    /** Notes a record for {@link #compact} to remove, and returns whether that is news. */
    boolean drop(int record) {
        boolean news = !dropped.get(record);
        dropped.set(record);
        return news;
    }

    void compact() {
        if (dropped.isEmpty()) {
            return;
        }
        int kept = 0;
        for (int record = dropped.nextClearBit(0); record < recordCount; record = dropped.nextClearBit(record + 1)) {
            firsts[kept] = firsts[record];
            widths[kept] = widths[record];
            recordStarts[kept] = recordStarts[record];
            recordEnds[kept++] = recordEnds[record];
        }
        recordCount = kept;
        dropped.clear();
        malformed.clear();
    }

    int recordCount() {
        return recordCount;
    }

    int width(int record) {
        return widths[record];
    }

    long offset(int record) {
        return base + recordStarts[record];
    }

    /** Returns a record as the file has it, without its line break. */
    String line(int record) {
        return Utf8.decode(bytes, recordStarts[record], recordEnds[record]);
    }

    /** Whether a record starts with a character that a field of nothing but padding could start with, or is empty. */
    boolean startsBlank(int record, byte delimiter) {
        byte first = bytes[recordStarts[record]];
        return first == delimiter || (first >= 0 && first <= ' ');
    }

    /** Whether a record has only delimiters and padding. */
    boolean isBlank(int record) {
        for (int field = firsts[record]; field < firsts[record] + widths[record]; field++) {
            if (isQuoted(field) || trimmedStart(field) < end(field)) {
                return false;
            }
        }
        return true;
    }

    /** Whether an empty line, ended by LF alone, comes right before a record. */
    boolean followsEmptyLine(int record) {
        return bytes[recordStarts[record] - 1] == '\n' && bytes[recordStarts[record] - 2] == '\n';
    }

    /** Whether only padding follows a record's last delimiter. */
    boolean endsWithDelimiter(int record) {
        int last = field(record, widths[record] - 1);
        return widths[record] > 1 && !isQuoted(last) && trimmedStart(last) == end(last);
    }

    int field(int record, int column) {
        return firsts[record] + column;
    }

    ValueReader.Spans spans() {
        return new ValueReader.Spans(bytes, starts, ends, firsts, recordCount);
    }

    int start(int field) {
        return starts[field];
    }

    int end(int field) {
        return ends[field];
    }

    boolean isMissing(int field) {
        return ends[field] == 0;
    }

    boolean isQuoted(int field) {
        return quote != Dialect.NO_QUOTE && !isMissing(field) && bytes[starts[field] - 1] == quote;
    }

    int trimmedStart(int field) {
        int at = starts[field];
        while (at < ends[field] && isPadding(bytes[at])) {
            at++;
        }
        return at;
    }

    /** Returns where a field ends without its padding, which is never before {@code trimmedStart}. */
    int trimmedEnd(int field, int trimmedStart) {
        int at = ends[field];
        while (at > trimmedStart && isPadding(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    private static boolean isPadding(byte unit) {
        return unit == ' ' || unit == '\t';
    }

    String text(int field) {
        return Utf8.decode(bytes, starts[field], ends[field]);
    }

    boolean isUtf8(int field) {
        return com.google.common.base.Utf8.isWellFormed(bytes, starts[field], ends[field] - starts[field]);
    }
}
