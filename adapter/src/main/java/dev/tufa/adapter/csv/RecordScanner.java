package dev.tufa.adapter.csv;

import com.google.common.base.Utf8;
import dev.tufa.exec.error.TufaException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Splits a range of text into blocks of records, going from one of its {@link Marks} to the next. */
final class RecordScanner implements AutoCloseable {
    private static final int BUFFER_BYTES = 128 << 10;
    private static final int MOST_RECORD_BYTES = 32 << 20;
    private static final int MOST_MARKS = 4 << 20;
    /** The buffer keeps this many bytes from before its first record. */
    private static final int BEHIND = 2;

    private final CsvText text;
    private final Dialect dialect;
    private final long end;
    private final InputStream in;
    private final Marks marks;
    private final RecordBlock block;
    /** Holds text up to {@link #capacity}, and after that the fields that differ from it by their escapes. */
    private byte[] bytes;

    private int capacity;
    private int position = BEHIND;
    private int limit = BEHIND;
    private int unescapedEnd;
    private int nextMark;
    private boolean drained;
    /** Once drained, the offset at which the text ended: before any line break that was added to it. */
    private long textEnd = Long.MAX_VALUE;

    /** Opens a range that starts with a record. */
    RecordScanner(CsvText text, Dialect dialect, long start, long end) {
        this.text = text;
        this.dialect = dialect;
        this.end = end;
        this.marks = new Marks(dialect, MOST_MARKS);
        this.block = new RecordBlock(dialect);
        this.capacity = BEHIND + 1 + (int) Math.min(BUFFER_BYTES, end - start);
        this.bytes = newBuffer(capacity);
        bytes[BEHIND - 1] = '\n';
        block.base = start - BEHIND;
        try {
            this.in = text.open(start);
        } catch (IOException e) {
            throw text.failure(e);
        }
    }

    private static byte[] newBuffer(int capacity) {
        return new byte[2 * capacity + Marks.STRIDE];
    }

    /** Returns the offset of the next record. */
    long offset() {
        return Math.min(block.base + position, textEnd);
    }

    /** Whether only empty rows follow this range, which must have been read to its end. */
    boolean endsText() {
        if (end == text.end()) {
            return true;
        }
        try (RecordScanner rest = new RecordScanner(text, dialect, end, text.end())) {
            RecordBlock next = rest.next(1);
            while (next.recordCount() > 0 && next.isBlank(0)) {
                next = rest.next(1);
            }
            return next.recordCount() == 0;
        }
    }

    TufaException error(Fault fault) {
        return text.error(fault);
    }

    /** Returns up to {@code most} records, valid until the next call. After the last, the block is empty. */
    RecordBlock next(int most) {
        while (true) {
            block.clear();
            unescapedEnd = capacity + 1;
            int start = position;
            boolean more = true;
            while (more && block.recordCount() < most) {
                more = splitRecord();
            }
            if (block.recordCount() > 0 || (drained && position == limit)) {
                block.utf8 = marks.isAscii() || Utf8.isWellFormed(bytes, start, position - start);
                return block;
            }
            refill();
        }
    }

    /** Adds the next record to the block, unless the buffer ends before it does. */
    private boolean splitRecord() {
        byte[] units = bytes;
        int[] places = marks.places();
        int[] starts = block.starts;
        int[] ends = block.ends;
        byte delimiter = dialect.delimiter();
        int markCount = marks.count();
        int field = block.fieldCount;
        int start = position;
        int mark = nextMark;
        while (mark < markCount) {
            int at = places[mark++];
            byte unit = units[at];
            if (unit == delimiter) {
                starts[field] = start;
                ends[field++] = at;
                start = at + 1;
            } else if (Dialect.isLineBreak(unit)) {
                starts[field] = start;
                ends[field] = at;
                return endRecord(field + 1, at, mark);
            } else if (unit == dialect.quote() && (at == start || (dialect.padded() && isSpaces(start, at)))) {
                mark = splitQuotedField(field++, at, mark);
                if (mark == markCount) {
                    return false;
                }
                start = places[mark++] + 1;
                if (units[start - 1] != delimiter) {
                    return endRecord(field, start - 1, mark);
                }
            }
        }
        return false;
    }

