package dev.tufa.adapter.parquet.write;

import dev.tufa.exec.column.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Bytes of a page, in little-endian order. There is always room to set a whole word at the end. */
final class PageBuffer {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = {};
    private int size;

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /** Returns the bytes, which are valid until the next change. */
    BytesInput view() {
        return BytesInput.from(bytes, 0, size);
    }

    byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Adds room at the end, and returns where it starts. */
    int claim(int length) {
        bytes = com.google.common.primitives.Bytes.ensureCapacity(bytes, size + length + Long.BYTES, size);
        size += length;
        return size - length;
    }

    void setInt(int at, int value) {
        INTS.set(bytes, at, value);
    }

    void setLong(int at, long value) {
        LONGS.set(bytes, at, value);
    }

    void putByte(int value) {
        int at = claim(1);
        bytes[at] = (byte) value;
    }

    void putVarint(int value) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            putByte(rest | 0x80);
        }
        putByte(rest);
    }

    /** Appends values as {@link StoredValues} gives them, in the encoding PLAIN. */
    void putPlain(PrimitiveTypeName storage, Vector values) {
        switch (storage) {
            case INT32, FLOAT -> putInts(values.words(), values.count());
            case INT64, DOUBLE -> putLongs(values.words(), values.count());
            case BINARY -> putStrings(values, Integer.BYTES);
            case FIXED_LEN_BYTE_ARRAY -> putStrings(values, 0);
            case BOOLEAN, INT96 -> throw new IllegalArgumentException(storage.name());
        }
    }

    private void putInts(long[] words, int count) {
        int at = claim(count * Integer.BYTES);
        for (int i = 0; i < count; i++) {
            setInt(at + i * Integer.BYTES, (int) words[i]);
        }
    }

    private void putLongs(long[] words, int count) {
        int at = claim(count * Long.BYTES);
        for (int i = 0; i < count; i++) {
            setLong(at + i * Long.BYTES, words[i]);
        }
    }

    private void putStrings(Vector values, int lengthBytes) {
        byte[] source = values.bytes();
        int[] starts = values.starts();
        int[] ends = values.ends();
        for (int i = 0; i < values.count(); i++) {
            int length = ends[i] - starts[i];
            int at = claim(lengthBytes + length);
            setInt(at, length);
            System.arraycopy(source, starts[i], bytes, at + lengthBytes, length);
        }
    }
}
