package dev.tufa.planner.session;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.LocalInstant;
import dev.tufa.exec.type.Binary;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Supertypes;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Micros;
import dev.tufa.exec.value.Ranges;
import dev.tufa.planner.function.BoundText;
import dev.tufa.planner.function.LongNumbers;
import dev.tufa.planner.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Bound values, and the types that they give their parameters. */
record Parameters(List<@Nullable Object> values, List<RelDataType> types) {
    static Parameters of(List<? extends @Nullable Object> given) {
        List<@Nullable Object> values = new ArrayList<>(given.size());
        List<RelDataType> types = new ArrayList<>(given.size());
        for (Object raw : given) {
            Object value = normalize(raw);
            values.add(value);
            if (value instanceof String text) {
                types.add(BoundText.typeOf(text));
            } else {
                types.add(value == null ? Types.NULL : Types.toCalcite(typeOf(value, values.size())));
            }
        }
        return new Parameters(values, types);
    }

    static @Nullable Object normalize(@Nullable Object value) {
        if (value instanceof BigInteger integer) {
            return new BigDecimal(integer);
        } else if (value instanceof BigDecimal decimal) {
            return LongNumbers.digits(decimal) <= Type.MAX_PRECISION ? withoutExponent(decimal) : nearest(decimal);
        } else if (value instanceof LocalInstant both) {
            return new LocalInstant(Ranges.checkYear(Micros.round(both.local())), Micros.round(both.instant()));
        } else if (value instanceof byte[] bytes) {
            return Binary.copyOf(bytes);
        } else if (value instanceof List<?> elements) {
            return elements.stream().map(Parameters::item).toList();
        } else if (value instanceof RowValue row) {
            return new RowValue(
                    row.declared(), row.values().stream().map(Parameters::item).toList());
        } else if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach((key, item) -> entries.put(item(key), item(item)));
            return entries;
        } else if (value instanceof Duration || value instanceof Period) {
            return interval((TemporalAmount) value);
        }
        Object rounded = Micros.round(value);
        return rounded == null ? null : Ranges.checkYear(rounded);
    }

    private static BigDecimal withoutExponent(BigDecimal value) {
        return value.scale() < 0 ? value.setScale(0) : value;
    }

    /** Returns the DECIMAL or the DOUBLE that is nearer to a number with too many digits for a DECIMAL. */
    private static Number nearest(BigDecimal value) {
        double binary = value.doubleValue();
        if (Double.isInfinite(binary) || (binary == 0 && value.signum() != 0)) {
            throw Ranges.exceeded(value.round(MathContext.DECIMAL64).toString(), Type.DOUBLE);
        }
        BigDecimal decimal = LongNumbers.round(value);
        BigDecimal binaryError = value.subtract(new BigDecimal(binary)).abs();
        return decimal != null && value.subtract(decimal).abs().compareTo(binaryError) <= 0 ? decimal : (Number) binary;
    }

    private static Interval interval(TemporalAmount amount) {
        try {
            return Interval.from(amount);
        } catch (ArithmeticException e) {
            throw Ranges.exceeded(amount.toString(), Type.INTERVAL);
        }
    }

    private static @Nullable Object item(@Nullable Object value) {
        return normalize(value instanceof LocalInstant both ? both.local() : value);
    }

    private static Type itemType(Collection<?> items, int number) {
        Type common = Type.VARCHAR;
        for (Object item : items) {
            common = Supertypes.ofItems(common, typeOf(item, number));
            if (common == null) {
                throw new TufaException(
                        SqlState.DATATYPE_MISMATCH, "parameter " + number + " mixes types; give its items one");
            }
        }
        return common;
    }

    static Type typeOf(@Nullable Object value, int number) {
        if (value == null) {
            return Type.VARCHAR;
        } else if (value instanceof List<?> elements) {
            return Type.list(itemType(elements, number));
        } else if (value instanceof RowValue row) {
            return Type.struct(row.declared().children().stream()
                    .map(field -> row.get(field.name()) == null
                            ? field
                            : new Field(field.name(), typeOf(row.get(field.name()), number)))
                    .toList());
        } else if (value instanceof Map<?, ?> map) {
            return Type.map(itemType(map.keySet(), number), itemType(map.values(), number));
        } else if (value instanceof BigDecimal decimal) {
            // Only two precisions, so that values of one scale share a plan.
            int precision =
                    LongNumbers.digits(decimal) <= Type.WORD_PRECISION ? Type.WORD_PRECISION : Type.MAX_PRECISION;
            return Type.decimal(precision, decimal.scale());
        }
        Type type = ValueTypes.BY_CLASS.get(value.getClass());
        if (type == null) {
            throw new TufaException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "parameter %d is a %s, which is not supported; bind a number, string, time, array or map"
                            .formatted(number, value.getClass().getSimpleName()));
        }
        return type;
    }
}
