package dev.tufa.exec.value;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** The words that each exact type can hold. For a wide decimal that is every word, and high words besides. */
public final class Ranges {
    private Ranges() {}

    public static long min(Type type) {
        return switch (type.kind()) {
            case BOOLEAN, TIME -> 0;
            // A day to spare at each end gives every TIMESTAMP an instant in every zone.
            case TIMESTAMP_TZ -> (Dates.MIN_DAY - 1) * Dates.MICROS_PER_DAY;
            case DECIMAL -> type.isWide() ? Long.MIN_VALUE : -max(type);
            case DATE -> Dates.MIN_DAY;
            case TIMESTAMP -> Dates.MIN_DAY * Dates.MICROS_PER_DAY;
            default -> -max(type) - 1;
        };
    }

    public static long max(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> 1;
            case TINYINT -> Byte.MAX_VALUE;
            case SMALLINT -> Short.MAX_VALUE;
            case INTEGER -> Integer.MAX_VALUE;
            case DECIMAL -> type.isWide() ? Long.MAX_VALUE : Decimals.powerOfTen(type.precision()) - 1;
            case DATE -> Dates.MAX_DAY;
            case TIME -> Dates.MICROS_PER_DAY;
            case TIMESTAMP_TZ -> (Dates.MAX_DAY + 2) * Dates.MICROS_PER_DAY - 1;
            case TIMESTAMP -> (Dates.MAX_DAY + 1) * Dates.MICROS_PER_DAY - 1;
            default -> Long.MAX_VALUE;
        };
    }

    public static boolean holds(Type type, long word) {
        return word >= min(type) && word <= max(type);
    }

    /** Returns a value, unless it is a LocalDate, LocalDateTime or Instant that its type cannot hold. */
    public static <T> T checkYear(T value) {
        if (value instanceof LocalDate date && !holds(Type.DATE, date.toEpochDay())) {
            throw exceeded(date.toString(), Type.DATE);
        } else if (value instanceof LocalDateTime time
                && !holds(Type.DATE, time.toLocalDate().toEpochDay())) {
            throw exceeded(time.toString(), Type.TIMESTAMP);
        } else if (value instanceof Instant instant
                && !holds(Type.TIMESTAMP_TZ, SECONDS.toMicros(instant.getEpochSecond()))) {
            throw exceeded(instant.toString(), Type.TIMESTAMP_TZ);
        }
        return value;
    }

    /** Returns the error for a value, or the calculation of one, that a type cannot hold. */
    public static TufaException exceeded(String value, Type type) {
        String problem = value + " is out of range for " + type.sqlName();
        return switch (type.kind()) {
            case TIME -> new TufaException(SqlState.DATETIME_OVERFLOW, problem + "; times run from 00:00 to 24:00");
            case DATE, TIMESTAMP, TIMESTAMP_TZ ->
                new TufaException(SqlState.DATETIME_OVERFLOW, problem + "; years run from 1 to " + Dates.MAX_YEAR);
            case INTERVAL ->
                new TufaException(SqlState.DATETIME_OVERFLOW, problem + "; intervals run to about 290,000 years");
            case DOUBLE -> new TufaException(SqlState.NUMERIC_OUT_OF_RANGE, problem + "; scale the values");
            default -> new TufaException(SqlState.NUMERIC_OUT_OF_RANGE, problem + "; use a wider type");
        };
    }
}
