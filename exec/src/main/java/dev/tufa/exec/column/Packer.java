package dev.tufa.exec.column;

import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds lists, maps and structs as the bytes that a {@link Vector} holds; {@link Items} reads them. The order of the
 * bytes is SQL's order of the values, details aside (see {@link PackedOrder}), so operators treat them much as text.
 *
 * <p>A struct is its items, a list is its items and then {@link #END}, and a map is a list of two-item structs. An item
 * is {@link #NULL}, or {@link #VALUE} and then a nested value; a big-endian word with its sign flipped (two for a
 * decimal); or bytes in which each zero is followed by a one, and then two zeros. The detail after a floating
 * word is a byte that is 1 for a negative zero; after an interval's word it is the high word.
 */
public final class Packer {
    static final byte END = 0;
    static final byte VALUE = 1;
    static final byte NULL = 2;
    static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private byte[] bytes = new byte[64];
    private int length;

    static byte[] pack(Type type, List<?> cells) {
        Packer packer = new Packer();
        packer.putCells(type, cells);
        return Arrays.copyOf(packer.bytes, packer.length);
    }

    /** Adds a row of a vector as the next item. */
    public void add(Vector values, int row) {
        Kind kind = values.type().kind();
        if (values.isNull(row)) {
            addNull();
        } else if (kind.isNested()) {
            put(VALUE);
            put(values.bytes(), values.starts()[row], values.ends()[row]);
        } else if (kind.isBytes()) {
            addText(values.bytes(), values.starts()[row], values.ends()[row]);
        } else {
            addWord(kind, values.high(row), values.words()[row]);
        }
    }

    /** Adds the items of another value from {@code from} up to {@code to}. */
    public void addAll(Items items, int from, int to) {
        if (from < to) {
            put(items.bytes(), items.start(from), items.start(to));
        }
    }

    public void addNull() {
        put(NULL);
    }

    /** Starts an item that is a struct, or an entry of a map. Its fields are the next items added. */
    public void addStruct() {
        put(VALUE);
    }

    /** Starts an item that is a list or a map. Its own items follow, and then {@link #endList}. */
    public void addList() {
        put(VALUE);
    }

    public void endList() {
        put(END);
    }

    /** Adds text or any other string of bytes. */
    public void addText(byte[] source, int start, int end) {
        if (zeroOrEnd(source, start, end) == end) {
            addTextWithoutZeros(source, start, end);
            return;
        }
        makeRoom(2L * (end - start) + 3);
        bytes[length] = VALUE;
        length = escape(source, start, end, length + 1);
        put(END);
        put(END);
    }

    /** As {@link #addText}, for a caller that has already looked at each byte. */
    public void addTextWithoutZeros(byte[] source, int start, int end) {
        int size = end - start;
        makeRoom((long) size + 3 + 2 * Long.BYTES);
        byte[] out = bytes;
        int to = length + 1;
        out[length] = VALUE;
        if (size <= 2 * Long.BYTES && start <= source.length - 2 * Long.BYTES) {
            // Two words cost less than a call to copy fewer bytes.
            WORDS.set(out, to, (long) WORDS.get(source, start));
            WORDS.set(out, to + Long.BYTES, (long) WORDS.get(source, start + Long.BYTES));
        } else {
            System.arraycopy(source, start, out, to, size);
        }
        out[to + size] = 0;
        out[to + size + 1] = 0;
        length = to + size + 2;
    }

    private int escape(byte[] source, int start, int end, int first) {
        int to = first;
        for (int at = start; at < end; at++) {
            bytes[to++] = source[at];
            if (source[at] == 0) {
                bytes[to++] = 1;
            }
        }
        return to;
    }

    /** Returns where the first zero of a range is, or else its end. */
    static int zeroOrEnd(byte[] bytes, int start, int end) {
        // Most text is short, so its first word is looked at outside any loop.
        int plain = start <= bytes.length - Long.BYTES ? bytesBeforeZero(bytes, start) : -1;
        return plain >= 0 && (plain < Long.BYTES || end - start <= Long.BYTES)
                ? Math.min(start + plain, end)
                : searchZero(bytes, start, end);
    }

    private static int searchZero(byte[] bytes, int start, int end) {
        int at = start;
        for (int plain = Long.BYTES; plain == Long.BYTES && at < end && at <= bytes.length - Long.BYTES; at += plain) {
            plain = bytesBeforeZero(bytes, at);
        }
        while (at < end && bytes[at] != 0) {
            at++;
        }
        return Math.min(at, end);
    }

    private static int bytesBeforeZero(byte[] bytes, int at) {
        long word = Long.reverseBytes((long) WORDS.get(bytes, at));
        return Long.numberOfTrailingZeros((word - 0x0101010101010101L) & ~word & 0x8080808080808080L) >> 3;
    }

    /** Appends the items added so far to {@code out} as one value of its type, and starts the next. */
    public void finish(Vector out) {
        end(out.type().kind());
        out.appendText(bytes, 0, length);
        length = 0;
    }

    /** Ends a value of a kind, which stays in {@link #bytes}, and starts the next behind it. */
    public void end(Kind kind) {
        if (kind != Kind.STRUCT) {
            put(END);
        }
    }

    /** Returns the buffer, which lasts until more is added. */
    public byte[] bytes() {
        return bytes;
    }

    /** Returns the bytes of the items added so far. */
    public int size() {
        return length;
    }

    /** Drops the items added since {@link #size} was this. */
    public void truncate(int size) {
        length = size;
    }

    /** Drops the items added since the last value was finished. */
    public void clear() {
        length = 0;
    }

    /** Adds a value of a fixed-width kind. */
    public void addWord(Kind kind, long high, long word) {
        put(VALUE);
        if (kind == Kind.DECIMAL) {
            putWord(high ^ Long.MIN_VALUE);
            putWord(word);
        } else if (kind.isFloating()) {
            putWord(Doubles.sortable(word) ^ Long.MIN_VALUE);
            put((byte) (word == Doubles.NEGATIVE_ZERO ? 1 : 0));
        } else {
            putWord(word ^ Long.MIN_VALUE);
            if (kind == Kind.INTERVAL) {
                putWord(high);
            }
        }
    }

    private void putCells(Type type, List<?> cells) {
        Type element = type.kind() == Kind.STRUCT ? null : type.element();
        for (int i = 0; i < cells.size(); i++) {
            addCell(element == null ? type.child(i) : element, cells.get(i));
        }
        if (element != null) {
            put(END);
        }
    }

    private void addCell(Type type, @Nullable Object cell) {
        Kind kind = type.kind();
        if (cell == null) {
            addNull();
        } else if (cell instanceof List<?> cells) {
            put(VALUE);
            putCells(type, cells);
        } else if (kind.isBytes()) {
            byte[] text = ByteCells.toBytes(type, cell);
            addText(text, 0, text.length);
        } else if (cell instanceof BigInteger wide) {
            addWord(kind, Int128.high(wide), wide.longValue());
        } else if (cell instanceof Double number) {
            addWord(kind, 0, Double.doubleToRawLongBits(number));
        } else if (cell instanceof Interval span) {
            addWord(kind, Interval.high(span.months(), span.days(), span.length()), span.length());
        } else if (cell instanceof Boolean flag) {
            addWord(kind, 0, flag ? 1 : 0);
        } else {
            addWord(kind, (Long) cell >> 63, (Long) cell);
        }
    }

    private void put(byte unit) {
        makeRoom(1);
        bytes[length++] = unit;
    }

    private void put(byte[] source, int start, int end) {
        makeRoom((long) end - start);
        System.arraycopy(source, start, bytes, length, end - start);
        length += end - start;
    }

    private void putWord(long word) {
        makeRoom(Long.BYTES);
        WORDS.set(bytes, length, word);
        length += Long.BYTES;
    }

    private void makeRoom(long more) {
        if (length + more > bytes.length) {
            HeapSizes.checkArray("an array, map or row value", length + more);
            bytes = Arrays.copyOf(
                    bytes, PlainText.checkSize(Math.min(length + more + length / 2, HeapSizes.MAX_SAFE_ARRAY_BYTES)));
        }
    }
}
