package dev.tufa.adapter.json;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.json.JsonScanner;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.value.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Finds the records in a range of a file, a buffer at a time. What is inside a record is left to a visitor. */
final class Records implements AutoCloseable {
    /** The most that one record may take, as text or as a value. */
    static final int MAX_RECORD_BYTES = (int) Math.min(HeapSizes.MAX_SAFE_ARRAY_BYTES / 2, 1 << 30);

    private static final int BUFFER_BYTES = 240 << 10;
    private static final int MIN_READ_BYTES = 4096;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final int NONE = -1;

    /** A long record is in memory as text, as a value, and as the parts that the value is made from. */
    private static final int COPIES = 4;

    /** Looks into records. It may be given the start of one that the buffer cuts short, and then the whole of it. */
    interface Visitor {
        /** Returns where the record ends, or {@link JsonScanner#INVALID}. */
        int visit(int start, int index);
    }

    private enum Stage {
        BEFORE,
        WITHIN,
        AFTER
    }

    private final JsonFile file;
    private final JsonScanner scanner;
    private final long rangeEnd;
    private final Reservation memory;
    private final Runnable checkCancelled;
    private final InputStream in;
    private byte[] buffer;

    /** The offset in the file of the buffer's first byte. */
    private long base;

    private int filled;
    private int position;
    private int count;
    private boolean isAtEndOfFile;
    private boolean isDone;
    private boolean isInEarlierLine;

    /** Where the reader is, relative to the brackets of {@link Layout#ARRAY}. */
    private Stage stage = Stage.BEFORE;

    /** Takes over {@code memory}. */
    Records(JsonFile file, long rangeStart, long rangeEnd, Reservation memory, Runnable checkCancelled) {
        this.file = file;
        this.scanner = new JsonScanner(true, file.layout() == Layout.LINES);
        this.rangeEnd = rangeEnd;
        this.memory = memory;
        this.checkCancelled = checkCancelled;
        long likely = Math.min(rangeEnd, file.input().gzip() ? BUFFER_BYTES : file.sizeBytes()) - rangeStart;
        this.buffer = new byte[(int) Math.min(BUFFER_BYTES, Math.max(0, likely) + MIN_READ_BYTES)];
        this.base = Math.max(0, rangeStart - 1);
        this.isInEarlierLine = rangeStart > 0;
        this.in = file.input().openStream();
    }

    JsonScanner scanner() {
        return scanner;
    }

    /** Returns the offset of what comes next, which after a failure is the record that failed. */
    long offset() {
        return base + position;
    }

    /** Returns how many records the last call of {@link #next} visited, also if it then failed. */
    int visitedCount() {
        return count;
    }

    boolean isWithinArray() {
        return stage == Stage.WITHIN;
    }

    /** Visits up to {@code maxRecords} more, which stay in the buffer until the next call. Returns 0 at the end. */
    int next(int maxRecords, Visitor visitor) {
        try {
            visitBuffered(maxRecords, visitor);
            while (count == 0 && !isDone) {
                refill();
                visitBuffered(maxRecords, visitor);
            }
            return count;
        } catch (Flaw flaw) {
            throw explain(flaw);
        } catch (IOException e) {
            throw file.input().failure(e);
        }
    }

    TufaException explain(Flaw flaw) {
        return file.error(flaw.state, base + flaw.position, String.valueOf(flaw.getMessage()));
    }

    private void visitBuffered(int maxRecords, Visitor visitor) {
        scanner.reset(buffer, filled);
        if (isInEarlierLine && !leaveEarlierLine()) {
            return;
        }
        int first = position;
        count = 0;
        while (count < maxRecords && position - first < BUFFER_BYTES) {
            int start = file.layout() == Layout.LINES ? startOfLine() : startOfValue();
            if (start == NONE) {
                break;
            }
            int end = visitor.visit(start, count);
            int next = after(end);
            if (scanner.reachedEnd() && !isAtEndOfFile) {
                break;
            } else if (next == JsonScanner.INVALID) {
                throw malformed(start, end);
            }
            position = next;
            count++;
        }
        checkEncoding(first, position);
    }

    /** Skips the rest of a line that started in an earlier range, and returns whether its end is in the buffer. */
    private boolean leaveEarlierLine() {
        int end = endOfLine(position);
        isInEarlierLine = end == filled;
        position = Math.min(filled, end + 1);
        isDone = isInEarlierLine && (isAtEndOfFile || offset() >= rangeEnd);
        return !isInEarlierLine;
    }

    private int endOfLine(int from) {
        int at = from;
        while (at < filled && buffer[at] != '\n') {
            at++;
        }
        return at;
    }

    private int startOfLine() {
        while (offset() < rangeEnd) {
            int start = scanner.skipSpace(position);
            if (start == filled) {
                isDone = isAtEndOfFile;
                return NONE;
            } else if (buffer[start] != '\n') {
                return start;
            }
            position = start + 1;
        }
        isDone = true;
        return NONE;
    }

