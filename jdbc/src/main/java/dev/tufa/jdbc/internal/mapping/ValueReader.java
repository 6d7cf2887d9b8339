package dev.tufa.jdbc.internal.mapping;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.primitives.Primitives;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Decimals;
import dev.tufa.exec.value.Ranges;
import dev.tufa.exec.value.Utf8;
import dev.tufa.jdbc.internal.value.Converter;
import dev.tufa.jdbc.internal.value.Errors;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads values of one SQL type as one Java type, and refuses any that would change on the way. For one thread. */
public final class ValueReader {
    private final JavaType target;
    private final Class<?> boxed;
    private final Type source;
    private final Converter converter;
    private final List<ValueReader> children = new ArrayList<>();

    private @Nullable Dictionary decodedFrom;
    private @Nullable Object[] decoded = {};

    /** Fails at once if no value of the source's type could be read. The converter's place names the two. */
    public ValueReader(JavaType target, Type source, Converter converter) {
        this.target = target;
        this.boxed = Primitives.wrap(target.raw());
        this.source = source;
        this.converter = converter;
        Kind kind = target.sql().kind();
        if (kind != source.kind() && !(kind.isNumeric() && source.kind().isNumeric())) {
            throw error(
                    SqlState.DATATYPE_MISMATCH,
                    "%s cannot be read as %s; change that type, or cast the value to %s"
                            .formatted(
                                    source.sqlName(),
                                    target.raw().getSimpleName(),
                                    target.sql().sqlName()));
        }
        for (int i = 0; i < target.children().size(); i++) {
            int child = target.isRow() ? sourceField(i) : i;
            children.add(new ValueReader(target.children().get(i), source.child(child), converter));
        }
    }

    private int sourceField(int component) {
        List<String> fields = Lists.transform(source.children(), Field::name);
        return ColumnMatch.find(target.sql().children().get(component).name(), fields, converter.place());
    }

    /** Returns a {@code long[]} if the Java type is a word, and else an Object[]. It may be the vector's own. */
    public Object read(Vector values) {
        return target.isWord() ? words(values) : objects(values);
    }

    private long[] words(Vector values) {
        Type wanted = target.sql();
        boolean asTheyAre = wanted.kind() == source.kind()
                || (wanted.kind() == Kind.DOUBLE && source.kind() == Kind.REAL)
                || (wanted.kind().isInteger() && source.kind().isInteger() && fits(values, wanted));
        if (asTheyAre && values.nullCount() == 0) {
            return values.words();
        }
        Vector converted = new Vector(wanted);
        for (int row = 0; row < values.count(); row++) {
            converted.appendPhysical(Cells.toPhysical(wanted, convert(logical(values, row))));
        }
        return converted.words();
    }

    private static boolean fits(Vector values, Type integer) {
        long min = Ranges.min(integer);
        long max = Ranges.max(integer);
        long[] words = values.words();
        boolean fit = true;
        for (int row = 0; row < values.count(); row++) {
            fit &= words[row] >= min && words[row] <= max;
        }
        return fit;
    }

    @Nullable
    public Object[] objects(Vector values) {
        @Nullable Object[] objects = new Object[values.count()];
        if (isWorthCaching(values)) {
            readCoded(values, objects);
        } else {
            for (int row = 0; row < objects.length; row++) {
                objects[row] = object(values, row);
            }
        }
        return objects;
    }

    /** Repeated text is decoded once for each entry of its dictionary. */
    @SuppressWarnings("ReferenceEquality") // A code means something only with its own dictionary.
    private boolean isWorthCaching(Vector values) {
        Dictionary dictionary = values.dictionary();
        if (dictionary == null || source.kind() != Kind.VARCHAR) {
            return false;
        } else if (dictionary != decodedFrom && dictionary.size() <= values.count()) {
            decodedFrom = dictionary;
            decoded = new Object[dictionary.size()];
        }
        return dictionary == decodedFrom;
    }

    private void readCoded(Vector values, @Nullable Object[] objects) {
        long[] codes = values.words();
        for (int row = 0; row < objects.length; row++) {
            int code = (int) codes[row];
            if (values.isNull(row)) {
                objects[row] = convert(null);
            } else {
                if (decoded[code] == null) {
                    decoded[code] = object(values, row);
                }
                objects[row] = decoded[code];
            }
        }
    }

