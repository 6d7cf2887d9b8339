package dev.tufa.jdbc.internal.value;

import com.google.common.collect.ObjectArrays;
import dev.tufa.exec.type.Binary;
import dev.tufa.exec.type.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives logical values the classes that {@code getObject} returns. */
public final class JdbcValues {
    private JdbcValues() {}

    public static @Nullable Object toObject(Type type, @Nullable Object value, ZoneId zone) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case TINYINT, SMALLINT -> ((Number) value).intValue();
            case DATE -> java.sql.Date.valueOf((LocalDate) value);
            case TIMESTAMP -> java.sql.Timestamp.valueOf((LocalDateTime) value);
            case TIMESTAMP_TZ -> OffsetDateTime.ofInstant((Instant) value, zone);
            case TIME -> LegacyDates.toTime((LocalTime) value, null);
            case VARBINARY -> ((Binary) value).toByteArray();
            case LIST -> array(type.element(), (List<?>) value, zone);
            case STRUCT -> struct(type, (Map<?, ?>) value, zone);
            case MAP -> map(type, (Map<?, ?>) value, zone);
            case BOOLEAN, INTEGER, BIGINT, REAL, DOUBLE, DECIMAL, VARCHAR, UUID, INTERVAL -> value;
        };
    }

    private static JdbcArray array(Type element, List<?> values, ZoneId zone) {
        JdbcType described = JdbcType.of(element);
        @Nullable Object[] elements = ObjectArrays.newArray(described.javaClass(), values.size());
        Arrays.setAll(elements, i -> toObject(element, values.get(i), zone));
        return new JdbcArray(described, elements);
    }

    private static JdbcStruct struct(Type type, Map<?, ?> values, ZoneId zone) {
        List<@Nullable Object> fields = new ArrayList<>();
        type.children().forEach(field -> fields.add(toObject(field.type(), values.get(field.name()), zone)));
        return new JdbcStruct(type, fields);
    }

    private static Map<?, ?> map(Type type, Map<?, ?> values, ZoneId zone) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        values.forEach(
                (key, value) -> map.put(toObject(type.child(0), key, zone), toObject(type.child(1), value, zone)));
        return map;
    }
}
