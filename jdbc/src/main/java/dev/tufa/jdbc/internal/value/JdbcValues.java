package dev.tufa.jdbc.internal.value;

import com.google.common.collect.ObjectArrays;
import dev.tufa.exec.type.Binary;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Type;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives logical values the classes that {@code getObject} returns. */
public final class JdbcValues {
    private JdbcValues() {}

    public static @Nullable Object toObject(Type type, @Nullable Object value, Converter at) throws SQLException {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case TINYINT, SMALLINT -> ((Number) value).intValue();
            case DATE -> LegacyDates.toDate(at, value, null);
            case TIMESTAMP -> LegacyDates.toTimestamp(at, value, null);
            case TIMESTAMP_TZ -> OffsetDateTime.ofInstant((Instant) value, at.zone());
            case TIME -> LegacyDates.toTime(at, value, null);
            case VARBINARY -> ((Binary) value).toByteArray();
            case LIST -> array(type.element(), (List<?>) value, at);
            case STRUCT -> struct(type, (Map<?, ?>) value, at);
            case MAP -> map(type, (Map<?, ?>) value, at);
            case BOOLEAN, INTEGER, BIGINT, REAL, DOUBLE, DECIMAL, VARCHAR, UUID, INTERVAL -> value;
        };
    }

    private static JdbcArray array(Type element, List<?> values, Converter at) throws SQLException {
        JdbcType described = JdbcType.of(element);
        @Nullable Object[] elements = ObjectArrays.newArray(described.javaClass(), values.size());
        for (int i = 0; i < elements.length; i++) {
            elements[i] = toObject(element, values.get(i), at);
        }
        return new JdbcArray(described, elements);
    }

    private static JdbcStruct struct(Type type, Map<?, ?> values, Converter at) throws SQLException {
        List<@Nullable Object> fields = new ArrayList<>();
        for (Field field : type.children()) {
            fields.add(toObject(field.type(), values.get(field.name()), at));
        }
        return new JdbcStruct(type, fields);
    }

    private static Map<?, ?> map(Type type, Map<?, ?> values, Converter at) throws SQLException {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : values.entrySet()) {
            map.put(toObject(type.child(0), entry.getKey(), at), toObject(type.child(1), entry.getValue(), at));
        }
        return map;
    }
}
