package dev.tufa.adapter.parquet.write;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueFormatter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Turns values into what Parquet stores: integers, which are a floating number's bits too, or strings of bytes. */
final class StoredValues {
    private static final long MICROS_PER_MILLI = 1000;
    private static final long MOST_MILLIS = 0xFFFF_FFFFL;

    private final Type logical;
    private final String column;
    private final Vector out = new Vector();

    StoredValues(Type logical, String column) {
        this.logical = logical;
        this.column = column;
    }

    /** Returns the type of the vectors that {@link #of} gives. */
    Type type() {
        if (logical.kind().isFloating()) {
            return Type.BIGINT;
        }
        return logical.kind() == Kind.INTERVAL || isWideDecimal() ? Type.VARBINARY : logical;
    }

    private boolean isWideDecimal() {
        return logical.kind() == Kind.DECIMAL && logical.precision() > Type.WORD_PRECISION;
    }

    /** Converts values of which none is NULL. The result is valid until the next call. */
    Vector of(Vector values) {
        if (logical.kind() == Kind.DOUBLE) {
            System.arraycopy(values.words(), 0, out.resetWords(Type.BIGINT, values.count()), 0, values.count());
        } else if (logical.kind() == Kind.REAL) {
            narrow(values.words(), out.resetWords(Type.BIGINT, values.count()), values.count());
        } else if (logical.kind() == Kind.INTERVAL) {
            intervals(values, fixed(values.count(), ParquetTypes.INTERVAL_BYTES).order(ByteOrder.LITTLE_ENDIAN));
        } else if (isWideDecimal()) {
            ByteBuffer bytes = fixed(values.count(), ParquetTypes.WIDE_BYTES);
            for (int row = 0; row < values.count(); row++) {
                bytes.putLong(values.high(row)).putLong(values.words()[row]);
            }
        } else {
            return values;
        }
        return out;
    }

    private static void narrow(long[] doubles, long[] floats, int count) {
        for (int row = 0; row < count; row++) {
            floats[row] = Float.floatToRawIntBits((float) Double.longBitsToDouble(doubles[row]));
        }
    }

    private ByteBuffer fixed(int count, int width) {
        byte[] bytes = out.resetText(Type.VARBINARY, count, (long) count * width);
        for (int row = 0; row < count; row++) {
            out.starts()[row] = row * width;
            out.ends()[row] = (row + 1) * width;
        }
        return ByteBuffer.wrap(bytes);
    }

    /** Parquet's months, days and milliseconds are unsigned, and of 32 bits. */
    private void intervals(Vector values, ByteBuffer bytes) {
        for (int row = 0; row < values.count(); row++) {
            long high = values.high(row);
            long word = values.words()[row];
            int months = Interval.months(high, word);
            int days = Interval.days(high, word);
            long micros = Interval.micros(high, word);
            long millis = micros / MICROS_PER_MILLI;
            if ((months | days | micros) < 0 || micros % MICROS_PER_MILLI != 0 || millis > MOST_MILLIS) {
                throw new TufaException(
                        SqlState.DATETIME_OVERFLOW,
                        ("column \"%s\": Parquet cannot hold the interval '%s', only whole milliseconds, up to 1193"
                                        + " hours, and no negative part; cast the column to VARCHAR")
                                .formatted(column, ValueFormatter.toText(logical, high, word)));
            }
            bytes.putInt(months).putInt(days).putInt((int) millis);
        }
    }
}
