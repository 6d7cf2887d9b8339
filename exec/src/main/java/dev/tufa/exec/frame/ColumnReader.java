package dev.tufa.exec.frame;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.MeasuredWords;
import dev.tufa.exec.column.Nesting;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/** Reads one column's block into a vector. Every length and code is checked before it is used. */
final class ColumnReader {
    private final byte[] bytes;
    private final int end;
    private final int column;
    private final int maxValues;
    private int position;

    ColumnReader(byte[] bytes, int start, int end, int column, int maxValues) {
        this.bytes = bytes;
        this.position = start;
        this.end = end;
        this.column = column;
        this.maxValues = maxValues;
    }

    byte[] bytes() {
        return bytes;
    }

    /** Returns the values, whose text may be borrowed from the block. */
    Vector readWhole(Type type, int count, Vector scratch) {
        Vector values = read(type, count, scratch);
        check(position == end, "bytes follow the last value");
        return values;
    }

    private Vector read(Type type, int count, Vector scratch) {
        int tag = bytes[take(1)];
        boolean[] nulls = bytes[take(1)] == 0 ? null : readNulls(count);
        Kind kind = type.kind();
        if (kind.isNested()) {
            expect(Encoding.NESTED, tag);
            return readNested(type, count, nulls);
        } else if (kind.isBytes() && tag == Encoding.DICTIONARY.tag()) {
            readCoded(type, count, scratch);
        } else if (kind.isBytes() && tag == Encoding.SYMBOLS.tag()) {
            readSymbols(type, count, scratch);
        } else if (kind.isBytes()) {
            expect(Encoding.PLAIN, tag);
            readText(type, count, scratch);
        } else if ((kind == Kind.DECIMAL || kind == Kind.INTERVAL) && tag == Encoding.WIDE.tag()) {
            readWords(count, scratch.resetWords(type, count));
            readWords(count, scratch.writableHighs());
        } else {
            expect(Encoding.WORDS, tag);
            readWords(count, scratch.resetWords(type, count));
        }
        if (nulls != null) {
            System.arraycopy(nulls, 0, scratch.writableNulls(), 0, count);
        }
        return scratch;
    }

    private void expect(Encoding encoding, int tag) {
        check(tag == encoding.tag(), "the encoding does not suit the type");
    }

    private boolean[] readNulls(int count) {
        long[] bits = new long[MeasuredWords.bitmapWords(count)];
        readWords(bits.length, bits);
        boolean[] nulls = new boolean[count];
        for (int i = 0; i < count; i++) {
            nulls[i] = (bits[i >>> 6] >>> i & 1) == 0;
        }
        return nulls;
    }

    private Vector readNested(Type type, int count, boolean @Nullable [] nulls) {
        int[] offsets = type.kind() == Kind.STRUCT ? null : readOffsets(count, maxValues);
        Column[] children = new Column[type.children().size()];
        for (int i = 0; i < children.length; i++) {
            children[i] = read(type.child(i), offsets == null ? count : offsets[count], new Vector());
        }
        return Nesting.join(type, count, nulls, offsets, children);
    }

    private void readText(Type type, int count, Vector scratch) {
        int[] offsets = readOffsets(count, end - position);
        int first = take(offsets[count]);
        scratch.resetSpans(type, count, bytes);
        setSpans(first, offsets, scratch);
    }

    private void readSymbols(Type type, int count, Vector scratch) {
        int[] offsets = readOffsets(count, (int) Math.min((long) Long.BYTES * (end - position), maxValues));
        SymbolTable.read(this, scratch.resetText(type, count, (long) offsets[count] + Long.BYTES), offsets[count]);
        setSpans(0, offsets, scratch);
    }

    private static void setSpans(int first, int[] offsets, Vector scratch) {
        int count = scratch.count();
        int[] starts = scratch.starts();
        int[] ends = scratch.ends();
        for (int i = 0; i < count; i++) {
            starts[i] = first + offsets[i];
            ends[i] = first + offsets[i + 1];
        }
    }

    private void readCoded(Type type, int count, Vector scratch) {
        long size = readLong();
        check(size > 0 && size <= count, "the dictionary's size is out of range");
        readText(type, (int) size, scratch);
        Dictionary dictionary = PlainText.of(scratch).toDictionary((int) size);
        readWords(count, scratch.resetCodes(type, count, dictionary));
        scratch.measureRange();
        check(scratch.min() >= 0 && scratch.max() < size, "a code is not in the dictionary");
    }

    /** Reads lengths and sums them. */
    private int[] readOffsets(int count, int maxTotal) {
        long[] lengths = new long[count];
        readWords(count, lengths);
        int[] offsets = new int[count + 1];
        for (int i = 0; i < count; i++) {
            check(lengths[i] >= 0 && lengths[i] <= maxTotal - offsets[i], "a length is out of range");
            offsets[i + 1] = offsets[i] + (int) lengths[i];
        }
        return offsets;
    }

    private void readWords(int count, long[] out) {
        int width = readByte();
        if (width == PackedRun.OF_WORDS || width == PackedRun.OF_STEPS) {
            PackedRun.read(this, width == PackedRun.OF_STEPS, readLong(), count, out);
            return;
        }
        check(width == 0 || width == 1 || width == 2 || width == 4 || width == 8, "a width is unknown");
        long base = readLong();
        WordPacking.unpack(width, base, bytes, take((long) width * count), count, out);
    }

    int readByte() {
        return bytes[take(1)] & 0xFF;
    }

    long readLong() {
        return (long) WordPacking.LONGS.get(bytes, take(Long.BYTES));
    }

    /** Moves past some bytes, and returns where they start. */
    int take(long length) {
        check(length >= 0 && length <= end - position, "it is cut short");
        int at = position;
        position += (int) length;
        return at;
    }

    void check(boolean condition, String problem) {
        if (!condition) {
            throw Frame.damaged("column " + (column + 1), problem);
        }
    }
}
