package dev.tufa.jdbc.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.LocalInstant;
import dev.tufa.exec.type.Binary;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueParser;
import dev.tufa.exec.value.Zone;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Map;

/**
 * Converts a logical value to the Java class that a getter or setter names. An integer drops the fraction; a value
 * beyond the class's range is an error.
 *
 * @param place the column or parameter, for messages
 * @param zone the connection's time zone, in which a TIMESTAMP becomes an instant
 */
public record Converter(String place, ZoneId zone) {
    /** More digits than any SQL type holds; it stops text such as 1e999999999 from being written out. */
    private static final int MAX_DIGITS = 400;

    private static final Map<Class<?>, Conversion> CONVERSIONS = Map.ofEntries(
            Map.entry(Boolean.class, Converter::toBoolean),
            Map.entry(Byte.class, (c, value) -> (byte) c.narrow(c.toLong(value), Byte.SIZE, "a byte")),
            Map.entry(Short.class, (c, value) -> (short) c.narrow(c.toLong(value), Short.SIZE, "a short")),
            Map.entry(Integer.class, (c, value) -> (int) c.narrow(c.toLong(value), Integer.SIZE, "an int")),
            Map.entry(Long.class, Converter::toLong),
            Map.entry(Float.class, (c, value) -> c.toFloat(c.toDouble(value))),
            Map.entry(Double.class, Converter::toDouble),
            Map.entry(BigDecimal.class, Converter::toDecimal),
            Map.entry(BigInteger.class, (c, value) -> c.toDecimal(value).toBigInteger()),
            Map.entry(LocalDate.class, Converter::toDate),
            Map.entry(LocalTime.class, Converter::toTime),
            Map.entry(Interval.class, (c, value) -> c.fromText(value, Type.INTERVAL)),
            Map.entry(Duration.class, Converter::toDuration),
            Map.entry(Period.class, Converter::toPeriod),
            Map.entry(java.util.UUID.class, (c, value) -> c.fromText(value, Type.UUID)),
            Map.entry(byte[].class, (c, value) -> c.to(Binary.class, value).toByteArray()),
            Map.entry(LocalDateTime.class, Converter::toDateTime),
            Map.entry(Instant.class, (c, value) -> c.toZoned(value).toInstant()),
            Map.entry(OffsetDateTime.class, (c, value) -> c.toZoned(value).toOffsetDateTime()),
            Map.entry(ZonedDateTime.class, Converter::toZoned),
            Map.entry(Date.class, (c, value) -> Date.valueOf(c.toDate(value))),
            Map.entry(
                    Time.class, (c, value) -> LegacyDates.toTime(c.toTime(value).atDate(LocalDate.EPOCH), null)),
            Map.entry(
                    Timestamp.class,
                    (c, value) -> value instanceof Instant instant
                            ? Timestamp.from(instant)
                            : Timestamp.valueOf(c.toDateTime(value))));

    private interface Conversion {
        Object apply(Converter converter, Object value) throws SQLException;
    }

    public <T> T to(Class<T> type, Object value) throws SQLException {
        if (type.isInstance(value)) {
            return type.cast(value);
        }
        Conversion conversion = CONVERSIONS.get(type);
        if (conversion == null) {
            throw mismatch(value, "a " + type.getName());
        }
        return type.cast(conversion.apply(this, value));
    }

    public boolean toBoolean(Object value) throws SQLException {
        if (value instanceof Boolean flag) {
            return flag;
        }
        return value instanceof String text ? (Boolean) parse(text, Type.BOOLEAN) : toDouble(value) != 0;
    }

    public long toLong(Object value) throws SQLException {
        if (value instanceof Long || value instanceof Integer) {
            return ((Number) value).longValue();
        }
        // The shortest text of a large float or double is not its exact value.
        boolean isBinary = (value instanceof Double || value instanceof Float) && Double.isFinite(toDouble(value));
        BigDecimal number = isBinary ? new BigDecimal(toDouble(value)) : toDecimal(value);
        try {
            return number.setScale(0, RoundingMode.DOWN).longValueExact();
        } catch (ArithmeticException e) {
            throw outOfRange(value, "a long");
        }
    }

    /** Returns {@code value} if it fits that many bits. */
    public long narrow(long value, int bits, String target) throws SQLException {
        int spare = Long.SIZE - bits;
        if (((value << spare) >> spare) != value) {
            throw outOfRange(value, target);
        }
        return value;
    }

