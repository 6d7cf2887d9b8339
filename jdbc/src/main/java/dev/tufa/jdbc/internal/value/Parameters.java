package dev.tufa.jdbc.internal.value;

import com.google.common.primitives.Ints;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.LocalInstant;
import dev.tufa.exec.type.Binary;
import dev.tufa.planner.session.RowValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns the objects that JDBC users bind into the logical values that a session takes. */
public final class Parameters {
    private static final int READ_CHUNK = 8192;

    private Parameters() {}

    public static @Nullable Object toLogical(@Nullable Object value) throws SQLException {
        if (value == null || value instanceof Number || value instanceof String || value instanceof RowValue) {
            return value;
        } else if (value instanceof java.util.Date legacy) {
            return LegacyDates.toLogical(legacy, null);
        } else if (value instanceof Calendar calendar) {
            return LegacyDates.toLogical(calendar.getTime(), calendar);
        } else if (value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
            return Instant.from((TemporalAccessor) value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            return value.toString();
        } else if (value instanceof byte[] bytes) {
            return Binary.copyOf(bytes);
        } else if (value instanceof Blob blob) {
            return Binary.copyOf(read(blob.getBinaryStream(), blob.length()));
        } else if (value instanceof Clob clob) {
            return read(clob.getCharacterStream(), clob.length());
        } else if (value instanceof java.sql.Array array) {
            return toList(array.getArray());
        } else if (value instanceof Struct struct) {
            JdbcStruct own = struct instanceof JdbcStruct same
                    ? same
                    : JdbcStruct.toBind(struct.getSQLTypeName(), struct.getAttributes());
            return new RowValue(own.type(), toList(own.getAttributes()));
        } else if (value instanceof Map<?, ?> map) {
            return toMap(map);
        } else if (value instanceof Collection<?> elements) {
            return toList(elements.toArray());
        }
        return value.getClass().isArray() ? toList(value) : value;
    }

    /** Takes an array of objects or of primitives. */
    private static List<@Nullable Object> toList(Object array) throws SQLException {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int i = 0; i < java.lang.reflect.Array.getLength(array); i++) {
            elements.add(toLogical(java.lang.reflect.Array.get(array, i)));
        }
        return elements;
    }

    private static Map<?, ?> toMap(Map<?, ?> map) throws SQLException {
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            entries.put(toLogical(entry.getKey()), toLogical(entry.getValue()));
        }
        return entries;
    }

    /** Converts a logical value to a type of {@link Types}. */
    public static Object convert(Object value, int sqlType, Converter converter) throws SQLException {
        return switch (sqlType) {
            case Types.BIT, Types.BOOLEAN -> converter.to(Boolean.class, value);
            case Types.TINYINT -> converter.to(Byte.class, value);
            case Types.SMALLINT -> converter.to(Short.class, value);
            case Types.INTEGER -> converter.to(Integer.class, value);
            case Types.BIGINT -> converter.to(Long.class, value);
            case Types.REAL -> converter.to(Float.class, value);
            case Types.FLOAT, Types.DOUBLE -> converter.to(Double.class, value);
            case Types.DECIMAL, Types.NUMERIC -> converter.to(BigDecimal.class, value);
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.CLOB,
                    Types.NCLOB -> toText(value instanceof LocalInstant both ? both.local() : value);
            case Types.DATE -> converter.to(LocalDate.class, value);
            case Types.TIME -> converter.to(LocalTime.class, value);
            case Types.TIMESTAMP -> value instanceof LocalInstant ? value : converter.to(LocalDateTime.class, value);
            case Types.TIMESTAMP_WITH_TIMEZONE -> converter.to(Instant.class, value);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> converter.to(Binary.class, value);
            case Types.ARRAY -> converter.to(List.class, value);
            case Types.STRUCT -> converter.to(RowValue.class, value);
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
                || value instanceof LocalDate
                || value instanceof LocalTime
                || value instanceof Instant
                || value instanceof UUID) {
            return value.toString();
        }
        throw Errors.unsupported("binding a " + value.getClass().getSimpleName() + " as text");
    }

    /** Reads up to {@code length} characters. */
    public static String read(Reader reader, long length) throws SQLException {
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
            throw unreadable(e);
        }
        return text.toString();
    }

    /** Reads up to {@code length} bytes. */
    public static byte[] read(InputStream stream, long length) throws SQLException {
        try {
            return stream.readNBytes(Ints.saturatedCast(length));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static SQLException unreadable(IOException cause) {
        return Errors.translate(
                new TufaException(SqlState.IO_ERROR, "cannot read a parameter: " + cause.getMessage(), cause));
    }
}
