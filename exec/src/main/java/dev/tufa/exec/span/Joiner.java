package dev.tufa.exec.span;

import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.Arrays;

/** Strings values together into texts or lists, and reserves the memory for that. One value must fit in one array. */
final class Joiner {
    /** The most that packing adds to a value, not counting bytes that it escapes. */
    private static final int BYTES_PER_WIDE_ITEM = 17;

    private static final int BYTES_PER_WORD_ITEM = 10;
    private static final int BYTES_PER_TEXT_ITEM = 3;

    /** A value is held where it is built and in the results, and both arrays grow in leaps. */
    private static final int COPIES = 3;

    private final Reservation reservation;
    private final Type type;
    private final Packer packer = new Packer();
    private byte[] text = {};
    private int textLength;
    private boolean hasItems;
    private Vector results;
    private long resultBytes;
    private long reservedBytes;

    Joiner(Reservation reservation, Type type) {
        this.reservation = reservation;
        this.type = type;
        this.results = new Vector(type);
    }

    /** Adds the first {@code count} of some rows to the value. Text takes its separator from the second argument. */
    void add(Vector[] arguments, int[] rows, int count) {
        if (type.kind() == Kind.LIST) {
            addItems(arguments[0], rows, count);
        } else {
            addTexts(arguments[0], arguments[1], rows, count);
        }
        hasItems |= count > 0;
    }

    private void addItems(Vector items, int[] rows, int count) {
        Kind kind = items.type().kind();
        int wordBytes = kind == Kind.DECIMAL || kind == Kind.INTERVAL ? BYTES_PER_WIDE_ITEM : BYTES_PER_WORD_ITEM;
        reserve(packer.size()
                + (kind.isBytes()
                        ? (long) BYTES_PER_TEXT_ITEM * count + length(items, rows, count)
                        : (long) wordBytes * count));
        for (int i = 0; i < count; i++) {
            packer.add(items, rows[i]);
        }
    }

    private void addTexts(Vector texts, Vector separators, int[] rows, int count) {
        long length = textLength + length(texts, rows, count) + length(separators, rows, count);
        reserve(length);
        if (length > text.length) {
            text = Arrays.copyOf(text, PlainText.checkSize(length + textLength / 2));
        }
        int end = textLength;
        for (int i = 0; i < count; i++) {
            end = copy(texts, rows[i], i > 0 || hasItems ? copy(separators, rows[i], end) : end);
        }
        textLength = end;
    }

    private static long length(Vector texts, int[] rows, int count) {
        long length = 0;
        for (int i = 0; i < count; i++) {
            length += length(texts, rows[i]);
        }
        return length;
    }

    private static int length(Vector texts, int row) {
        return texts.isNull(row) ? 0 : texts.ends()[row] - texts.starts()[row];
    }

    private int copy(Vector texts, int row, int at) {
        int length = length(texts, row);
        System.arraycopy(texts.bytes(), texts.starts()[row], text, at, length);
        return at + length;
    }

    private void reserve(long valueBytes) {
        long needed = COPIES * (resultBytes + valueBytes);
        if (needed > reservedBytes || valueBytes > HeapSizes.MAX_SAFE_ARRAY_BYTES) {
            reservation.growByArray(valueBytes);
            long total = Math.max(reservedBytes + valueBytes, needed + needed / 16);
            reservation.grow(total - reservedBytes - valueBytes);
            reservedBytes = total;
        }
    }

    /** Appends the value to the results, as NULL if nothing was added, and starts the next. */
    void endValue() {
        resultBytes += Long.BYTES + textLength + packer.size();
        if (!hasItems) {
            results.appendNull();
        } else if (type.kind() == Kind.LIST) {
            packer.finish(results);
        } else {
            results.appendText(text, 0, textLength);
        }
        textLength = 0;
        hasItems = false;
    }

    long resultBytes() {
        return resultBytes;
    }

    /** Hands over the values that have been ended since the last call. */
    Vector takeResults() {
        Vector taken = results;
        results = new Vector(type);
        resultBytes = 0;
        return taken;
    }
}
