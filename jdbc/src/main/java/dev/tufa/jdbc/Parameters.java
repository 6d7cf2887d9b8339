package dev.tufa.jdbc;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.planner.session.Settings;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns the objects that JDBC users bind into the logical values that a session takes. */
final class Parameters {
    private static final int READ_CHUNK = 8192;

    private Parameters() {}

    /** An instant becomes the TIMESTAMP that shows it in the connection's time zone. */
    static @Nullable Object toLogical(@Nullable Object value, Settings settings) throws SQLException {
        if (value == null || value instanceof Number || value instanceof String) {
            return value;
        } else if (value instanceof Time || value instanceof LocalTime) {
            throw Errors.unsupported("a TIME parameter");
        } else if (value instanceof java.util.Date legacy) {
            LocalDateTime local = LegacyDates.toLocal(legacy, null);
            return value instanceof Date ? local.toLocalDate() : local;
        } else if (value instanceof Instant || value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
            return toLocal(Instant.from((TemporalAccessor) value), settings);
        } else if (value instanceof CharSequence || value instanceof Character || value instanceof UUID) {
            return value.toString();
        }
        return value;
    }

    private static LocalDateTime toLocal(Instant instant, Settings settings) throws SQLException {
        try {
            return LocalDateTime.ofInstant(instant, settings.timeZone());
        } catch (DateTimeException e) {
            throw Errors.of(SqlState.DATETIME_OVERFLOW, instant + " is out of range for a TIMESTAMP");
        }
    }

    /** Converts a logical value to a type of {@link Types}. */
    static Object convert(Object value, int sqlType, Converter converter) throws SQLException {
        return switch (sqlType) {
            case Types.BIT, Types.BOOLEAN -> converter.toBoolean(value);
            case Types.TINYINT -> converter.to(Byte.class, value);
            case Types.SMALLINT -> converter.to(Short.class, value);
            case Types.INTEGER -> converter.to(Integer.class, value);
            case Types.BIGINT -> converter.toLong(value);
            case Types.REAL -> converter.to(Float.class, value);
            case Types.FLOAT, Types.DOUBLE -> converter.toDouble(value);
            case Types.DECIMAL, Types.NUMERIC -> converter.toDecimal(value);
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR ->
                toText(value);
            case Types.DATE -> converter.toDate(value);
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> converter.toDateTime(value);
            case Types.OTHER, Types.JAVA_OBJECT -> value;
            default -> throw Errors.unsupported("a parameter of JDBC type " + sqlType);
        };
    }

    private static String toText(Object value) throws SQLException {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        } else if (value instanceof LocalDateTime time) {
            return time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        } else if (value instanceof String
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof LocalDate) {
            return value.toString();
        }
        throw Errors.unsupported("binding a " + value.getClass().getSimpleName() + " as text");
    }

    /** Reads up to {@code length} characters. */
    static String read(Reader reader, long length) throws SQLException {
        StringBuilder text = new StringBuilder();
        char[] chunk = new char[READ_CHUNK];
        try {
            while (text.length() < length) {
                int count = reader.read(chunk, 0, (int) Math.min(chunk.length, length - text.length()));
                if (count < 0) {
                    break;
                }
                text.append(chunk, 0, count);
            }
        } catch (IOException e) {
            throw Errors.translate(
                    new TufaException(SqlState.IO_ERROR, "cannot read a parameter: " + e.getMessage(), e));
        }
        return text.toString();
    }
}
