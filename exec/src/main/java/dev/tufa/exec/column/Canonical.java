package dev.tufa.exec.column;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/** Writes the canonical buffers of {@link Column#encode}. A NULL's slot is zero, and all NaNs are one NaN. */
final class Canonical {
    private final List<ByteBuffer> buffers = new ArrayList<>();

    private Canonical() {}

    static List<ByteBuffer> encode(Type type, Vector values) {
        Canonical writer = new Canonical();
        writer.write(type, values);
        writer.buffers.forEach(ByteBuffer::rewind);
        return List.copyOf(writer.buffers);
    }

    /** Returns the bytes of one value, or 0 for a kind whose values are not a whole, fixed number of bytes. */
    static int width(Kind kind) {
        return switch (kind) {
            case TINYINT -> 1;
            case SMALLINT -> 2;
            case INTEGER, REAL, DATE -> 4;
            case BIGINT, DOUBLE, TIMESTAMP, TIMESTAMP_TZ, TIME -> 8;
            case DECIMAL, INTERVAL -> 16;
            case BOOLEAN, VARCHAR, VARBINARY, UUID, LIST, MAP, STRUCT -> 0;
        };
    }

    private void write(Type type, Vector values) {
        writeBits(values.nullCount() == 0 ? 0 : values.count(), row -> !values.isNull(row));
        Kind kind = type.kind();
        if (kind.isNested()) {
            writeNested(type, Nesting.split(type, values));
        } else if (kind.isBytes()) {
            PlainText text = PlainText.of(values);
            writeOffsets(text.offsets());
            next(text.length()).put(text.bytes(), text.start(), text.length());
        } else if (kind == Kind.BOOLEAN) {
            writeBits(values.count(), row -> !values.isNull(row) && values.words()[row] != 0);
        } else if (kind == Kind.INTERVAL) {
            writeIntervals(values);
        } else {
            writeFixed(type, values);
        }
    }

    private void writeNested(Type type, Nesting parts) {
        if (type.kind() != Kind.STRUCT) {
            writeOffsets(parts.offsets());
        }
        if (type.kind() == Kind.MAP) {
            next(0); // The validity of the entries, which are never NULL.
        }
        for (int i = 0; i < type.children().size(); i++) {
            write(type.child(i), parts.child(i));
        }
    }

    private void writeFixed(Type type, Vector values) {
        int width = width(type.kind());
        ByteBuffer out = next((long) width * values.count());
        for (int row = 0; row < values.count(); row++) {
            if (values.isNull(row)) {
                continue;
            }
            long word = toElement(type.kind(), values.words()[row]);
            int at = row * width;
            switch (width) {
                case 1 -> out.put(at, (byte) word);
                case 2 -> out.putShort(at, (short) word);
                case 4 -> out.putInt(at, (int) word);
                case 8 -> out.putLong(at, word);
                default -> out.putLong(at, word).putLong(at + 8, values.high(row));
            }
            if (width < 8 && word >> (8 * width - 1) != word >> 63) {
                throw CellChecks.outOfRange(type, word);
            }
        }
    }

    /** Arrow's months, days and nanoseconds. */
    private void writeIntervals(Vector values) {
        ByteBuffer out = next((long) width(Kind.INTERVAL) * values.count());
        for (int row = 0; row < values.count(); row++) {
            Interval span = values.isNull(row) ? new Interval(0, 0, 0) : values.interval(row);
            long nanos = span.micros() * 1000;
            if (nanos / 1000 != span.micros()) {
                throw new TufaException(
                        SqlState.DATETIME_OVERFLOW,
                        "the time in " + span + " is more than Arrow's 292 years; apply justify_hours to it");
            }
            out.putInt(span.months()).putInt(span.days()).putLong(nanos);
        }
    }

    private static long toElement(Kind kind, long word) {
        if (!kind.isFloating()) {
            return word;
        }
        double number = Double.longBitsToDouble(word);
        return kind == Kind.REAL ? Float.floatToIntBits((float) number) : Double.doubleToLongBits(number);
    }

    private void writeOffsets(int[] offsets) {
        next(4L * offsets.length).asIntBuffer().put(offsets);
    }

    private void writeBits(int count, IntPredicate isSet) {
        BitSet bits = new BitSet(count);
        for (int row = 0; row < count; row++) {
            bits.set(row, isSet.test(row));
        }
        next((count + 7L) / 8).put(bits.toByteArray());
    }

    private ByteBuffer next(long size) {
        ByteBuffer buffer = ByteBuffer.allocate(PlainText.checkSize(size)).order(ByteOrder.LITTLE_ENDIAN);
        buffers.add(buffer);
        return buffer;
    }
}
