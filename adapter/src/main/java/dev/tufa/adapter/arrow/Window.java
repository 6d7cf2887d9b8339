package dev.tufa.adapter.arrow;

import com.google.common.math.LongMath;
import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.column.PlainText;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The part of a buffer that is being read. It moves on demand, and reads ahead while it moves forward. */
final class Window {
    private static final int READ_AHEAD_BYTES = 32 << 10;
    private static final int SEEK_BYTES = 256;

    private final ArrowBuffer buffer;
    private ByteBuffer view;
    private long start;
    private long end;

    Window(ArrowBuffer buffer, ByteOrder order) {
        this.buffer = buffer;
        this.view = ByteBuffer.allocate(0).order(order);
    }

    /** Throws unless a range lies within the buffer. */
    void check(long offset, long length) {
        Damage.check(
                offset >= 0 && length >= 0 && (length == 0 || length <= buffer.size() - offset),
                "a buffer is too short for its values");
    }

    /** Brings a range into view, and returns where it starts in {@link #bytes}. The caller bounds its length. */
    int show(long offset, long length) {
        if (length == 0) {
            return 0;
        } else if (offset < start || length < 0 || length > end - offset) {
            move(offset, length);
        }
        return (int) (offset - start);
    }

    private void move(long offset, long length) {
        check(offset, length);
        boolean forward = offset >= start && offset - end < SEEK_BYTES;
        int size = PlainText.checkSize(
                Math.max(length, Math.min(forward ? READ_AHEAD_BYTES : SEEK_BYTES, buffer.size() - offset)));
        if (view.capacity() < size) {
            view = ByteBuffer.allocate(PlainText.checkSize(size + size / 8L)).order(view.order());
        }
        end = start;
        buffer.read(offset, view.array(), size);
        start = offset;
        end = offset + size;
    }

    /** Shows {@code count} elements from the one numbered {@code first}, and returns where they start. */
    int showElements(long first, int count, int width) {
        return show(LongMath.saturatedMultiply(first, width), (long) count * width);
    }

    /** Reads signed integers of 1, 2, 4 or 8 bytes. */
    void readIntegers(long first, int count, int width, long[] out) {
        int at = showElements(first, count, width);
        ByteBuffer in = view;
        switch (width) {
            case 1 -> {
                for (int i = 0; i < count; i++) {
                    out[i] = in.get(at + i);
                }
            }
            case 2 -> {
                for (int i = 0; i < count; i++) {
                    out[i] = in.getShort(at + 2 * i);
                }
            }
            case 4 -> {
                for (int i = 0; i < count; i++) {
                    out[i] = in.getInt(at + 4 * i);
                }
            }
            default -> in.slice(at, 8 * count).order(in.order()).asLongBuffer().get(out, 0, count);
        }
    }

    /** Shows {@code count} bits, and returns where the byte that holds the first one is. */
    int showBits(long first, int count) {
        return show(first >> 3, ((first & 7) + count + 7) >> 3);
    }

    byte[] bytes() {
        return view.array();
    }

    /** Returns {@link #bytes} in the byte order of the data. */
    ByteBuffer view() {
        return view;
    }
}
