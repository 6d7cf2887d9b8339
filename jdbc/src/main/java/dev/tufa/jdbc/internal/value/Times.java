package dev.tufa.jdbc.internal.value;

import com.google.common.collect.ImmutableMap;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.expression.LocalInstant;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Type;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Map;

/** Conversions to Java's dates, times and spans. */
final class Times {
    static final Map<Class<?>, Converter.Conversion> CONVERSIONS =
            ImmutableMap.<Class<?>, Converter.Conversion>builder()
                    .put(LocalDate.class, (at, value) -> toDateTime(at, value).toLocalDate())
                    .put(LocalTime.class, Times::toTime)
                    .put(LocalDateTime.class, Times::toDateTime)
                    .put(Instant.class, (at, value) -> toZoned(at, value).toInstant())
                    .put(OffsetDateTime.class, (at, value) -> toZoned(at, value).toOffsetDateTime())
                    .put(ZonedDateTime.class, Times::toZoned)
                    .put(Date.class, (at, value) -> LegacyDates.toDate(at, value, null))
                    .put(Time.class, (at, value) -> LegacyDates.toTime(at, value, null))
                    .put(Timestamp.class, (at, value) -> LegacyDates.toTimestamp(at, value, null))
                    .put(java.util.Date.class, (at, value) -> at.to(Timestamp.class, value))
                    .put(Interval.class, (at, value) -> at.fromText(value, Type.INTERVAL))
                    .put(Duration.class, Times::toDuration)
                    .put(Period.class, Times::toPeriod)
                    .buildOrThrow();

    private Times() {}

    private static LocalDateTime toDateTime(Converter at, Object value) throws SQLException {
        if (value instanceof LocalDateTime time) {
            return time;
        } else if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        } else if (value instanceof LocalTime time) {
            return time.atDate(LocalDate.EPOCH);
        } else if (value instanceof LocalInstant both) {
            return both.local();
        } else if (value instanceof Instant) {
            return toZoned(at, value).toLocalDateTime();
        } else if (value instanceof String) {
            return (LocalDateTime) at.fromText(value, Type.TIMESTAMP);
        }
        throw at.mismatch(value, "a date or timestamp");
    }

    private static ZonedDateTime toZoned(Converter at, Object value) throws SQLException {
        Object time = value instanceof String ? at.fromText(value, Type.TIMESTAMP_TZ) : value;
        try {
            if (time instanceof LocalInstant both) {
                return both.instant().atZone(at.zone());
            }
            return time instanceof Instant instant
                    ? instant.atZone(at.zone())
                    : toDateTime(at, time).atZone(at.zone()).withLaterOffsetAtOverlap();
        } catch (DateTimeException e) {
            throw at.failure(SqlState.DATETIME_OVERFLOW, value + " is out of range for a timestamp");
        }
    }

    private static LocalTime toTime(Converter at, Object value) throws SQLException {
        return value instanceof String
                ? (LocalTime) at.fromText(value, Type.TIME)
                : toDateTime(at, value).toLocalTime();
    }

    /** A day counts as 24 hours, as it does in the difference of two timestamps. */
    private static Duration toDuration(Converter at, Object value) throws SQLException {
        Interval span = at.to(Interval.class, value);
        if (span.months() != 0) {
            throw at.mismatch(value, "a Duration, which has no months");
        }
        return span.duration().plusDays(span.days());
    }

    private static Period toPeriod(Converter at, Object value) throws SQLException {
        Interval span = at.to(Interval.class, value);
        if (span.micros() != 0) {
            throw at.mismatch(value, "a Period, which has no time");
        }
        return span.period();
    }
}