    public double toDouble(Object value) throws SQLException {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        return value instanceof String text
                ? (Double) parse(text, Type.DOUBLE)
                : toDecimal(value).doubleValue();
    }

    public float toFloat(double value) throws SQLException {
        float narrowed = (float) value;
        if ((Float.isInfinite(narrowed) && Double.isFinite(value)) || (narrowed == 0 && value != 0)) {
            throw outOfRange(value, "a float");
        }
        return narrowed;
    }

    public BigDecimal toDecimal(Object value) throws SQLException {
        if (value instanceof BigDecimal decimal) {
            return decimal;
        } else if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        } else if (value instanceof String text) {
            return parseDecimal(text);
        } else if (!(value instanceof Number number)) {
            throw mismatch(value, "a number");
        } else if (!Double.isFinite(number.doubleValue())) {
            throw outOfRange(value, "an exact number");
        }
        return new BigDecimal(value.toString());
    }

    private BigDecimal parseDecimal(String text) throws SQLException {
        try {
            BigDecimal number = new BigDecimal(text.strip());
            if (Math.abs((long) number.scale()) > MAX_DIGITS) {
                throw outOfRange(text, "an exact number");
            }
            return number;
        } catch (NumberFormatException e) {
            throw Errors.of(SqlState.INVALID_TEXT_REPRESENTATION, place + ": '" + text + "' is not a number");
        }
    }

    public LocalDate toDate(Object value) throws SQLException {
        return value instanceof LocalDate date ? date : toDateTime(value).toLocalDate();
    }

    public LocalDateTime toDateTime(Object value) throws SQLException {
        if (value instanceof LocalDateTime time) {
            return time;
        } else if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        } else if (value instanceof LocalTime time) {
            return time.atDate(LocalDate.EPOCH);
        } else if (value instanceof LocalInstant both) {
            return both.local();
        } else if (value instanceof Instant) {
            return toZoned(value).toLocalDateTime();
        } else if (value instanceof String text) {
            return (LocalDateTime) parse(text, Type.TIMESTAMP);
        }
        throw mismatch(value, "a date or timestamp");
    }

    private ZonedDateTime toZoned(Object value) throws SQLException {
        Object time = value instanceof String text ? parse(text, Type.TIMESTAMP_TZ) : value;
        try {
            if (time instanceof LocalInstant both) {
                return both.instant().atZone(zone);
            }
            return time instanceof Instant instant
                    ? instant.atZone(zone)
                    : toDateTime(time).atZone(zone).withLaterOffsetAtOverlap();
        } catch (java.time.DateTimeException e) {
            throw Errors.of(SqlState.DATETIME_OVERFLOW, place + ": " + value + " is out of range for a timestamp");
        }
    }

    public LocalTime toTime(Object value) throws SQLException {
        return value instanceof String text
                ? (LocalTime) parse(text, Type.TIME)
                : toDateTime(value).toLocalTime();
    }

    /** A day counts as 24 hours, as it does in the difference of two timestamps. */
    private Duration toDuration(Object value) throws SQLException {
        Interval span = to(Interval.class, value);
        if (span.months() != 0) {
            throw mismatch(value, "a Duration, which has no months");
        }
        return span.duration().plusDays(span.days());
    }

    private Period toPeriod(Object value) throws SQLException {
        Interval span = to(Interval.class, value);
        if (span.micros() != 0) {
            throw mismatch(value, "a Period, which has no time");
        }
        return span.period();
    }

    private Object fromText(Object value, Type type) throws SQLException {
        if (value instanceof String text) {
            return parse(text, type);
        }
        throw mismatch(value, "a " + type.sqlName());
    }

    /** Reads text as CAST does. */
    private Object parse(String text, Type type) throws SQLException {
        byte[] utf8 = text.getBytes(UTF_8);
        Vector parsed = new Vector(type);
        try {
            new ValueParser(type, new Zone(zone)).append(utf8, 0, utf8.length, parsed);
        } catch (TufaException e) {
            throw Errors.of(e.state(), place + ": " + e.getMessage());
        }
        return requireNonNull(parsed.value(0));
    }

    private SQLException outOfRange(Object value, String target) {
        return Errors.of(
                SqlState.NUMERIC_OUT_OF_RANGE,
                "%s: %s does not fit %s; use a wider type".formatted(place, value, target));
    }

    private SQLException mismatch(Object value, String target) {
        return Errors.of(SqlState.CANNOT_COERCE, "%s: %s cannot be converted to %s".formatted(place, value, target));
    }
}
