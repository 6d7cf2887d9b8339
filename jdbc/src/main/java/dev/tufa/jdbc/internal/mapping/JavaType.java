package dev.tufa.jdbc.internal.mapping;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import com.google.common.primitives.Primitives;
import com.google.common.reflect.TypeToken;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.session.ValueTypes;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A Java type and the SQL type that stands for it.
 *
 * @param children the types of an element, of a map's key and value, or of a record's components
 */
public record JavaType(Class<?> raw, Type sql, List<JavaType> children) {
    /** What a bare NUMERIC column is. */
    private static final Type DECIMAL = Type.decimal(Type.MAX_PRECISION, 10);

    /** The classes of logical values, and those that are converted to one. */
    private static final Map<Class<?>, Type> SCALARS = ImmutableMap.<Class<?>, Type>builder()
            .putAll(ValueTypes.BY_CLASS)
            .put(BigDecimal.class, DECIMAL)
            .put(BigInteger.class, Type.decimal(Type.MAX_PRECISION, 0))
            .put(Character.class, Type.VARCHAR)
            .put(byte[].class, Type.VARBINARY)
            .put(java.sql.Date.class, Type.DATE)
            .put(java.sql.Timestamp.class, Type.TIMESTAMP)
            .put(OffsetDateTime.class, Type.TIMESTAMP_TZ)
            .put(ZonedDateTime.class, Type.TIMESTAMP_TZ)
            .put(Duration.class, Type.INTERVAL)
            .put(Period.class, Type.INTERVAL)
            .buildOrThrow();

    /** Maps a type, or refuses it as that of {@code place}. */
    public static JavaType of(java.lang.reflect.Type type, String place) {
        return of(TypeToken.of(type), place, Set.of());
    }

    private static JavaType of(TypeToken<?> type, String place, Set<Class<?>> enclosing) {
        Class<?> raw = type.getRawType();
        Type scalar = raw.isEnum() ? Type.VARCHAR : SCALARS.get(Primitives.wrap(raw));
        if (scalar != null) {
            return new JavaType(raw, scalar.withNullable(!raw.isPrimitive()), List.of());
        } else if (raw.isArray()) {
            return list(raw, of(requireNonNull(type.getComponentType()), place, enclosing));
        } else if (raw == List.class || raw == Set.class) {
            return list(raw, of(type.resolveType(raw.getTypeParameters()[0]), place, enclosing));
        } else if (raw == Map.class) {
            JavaType key = of(type.resolveType(raw.getTypeParameters()[0]), place, enclosing);
            JavaType value = of(type.resolveType(raw.getTypeParameters()[1]), place, enclosing);
            return new JavaType(raw, Type.map(key.sql, value.sql.withNullable(true)), List.of(key, value));
        } else if (raw.isRecord() && raw.getRecordComponents().length > 0 && !enclosing.contains(raw)) {
            return row(raw, Sets.union(enclosing, Set.of(raw)));
        }
        throw new TufaException(
                SqlState.FEATURE_NOT_SUPPORTED,
                ("%s has the type %s, which is not supported; use a number, string, enum, java.time value, or an array,"
                                + " List, Set, Map or record of those that does not contain itself")
                        .formatted(place, type));
    }

    private static JavaType list(Class<?> raw, JavaType element) {
        return new JavaType(raw, Type.list(element.sql.withNullable(true)), List.of(element));
    }

    private static JavaType row(Class<?> record, Set<Class<?>> enclosing) {
        List<JavaType> children = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (RecordComponent component : record.getRecordComponents()) {
            String place = record.getSimpleName() + "." + component.getName();
            JavaType child = of(TypeToken.of(component.getGenericType()), place, enclosing);
            children.add(child);
            fields.add(new Field(component.getName(), child.sql.withNullable(true)));
        }
        return new JavaType(record, Type.struct(fields), children);
    }

    /** Whether it is a primitive that travels as a word, with no boxing. */
    boolean isWord() {
        return raw.isPrimitive() && raw != char.class;
    }

    public boolean isRow() {
        return sql.kind() == Kind.STRUCT;
    }
}
