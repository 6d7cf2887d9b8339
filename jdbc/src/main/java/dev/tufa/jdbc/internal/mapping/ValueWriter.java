package dev.tufa.jdbc.internal.mapping;

import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Ranges;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Appends an application's objects to a vector of one type, and refuses any that it cannot hold exactly. */
public final class ValueWriter {
    private static final long MICROS_PER_SECOND = 1_000_000;

    /** Times further from 1970 than this take the general path, which checks for overflow. */
    private static final long PLAIN_SECONDS = 1L << 40;

    private final Type type;
    private final Kind kind;
    private final long min;
    private final long max;
    private byte[] ascii = {};

    public ValueWriter(Type type) {
        this.type = type.withNullable(true);
        this.kind = type.kind();
        boolean bounded = kind.isInteger() || kind.isDatetime();
        this.min = bounded ? Ranges.min(type) : 0;
        this.max = bounded ? Ranges.max(type) : 0;
    }

    public void append(@Nullable Object value, Vector out) {
        if (value == null) {
            out.appendNull();
        } else if (!appendUsual(value, out)) {
            Object cell = Cells.toPhysical(type, JavaValues.toLogical(value));
            if (kind.isDatetime() && cell instanceof Long word && !Ranges.holds(type, word)) {
                throw Ranges.exceeded(value.toString(), type);
            }
            out.appendPhysical(cell);
        }
    }

    public void appendLong(long value, Vector out) {
        if (!kind.isInteger() || !appendInRange(value, out)) {
            out.appendPhysical(Cells.toPhysical(type, value));
        }
    }

    public void appendDouble(double value, Vector out) {
        if (kind == Kind.DOUBLE) {
            out.appendWord(Double.doubleToRawLongBits(value));
        } else {
            out.appendPhysical(Cells.toPhysical(type, value));
        }
    }

    /** Takes the commonest classes without making any object, or returns false. */
    @SuppressWarnings("JavaLocalDateTimeGetNano") // The seconds are taken too.
    private boolean appendUsual(Object value, Vector out) {
        if (value instanceof String text) {
            return kind == Kind.VARCHAR && appendAscii(text, out);
        } else if (value instanceof Long || value instanceof Integer) {
            appendLong(((Number) value).longValue(), out);
            return true;
        } else if (value instanceof Double number) {
            appendDouble(number, out);
            return true;
        } else if (value instanceof Boolean flag && kind == Kind.BOOLEAN) {
            out.appendWord(flag ? 1 : 0);
            return true;
        } else if (value instanceof Enum<?> constant) {
            return kind == Kind.VARCHAR && appendAscii(constant.name(), out);
        } else if (value instanceof LocalDate date) {
            return kind == Kind.DATE && appendInRange(date.toEpochDay(), out);
        } else if (value instanceof BigDecimal number) {
            return kind == Kind.DECIMAL && appendNarrow(number, out);
        } else if (value instanceof LocalDateTime time) {
            return kind == Kind.TIMESTAMP && appendTime(time.toEpochSecond(ZoneOffset.UTC), time.getNano(), out);
        } else if (value instanceof Instant time) {
            return kind == Kind.TIMESTAMP_TZ && appendTime(time.getEpochSecond(), time.getNano(), out);
        }
        return false;
    }

    private boolean appendInRange(long word, Vector out) {
        if (word < min || word > max) {
            return false;
        }
        out.appendWord(word);
        return true;
    }

    private boolean appendNarrow(BigDecimal number, Vector out) {
        long digits = (long) number.precision() - number.scale() + type.scale();
        if (number.scale() > type.scale() || digits > Math.min(type.precision(), Type.WORD_PRECISION)) {
            return false;
        }
        out.appendWord(number.scaleByPowerOfTen(type.scale()).longValue());
        return true;
    }

    private boolean appendTime(long seconds, int nanos, Vector out) {
        return Math.abs(seconds) <= PLAIN_SECONDS
                && appendInRange(seconds * MICROS_PER_SECOND + (nanos + 500) / 1000, out);
    }

    private boolean appendAscii(String text, Vector out) {
        int length = text.length();
        if (type.precision() > 0 && length > type.precision()) {
            return false;
        } else if (ascii.length < length) {
            ascii = new byte[Math.max(length, 2 * ascii.length)];
        }
        int bits = 0;
        for (int i = 0; i < length; i++) {
            char unit = text.charAt(i);
            bits |= unit;
            ascii[i] = (byte) unit;
        }
        if (bits >= 0x80) {
            return false;
        }
        out.appendText(ascii, 0, length);
        return true;
    }
}