    private int startOfValue() {
        for (position = scanner.skipSpace(position); position < filled; position = scanner.skipSpace(position + 1)) {
            if (file.layout() != Layout.ARRAY || (stage == Stage.WITHIN && buffer[position] != ']')) {
                return position;
            } else if (stage == Stage.AFTER || (stage == Stage.BEFORE && buffer[position] != '[')) {
                String text = SyntaxErrors.excerpt(buffer, position, position, filled);
                throw Flaw.syntax(position, text + " lies outside the array that should hold all the records");
            }
            stage = stage == Stage.BEFORE ? Stage.WITHIN : Stage.AFTER;
        }
        if (isAtEndOfFile && stage == Stage.WITHIN) {
            throw unclosedArray();
        }
        isDone = isAtEndOfFile;
        return NONE;
    }

    /** Steps over what must follow a record. */
    private int after(int end) {
        if (end == JsonScanner.INVALID || file.layout() == Layout.ARRAY) {
            return scanner.skipToNext(end, ']');
        } else if (file.layout() == Layout.LINES) {
            int at = scanner.skipSpace(end);
            return at == filled ? at : buffer[at] == '\n' ? at + 1 : JsonScanner.INVALID;
        }
        // Otherwise 01 would be two numbers.
        boolean isClosed = buffer[end - 1] == '}' || buffer[end - 1] == ']' || buffer[end - 1] == '"';
        return isClosed || scanner.skipSpace(end) > end ? end : JsonScanner.INVALID;
    }

    private Flaw malformed(int start, int end) {
        if (end != JsonScanner.INVALID) {
            int at = scanner.skipSpace(end);
            if (at == filled) {
                return unclosedArray();
            }
            String wanted = switch (file.layout()) {
                case LINES -> "the end of the line";
                case ARRAY -> "a comma and another record, or ]";
                case UNSTRUCTURED -> "white space";
            };
            return Flaw.syntax(
                    at,
                    "not valid JSON: expected %s at %s"
                            .formatted(wanted, SyntaxErrors.excerpt(buffer, at, at, filled)));
        }
        int limit = file.layout() == Layout.LINES ? endOfLine(start) : filled;
        String ending = isAtEndOfFile && limit >= filled - 1 ? "file" : limit < filled ? "line" : null;
        return SyntaxErrors.describe(buffer, start, withoutLineEnds(limit), ending);
    }

    private int withoutLineEnds(int end) {
        int at = end;
        while (at > 1 && (buffer[at - 1] == '\n' || buffer[at - 1] == '\r')) {
            at--;
        }
        return at;
    }

    private Flaw unclosedArray() {
        return Flaw.syntax(withoutLineEnds(filled) - 1, "the JSON is cut short: the file ends before its array does");
    }

    private void checkEncoding(int start, int end) {
        if (!Utf8.isValid(buffer, start, end)) {
            int at = start;
            while (Utf8.isValid(buffer, at, Utf8.next(buffer, at, end))) {
                at = Utf8.next(buffer, at, end);
            }
            throw notUtf8(at);
        }
    }

    private static Flaw notUtf8(int at) {
        return new Flaw(SqlState.INVALID_ENCODING, at, "the text is not valid UTF-8; save the file as UTF-8");
    }

    private void refill() throws IOException {
        checkCancelled.run();
        boolean isFirst = filled == 0;
        if (isFirst) {
            in.skipNBytes(base);
        }
        System.arraycopy(buffer, position, buffer, 0, filled - position);
        base += position;
        filled -= position;
        position = 0;
        if (filled == buffer.length) {
            grow();
        }
        // Beyond the range only its last line matters.
        long wanted = Math.max(rangeEnd - base - filled, Math.max(filled, MIN_READ_BYTES));
        int room = (int) Math.min(wanted, buffer.length - filled);
        int added = in.readNBytes(buffer, filled, room);
        filled += added;
        isAtEndOfFile = added < room;
        if (isAtEndOfFile) {
            // So no complete record makes the scanner look beyond the buffer.
            buffer[filled++] = '\n';
        }
        if (isFirst && base == 0 && !isInEarlierLine) {
            skipByteOrderMark();
        }
    }

    private void grow() {
        if (buffer.length >= MAX_RECORD_BYTES) {
            throw tooLarge(0);
        }
        int size = (int) Math.min(MAX_RECORD_BYTES, 2L * buffer.length);
        memory.resize(size <= 2 * BUFFER_BYTES ? 0 : (long) COPIES * size);
        buffer = Arrays.copyOf(buffer, size);
    }

    static Flaw tooLarge(int at) {
        return new Flaw(
                SqlState.OUT_OF_MEMORY,
                at,
                "the record needs over %d MB, the most that it may take; raise the JVM's -Xmx"
                        .formatted(MAX_RECORD_BYTES >> 20));
    }

    private void skipByteOrderMark() {
        int length = BYTE_ORDER_MARK.length;
        position = Arrays.equals(buffer, 0, length, BYTE_ORDER_MARK, 0, length) ? length : 0;
        if ((buffer[0] & 0xFF) >= 0xFE) {
            throw notUtf8(0);
        }
    }

    @Override
    public void close() {
        memory.close();
        try {
            in.close();
        } catch (IOException e) {
            throw file.input().failure(e);
        }
    }
}
