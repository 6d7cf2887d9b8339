package dev.tufa.planner.session;

import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.type.Binary;
import dev.tufa.planner.function.BoundText;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of one entry of a batch after another, with the types that they give their parameters. */
final class BoundRow {
    private final @Nullable Object[] values;
    private final @Nullable Object[] types;
    private final Bindings bindings;

    BoundRow(int parameterCount, Bindings statement) {
        this.values = new Object[parameterCount];
        this.types = new Object[parameterCount];
        this.bindings = statement.withParameters(Arrays.asList(values));
    }

    /** Moves to an entry, and returns about how many bytes its values take. */
    long bind(List<@Nullable Object> given) {
        long bytes = 0;
        for (int i = 0; i < values.length; i++) {
            Object value = Parameters.normalize(given.get(i));
            values[i] = value;
            types[i] = value == null ? null : typeOf(value, i + 1);
            bytes += sizeOf(value);
        }
        return bytes;
    }

    private static Object typeOf(Object value, int number) {
        int places = value instanceof String text ? BoundText.placesOf(text) : BoundText.USUAL;
        return places == BoundText.USUAL ? Parameters.typeOf(value, number) : places;
    }

    private static long sizeOf(@Nullable Object value) {
        if (value == null || value instanceof Number) {
            return Long.BYTES;
        } else if (value instanceof String text) {
            return text.length();
        } else if (value instanceof Binary binary) {
            return binary.length();
        } else if (value instanceof Map<?, ?> map) {
            return sizeOf(map.keySet()) + sizeOf(map.values());
        }
        return value instanceof Collection<?> items
                ? items.stream().mapToLong(BoundRow::sizeOf).sum()
                : Long.BYTES;
    }

    List<@Nullable Object> values() {
        return bindings.parameters();
    }

    /** Returns something that is equal for values that share a plan, or null for a NULL. */
    @Nullable
    Object type(int parameter) {
        return types[parameter];
    }

    /** Returns the statement's bindings, whose parameters are those of the current entry. */
    Bindings bindings() {
        return bindings;
    }
}
