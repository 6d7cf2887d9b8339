package dev.tufa.jdbc.internal.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Primitives;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.jdbc.internal.value.Converter;
import dev.tufa.jdbc.internal.value.JdbcValues;
import dev.tufa.jdbc.internal.value.LegacyDates;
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
import java.time.LocalDate;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The getters of a column, in terms of its boxed value. */
abstract class ConvertingAccessor extends StrictAccessor {
    private final Type sqlType;
    private final Converter converter;

    ConvertingAccessor(Type type, Converter converter) {
        this.sqlType = type;
        this.converter = converter;
    }

    /** Returns the cell, with dates and times as java.time values, and records whether it is NULL. */
    abstract @Nullable Object value();

    @Override
    public boolean getBoolean() throws SQLException {
        Object value = value();
        return value != null && converter.toBoolean(value);
    }

    @Override
    public byte getByte() throws SQLException {
        return (byte) converter.narrow(getLong(), Byte.SIZE, "a byte");
    }

    @Override
    public short getShort() throws SQLException {
        return (short) converter.narrow(getLong(), Short.SIZE, "a short");
    }

    @Override
    public int getInt() throws SQLException {
        return (int) converter.narrow(getLong(), Integer.SIZE, "an int");
    }

    @Override
    public long getLong() throws SQLException {
        Object value = value();
        return value == null ? 0 : converter.toLong(value);
    }

    @Override
    public float getFloat() throws SQLException {
        return converter.toFloat(getDouble());
    }

    @Override
    public double getDouble() throws SQLException {
        Object value = value();
        return value == null ? 0 : converter.toDouble(value);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal() throws SQLException {
        Object value = value();
        return value == null ? null : converter.toDecimal(value);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int scale) throws SQLException {
        Object value = value();
        return value == null ? null : converter.toDecimal(value).setScale(scale, RoundingMode.HALF_UP);
    }

    @Override
    public @Nullable Date getDate(@Nullable Calendar calendar) throws SQLException {
        Object value = value();
        return value == null ? null : LegacyDates.toDate(converter.toDate(value), calendar);
    }

    @Override
    public @Nullable Time getTime(@Nullable Calendar calendar) throws SQLException {
        Object value = value();
        return value == null ? null : LegacyDates.toTime(converter.toTime(value).atDate(LocalDate.EPOCH), calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(@Nullable Calendar calendar) throws SQLException {
        Object value = value();
        if (value instanceof Instant instant) {
            return Timestamp.from(instant);
        }
        return value == null ? null : LegacyDates.toTimestamp(converter.toDateTime(value), calendar);
    }

    @Override
    public @Nullable String getNString() throws SQLException {
        return getString();
    }

    @Override
    public byte @Nullable [] getBytes() throws SQLException {
        if (sqlType.kind() == Kind.VARBINARY) {
            return getObject(byte[].class);
        }
        String text = getString();
        return text == null ? null : text.getBytes(UTF_8);
    }

    @Override
    public @Nullable InputStream getBinaryStream() throws SQLException {
        byte[] bytes = getBytes();
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public @Nullable Array getArray() throws SQLException {
        return getObject(Array.class);
    }

    @Override
    public @Nullable Struct getStruct() throws SQLException {
        return getObject(Struct.class);
    }

    @Override
    public @Nullable Reader getCharacterStream() throws SQLException {
        String text = getString();
        return text == null ? null : new StringReader(text);
    }

    @Override
    public @Nullable Reader getNCharacterStream() throws SQLException {
        return getCharacterStream();
    }

    @Override
    public @Nullable Object getObject() throws SQLException {
        return JdbcValues.toObject(sqlType, value(), converter.zone());
    }

    @Override
    public @Nullable Object getObject(Map<String, Class<?>> types) throws SQLException {
        return getObject();
    }

    @Override
    public <T> @Nullable T getObject(Class<T> type) throws SQLException {
        if (type == Object.class || type == String.class) {
            return type.cast(type == String.class ? getString() : getObject());
        }
        Object value = type == Array.class || type == Struct.class ? getObject() : value();
        return value == null ? null : converter.to(Primitives.wrap(type), value);
    }
}
