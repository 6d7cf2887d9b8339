package dev.tufa.jdbc.internal.mapping;

import dev.tufa.exec.expression.LocalInstant;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.Micros;
import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.jdbc.internal.value.Parameters;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns an application's objects into logical values: as bound parameters are, and records and enums besides. */
final class JavaValues {
    private JavaValues() {}

    static @Nullable Object toLogical(@Nullable Object value) {
        if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof Record && !(value instanceof Interval)) {
            RowClass record = RowClass.of(value.getClass());
            return items(record.schema().size(), column -> record.get(column, value));
        } else if (value instanceof Collection<?> elements) {
            return elements.stream().map(JavaValues::toLogical).toList();
        } else if (value instanceof Object[] elements) {
            return items(elements.length, i -> elements[i]);
        } else if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach((key, item) -> entries.put(toLogical(key), toLogical(item)));
            return entries;
        }
        try {
            Object logical = Parameters.toLogical(value);
            return Micros.round(logical instanceof LocalInstant both ? both.local() : logical);
        } catch (SQLException e) {
            throw Errors.unchecked(e);
        }
    }

    private static List<@Nullable Object> items(int count, IntFunction<@Nullable Object> item) {
        return IntStream.range(0, count).mapToObj(i -> toLogical(item.apply(i))).toList();
    }

    /** Boxes a primitive that travels as a word. */
    static Object ofWord(JavaType type, long word) {
        Kind kind = type.sql().kind();
        if (kind == Kind.BOOLEAN) {
            return word != 0;
        }
        return kind.isFloating() ? (Object) Double.longBitsToDouble(word) : (Object) word;
    }
}
