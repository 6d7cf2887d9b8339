package dev.tufa.exec.column;

import com.google.common.base.Utf8;
import com.google.common.collect.Lists;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Binary;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns logical values into physical cells, refusing any conversion that would lose something. */
final class Coercions {
    private Coercions() {}

    /** Returns the cell, which may still be too large for the type. */
    static @Nullable Object toCell(Type type, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        try {
            return convert(type, value);
        } catch (ArithmeticException e) {
            throw CellChecks.outOfRange(type, value);
        }
    }

    private static Object convert(Type type, Object value) {
        return switch (type.kind()) {
            case BOOLEAN -> as(Boolean.class, type, value);
            case TINYINT, SMALLINT, INTEGER, BIGINT ->
                isIntegral(value)
                        ? ((Number) value).longValue()
                        : exact(type, value).longValueExact();
            case REAL, DOUBLE -> floating(type, value);
            case DECIMAL -> unscaled(type, value);
            case VARCHAR -> wellFormed(as(String.class, type, value));
            case DATE -> as(LocalDate.class, type, value).toEpochDay();
            case TIMESTAMP ->
                micros(
                        type,
                        value,
                        Duration.between(LocalDate.EPOCH.atStartOfDay(), as(LocalDateTime.class, type, value)));
            case TIMESTAMP_TZ -> micros(type, value, Duration.between(Instant.EPOCH, as(Instant.class, type, value)));
            case TIME ->
                value.equals(LocalTime.MAX)
                        ? Cells.MICROS_PER_DAY
                        : micros(type, value, Duration.between(LocalTime.MIN, as(LocalTime.class, type, value)));
            case VARBINARY -> value instanceof byte[] bytes ? Binary.copyOf(bytes) : as(Binary.class, type, value);
            case UUID -> as(java.util.UUID.class, type, value);
            case INTERVAL -> interval(type, value);
            case LIST -> Cells.convertAll(as(List.class, type, value), item -> toCell(type.child(0), item));
            case MAP -> entries(type, as(Map.class, type, value));
            case STRUCT -> fields(type, value);
        };
    }

    private static <T> T as(Class<T> expected, Type type, Object value) {
        if (!expected.isInstance(value)) {
            throw CellChecks.mismatch(type, value);
        }
        return expected.cast(value);
    }

    private static boolean isIntegral(Object value) {
        return value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte;
    }

    private static BigDecimal exact(Type type, Object value) {
        if (isIntegral(value)) {
            return BigDecimal.valueOf(((Number) value).longValue());
        } else if (value instanceof BigInteger number) {
            return new BigDecimal(number);
        } else if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            if (!Double.isFinite(number)) {
                throw CellChecks.outOfRange(type, value);
            }
            // A whole number is taken exactly, and a fraction as it prints: 0.1 means one tenth.
            return number == Math.rint(number) ? new BigDecimal(number) : new BigDecimal(value.toString());
        }
        return as(BigDecimal.class, type, value);
    }

    private static double floating(Type type, Object value) {
        if (value instanceof Double || value instanceof Float) {
            return ((Number) value).doubleValue();
        }
        BigDecimal number = exact(type, value);
        Number nearest = type.kind() == Kind.REAL ? (Number) number.floatValue() : (Number) number.doubleValue();
        if (exact(type, nearest).compareTo(number) != 0) {
            throw CellChecks.outOfRange(type, value);
        }
        return nearest.doubleValue();
    }

    private static BigInteger unscaled(Type type, Object value) {
        BigDecimal number = exact(type, value).stripTrailingZeros();
        // Checked first, because rescaling 1E+999999999 would write out all its digits.
        long wholeDigits = (long) number.precision() - number.scale();
        if (number.scale() > type.scale() || (number.signum() != 0 && wholeDigits > type.precision() - type.scale())) {
            throw CellChecks.outOfRange(type, value);
        }
        return number.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
    }

    private static String wellFormed(String text) {
        try {
            int unused = Utf8.encodedLength(text);
            return text;
        } catch (IllegalArgumentException e) {
            throw new TufaException(
                    SqlState.INVALID_ENCODING, "the text is not valid Unicode (" + e.getMessage() + "); remove it", e);
        }
    }

    private static long micros(Type type, Object value, Duration duration) {
        if (duration.toNanosPart() % 1000 != 0) {
            throw CellChecks.outOfRange(type, value);
        }
        // Duration.dividedBy goes through BigDecimal. Borrowing a second keeps the least value from overflowing early.
        long borrowed = duration.isNegative() ? 1 : 0;
        return Math.addExact(
                Math.multiplyExact(duration.toSeconds() + borrowed, Cells.MICROS_PER_SECOND),
                duration.toNanosPart() / 1000 - borrowed * Cells.MICROS_PER_SECOND);
    }

    private static Interval interval(Type type, Object value) {
        if (value instanceof Duration duration) {
            return new Interval(0, 0, micros(type, value, duration));
        }
        return value instanceof Period period ? Interval.from(period) : as(Interval.class, type, value);
    }

    private static List<?> entries(Type type, Map<?, ?> map) {
        List<Object> entries = new ArrayList<>(map.size());
        map.forEach(
                (key, value) -> entries.add(Arrays.asList(toCell(type.child(0), key), toCell(type.child(1), value))));
        return entries;
    }

    private static List<?> fields(Type type, Object value) {
        List<String> names = Lists.transform(type.children(), Field::name);
        if (value instanceof Map<?, ?> map && names.containsAll(map.keySet())) {
            return Cells.listOf(names.size(), i -> toCell(type.child(i), map.get(names.get(i))));
        } else if (value instanceof List<?> items && items.size() == names.size()) {
            return Cells.listOf(names.size(), i -> toCell(type.child(i), items.get(i)));
        }
        throw CellChecks.mismatch(type, value);
    }
}