    @Nullable
    Object object(Vector values, int row) {
        Object value = logical(values, row);
        return value != null && value.getClass() == boxed ? value : convert(value);
    }

    private @Nullable Object logical(Vector values, int row) {
        if (values.isNull(row)) {
            return null;
        }
        return switch (source.kind()) {
            case INTEGER -> (int) values.words()[row];
            case BIGINT -> values.words()[row];
            case DOUBLE -> Double.longBitsToDouble(values.words()[row]);
            case DATE -> LocalDate.ofEpochDay(values.words()[row]);
            case VARCHAR -> Utf8.decode(values.bytes(), values.starts()[row], values.ends()[row]);
            case DECIMAL ->
                values.highs() == null
                        ? BigDecimal.valueOf(values.words()[row], source.scale())
                        : Decimals.toBigDecimal(values.high(row), values.words()[row], source.scale());
            default -> Cells.toLogical(source, values.at(row));
        };
    }

    private @Nullable Object convert(@Nullable Object value) {
        if (value == null && target.raw().isPrimitive()) {
            throw error(
                    SqlState.NULL_VALUE_NOT_ALLOWED,
                    "NULL cannot be read as %s; use %s, or COALESCE".formatted(target.raw(), boxed.getSimpleName()));
        } else if (value == null) {
            return null;
        }
        return switch (source.kind()) {
            case LIST -> collection((List<?>) value);
            case MAP -> map((Map<?, ?>) value);
            case STRUCT -> row((Map<?, ?>) value);
            case VARCHAR -> text((String) value);
            default -> scalar(source.kind().isNumeric() && boxed != BigDecimal.class ? exactly(value) : value);
        };
    }

    /** The getters of JDBC drop a fraction, and this does not. */
    private Object exactly(Object number) {
        try {
            return requireNonNull(Cells.toLogical(target.sql(), Cells.toPhysical(target.sql(), number)));
        } catch (TufaException e) {
            throw unfit(number);
        }
    }

    private Object scalar(Object value) {
        try {
            return converter.to(boxed, value);
        } catch (SQLException e) {
            throw Errors.unchecked(e);
        }
    }

    private Object text(String text) {
        if (boxed == String.class) {
            return text;
        } else if (boxed == Character.class && text.length() == 1) {
            return text.charAt(0);
        } else if (boxed.isEnum()) {
            for (Object constant : boxed.getEnumConstants()) {
                if (((Enum<?>) constant).name().equals(text)) {
                    return constant;
                }
            }
        }
        throw error(
                SqlState.INVALID_TEXT_REPRESENTATION,
                "'%s' is not a value of %s; use String"
                        .formatted(text, target.raw().getSimpleName()));
    }

    private Object collection(List<?> values) {
        List<@Nullable Object> elements = new ArrayList<>(values.size());
        values.forEach(value -> elements.add(children.get(0).convert(value)));
        if (boxed == List.class) {
            return elements;
        } else if (boxed == Set.class) {
            Set<@Nullable Object> distinct = new LinkedHashSet<>(elements);
            if (distinct.size() < elements.size()) {
                throw unfit(values);
            }
            return distinct;
        }
        Object array = java.lang.reflect.Array.newInstance(boxed.getComponentType(), elements.size());
        for (int i = 0; i < elements.size(); i++) {
            java.lang.reflect.Array.set(array, i, elements.get(i));
        }
        return array;
    }

    private Object map(Map<?, ?> values) {
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        values.forEach((key, value) ->
                entries.put(children.get(0).convert(key), children.get(1).convert(value)));
        return entries;
    }

    private @Nullable Object row(Map<?, ?> fields) {
        Object[] columns = new Object[children.size()];
        for (int i = 0; i < columns.length; i++) {
            ValueReader child = children.get(i);
            Vector cell = new Vector(child.source);
            cell.appendPhysical(Cells.toPhysical(
                    child.source,
                    fields.get(source.children().get(sourceField(i)).name())));
            columns[i] = child.read(cell);
        }
        return RowClass.of(boxed).make(columns, 0);
    }

    private TufaException unfit(Object value) {
        return error(
                SqlState.NUMERIC_OUT_OF_RANGE,
                "%s cannot be read exactly as %s; use a wider type, or convert it in the query"
                        .formatted(value, target.raw().getSimpleName()));
    }

    private TufaException error(SqlState state, String problem) {
        return new TufaException(state, converter.place() + ": " + problem);
    }
}