    private boolean endRecord(int fieldCount, int lineBreak, int mark) {
        boolean carriageReturn = bytes[lineBreak] == '\r';
        if (carriageReturn && lineBreak + 1 == limit && !drained) {
            return false;
        }
        int extra = carriageReturn && lineBreak + 1 < limit && bytes[lineBreak + 1] == '\n' ? 1 : 0;
        block.addRecord(fieldCount, position, lineBreak);
        position = lineBreak + 1 + extra;
        nextMark = mark + extra;
        return true;
    }

    /** Reads a field from its opening quote on, and returns the number of the mark that ends it, if that is there. */
    private int splitQuotedField(int field, int opening, int firstMark) {
        int closing = firstMark + 1 < marks.count() ? marks.places()[firstMark] : opening;
        // Most have no marks inside, and a delimiter right after them.
        if (closing > opening && bytes[closing] == dialect.quote() && bytes[closing + 1] == dialect.delimiter()) {
            block.starts[field] = opening + 1;
            block.ends[field] = closing;
            return firstMark + 1;
        }
        return splitQuoted(field, opening, firstMark);
    }

    private int splitQuoted(int field, int opening, int firstMark) {
        int[] places = marks.places();
        boolean escapes = false;
        int mark = firstMark;
        while (mark < marks.count()) {
            int at = places[mark++];
            if (isEscape(at)) {
                escapes = true;
                mark++;
            } else if (bytes[at] == dialect.quote()) {
                block.starts[field] = opening + 1;
                block.ends[field] = at;
                if (escapes) {
                    unescape(field);
                }
                return fieldEnd(at, mark);
            }
        }
        return marks.count();
    }

    private boolean isEscape(int at) {
        byte next = bytes[at + 1];
        return (bytes[at] == dialect.escape() && (next == dialect.quote() || next == dialect.escape()))
                || (bytes[at] == dialect.quote() && next == dialect.quote());
    }

    private void unescape(int field) {
        // The copy comes after the same two bytes, which show that it was quoted and whether it was padded.
        System.arraycopy(bytes, block.starts[field] - 2, bytes, unescapedEnd, 2);
        int to = unescapedEnd + 2;
        for (int at = block.starts[field]; at < block.ends[field]; at++) {
            at += isEscape(at) ? 1 : 0;
            bytes[to++] = bytes[at];
        }
        block.starts[field] = unescapedEnd + 2;
        block.ends[field] = to;
        unescapedEnd = to;
    }

    private int fieldEnd(int closing, int firstMark) {
        int[] places = marks.places();
        for (int mark = firstMark; mark < marks.count(); mark++) {
            int at = places[mark];
            if (bytes[at] == dialect.delimiter() || Dialect.isLineBreak(bytes[at])) {
                if (!isSpaces(closing + 1, at)) {
                    block.markMalformed();
                }
                return mark;
            }
        }
        return marks.count();
    }

    private boolean isSpaces(int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] != ' ') {
                return false;
            }
        }
        return true;
    }

    /** Moves what is left to the front, and reads on after it. */
    private void refill() {
        boolean stuck = position == BEHIND && limit > BEHIND;
        if (stuck && (drained || capacity >= MOST_RECORD_BYTES || marks.count() >= MOST_MARKS)) {
            throw error(Fault.ofLayout(
                    offset(),
                    "a quoted field is not closed, or the row is longer than 32 MB; double each quote inside quotes,"
                            + " or set the option quote or escape"));
        }
        capacity = stuck ? Math.min(2 * capacity, MOST_RECORD_BYTES) : capacity;
        byte[] target = stuck ? newBuffer(capacity) : bytes;
        int consumed = position - BEHIND;
        System.arraycopy(bytes, consumed, target, 0, limit - consumed);
        bytes = target;
        block.bytes = target;
        block.base += consumed;
        position -= consumed;
        limit -= consumed;
        if (!drained) {
            read();
        }
        marks.find(bytes, position, limit);
        nextMark = 0;
        block.ensureFields(marks.count());
    }

    private void read() {
        try {
            int wanted = (int) Math.min(capacity - limit, end - (block.base + limit));
            int length = in.readNBytes(bytes, limit, wanted);
            if (length < wanted && text.isSeekable()) {
                throw new EOFException();
            }
            limit += length;
            drained = length < wanted || block.base + limit == end;
            textEnd = drained ? block.base + limit : textEnd;
        } catch (IOException e) {
            throw text.failure(e);
        }
        if (drained && limit > position && !Dialect.isLineBreak(bytes[limit - 1])) {
            bytes[limit++] = '\n';
        }
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            throw text.failure(e);
        }
    }
}
