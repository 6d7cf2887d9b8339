package dev.tufa.jdbc.internal.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Primitives;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.jdbc.internal.value.Converter;
import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.jdbc.internal.value.JdbcValues;
import dev.tufa.jdbc.internal.value.LegacyDates;
import dev.tufa.jdbc.internal.value.Numbers;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** The getters of a column, in terms of its boxed value. */
abstract class ConvertingAccessor {
    private final Type sqlType;
    private final Converter converter;

    ConvertingAccessor(Type type, Converter converter) {
        this.sqlType = type;
        this.converter = converter;
    }

    /** Returns the cell, with dates and times as java.time values, and records whether it is NULL. */
    abstract @Nullable Object value();

    abstract @Nullable String getString();

    private <T> T read(Class<T> type, T forNull) throws SQLException {
        Object value = value();
        return value == null ? forNull : converter.to(type, value);
    }

    boolean getBoolean() throws SQLException {
        return read(Boolean.class, false);
    }

    byte getByte() throws SQLException {
        return (byte) Numbers.narrow(converter, getLong(), Byte.SIZE, "a byte");
    }

    short getShort() throws SQLException {
        return (short) Numbers.narrow(converter, getLong(), Short.SIZE, "a short");
    }

    int getInt() throws SQLException {
        return (int) Numbers.narrow(converter, getLong(), Integer.SIZE, "an int");
    }

    long getLong() throws SQLException {
        return read(Long.class, 0L);
    }

    float getFloat() throws SQLException {
        return Numbers.toFloat(converter, getDouble());
    }

    double getDouble() throws SQLException {
        return read(Double.class, 0.0);
    }

    @Nullable
    BigDecimal getBigDecimal() throws SQLException {
        return getObject(BigDecimal.class);
    }

    @Nullable
    BigDecimal getBigDecimal(int scale) throws SQLException {
        BigDecimal value = getBigDecimal();
        return value == null ? null : value.setScale(scale, RoundingMode.HALF_UP);
    }

    @Nullable
    Date getDate(@Nullable Calendar calendar) throws SQLException {
        Object value = localIn(calendar);
        return value == null ? null : LegacyDates.toDate(converter, value, calendar);
    }

    @Nullable
    Time getTime(@Nullable Calendar calendar) throws SQLException {
        Object value = localIn(calendar);
        return value == null ? null : LegacyDates.toTime(converter, value, calendar);
    }

    /** Returns the cell, with an instant as the time that it is in a calendar's zone, if there is a calendar. */
    private @Nullable Object localIn(@Nullable Calendar calendar) {
        Object value = value();
        return calendar != null && value instanceof Instant instant
                ? LegacyDates.toLocal(Timestamp.from(instant), calendar)
                : value;
    }

    @Nullable
    Timestamp getTimestamp(@Nullable Calendar calendar) throws SQLException {
        Object value = value();
        return value == null ? null : LegacyDates.toTimestamp(converter, value, calendar);
    }

    byte @Nullable [] getBytes() throws SQLException {
        if (sqlType.kind() == Kind.VARBINARY) {
            return getObject(byte[].class);
        }
        String text = getString();
        return text == null ? null : text.getBytes(UTF_8);
    }

    @Nullable
    InputStream getBinaryStream() throws SQLException {
        byte[] bytes = getBytes();
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Nullable
    InputStream getAsciiStream() throws SQLException {
        String text = getString();
        return text == null
                ? null
                : new ByteArrayInputStream(converter.ascii(text).getBytes(UTF_8));
    }

    @Nullable
    Array getArray() throws SQLException {
        return getObject(Array.class);
    }

    @Nullable
    Reader getCharacterStream() {
        String text = getString();
        return text == null ? null : new StringReader(text);
    }

    @Nullable
    Object getObject() throws SQLException {
        return JdbcValues.toObject(sqlType, value(), converter);
    }

    <T> @Nullable T getObject(Class<T> type) throws SQLException {
        if (Errors.notNull(type, "class") == Object.class || type == String.class) {
            return type.cast(type == String.class ? getString() : getObject());
        }
        Object value = type == Array.class || type == Struct.class ? getObject() : value();
        return value == null ? null : converter.to(Primitives.wrap(type), value);
    }
}
