package dev.tufa.jdbc.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Primitives;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Binary;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueParser;
import dev.tufa.exec.value.Zone;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Converts a logical value to the Java class that a getter or setter names, and says where that fails.
 *
 * @param place the column or parameter, for messages
 * @param zone the connection's time zone, in which a TIMESTAMP becomes an instant
 */
public record Converter(String place, ZoneId zone) {
    private static final Map<Class<?>, Conversion> CONVERSIONS = ImmutableMap.<Class<?>, Conversion>builder()
            .putAll(Numbers.CONVERSIONS)
            .putAll(Times.CONVERSIONS)
            .put(UUID.class, (converter, value) -> converter.fromText(value, Type.UUID))
            .put(
                    byte[].class,
                    (converter, value) -> converter.to(Binary.class, value).toByteArray())
            .buildOrThrow();

    /** Makes a value of one class. */
    interface Conversion {
        Object apply(Converter converter, Object value) throws SQLException;
    }

    public <T> T to(Class<T> type, Object value) throws SQLException {
        if (type.isInstance(value)) {
            return type.cast(value);
        } else if (type.isArray() && value instanceof List<?> elements) {
            return type.cast(toArray(type.getComponentType(), elements));
        }
        Conversion conversion = CONVERSIONS.get(type);
        if (conversion == null) {
            throw mismatch(value, "a " + type.getTypeName());
        }
        return type.cast(conversion.apply(this, value));
    }

    private Object toArray(Class<?> component, List<?> elements) throws SQLException {
        Object array = java.lang.reflect.Array.newInstance(component, elements.size());
        for (int i = 0; i < elements.size(); i++) {
            Object element = elements.get(i);
            if (element != null) {
                java.lang.reflect.Array.set(array, i, to(Primitives.wrap(component), element));
            } else if (component.isPrimitive()) {
                throw Errors.of(
                        SqlState.NULL_VALUE_NOT_ALLOWED, place + ": an array of " + component + " cannot hold NULL");
            }
        }
        return array;
    }

    /** Returns text that is all ASCII, and refuses any other. */
    public String ascii(String text) throws SQLException {
        if (!CharMatcher.ascii().matchesAllOf(text)) {
            throw failure(SqlState.INVALID_ENCODING, "the text is not ASCII; use a character stream");
        }
        return text;
    }

    /** Reads text as CAST does, and refuses any other value. */
    Object fromText(Object value, Type type) throws SQLException {
        if (!(value instanceof String text)) {
            throw mismatch(value, "a " + type.sqlName());
        }
        byte[] utf8 = text.getBytes(UTF_8);
        Vector parsed = new Vector(type);
        try {
            new ValueParser(type, new Zone(zone)).append(utf8, 0, utf8.length, parsed);
        } catch (TufaException e) {
            throw failure(e.state(), String.valueOf(e.getMessage()));
        }
        return requireNonNull(parsed.value(0));
    }

    SQLException mismatch(Object value, String target) {
        return failure(SqlState.CANNOT_COERCE, value + " cannot be converted to " + target);
    }

    SQLException failure(SqlState state, String problem) {
        return Errors.of(state, place + ": " + problem);
    }
}
