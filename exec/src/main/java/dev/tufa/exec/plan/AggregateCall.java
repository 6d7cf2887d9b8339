package dev.tufa.exec.plan;

import com.google.common.collect.ImmutableList;
import dev.tufa.exec.type.Type;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate over input columns.
 *
 * @param arguments the function's own arguments, and then any columns that only {@code order} needs
 * @param filter a BOOLEAN column that a row must have TRUE to count, or {@link #NO_FILTER}
 * @param order the order in which the function sees its rows; each key's column is a place in {@code arguments}
 * @param fraction a percentile's fraction: a DOUBLE, or a list of them, that reads no column
 * @param name that of the application's aggregate, if the function is USER
 */
public record AggregateCall(
        AggregateFunction function,
        List<Integer> arguments,
        boolean distinct,
        int filter,
        Type type,
        List<SortKey> order,
        @Nullable Expr fraction,
        @Nullable String name)
        implements Serializable {
    public static final int NO_FILTER = -1;

    public AggregateCall {
        arguments = List.copyOf(arguments);
        order = List.copyOf(order);
    }

    /** Makes a call of a built-in function. */
    public AggregateCall(
            AggregateFunction function,
            List<Integer> arguments,
            boolean distinct,
            int filter,
            Type type,
            List<SortKey> order,
            @Nullable Expr fraction) {
        this(function, arguments, distinct, filter, type, order, fraction, null);
    }

    /** Makes a call without an order or a fraction. */
    public AggregateCall(AggregateFunction function, List<Integer> arguments, boolean distinct, int filter, Type type) {
        this(function, arguments, distinct, filter, type, List.of(), null);
    }

    public static AggregateCall of(AggregateFunction function, Type type, Integer... arguments) {
        return new AggregateCall(function, List.of(arguments), false, NO_FILTER, type);
    }

    /** Returns the same call over other columns. */
    public AggregateCall withColumns(List<Integer> newArguments, int newFilter) {
        return new AggregateCall(function, newArguments, distinct, newFilter, type, order, fraction, name);
    }

    /** Returns the columns that the call reads. */
    public List<Integer> columns() {
        return filter == NO_FILTER
                ? arguments
                : ImmutableList.<Integer>builder().addAll(arguments).add(filter).build();
    }

    /** Returns the order in terms of input columns. */
    public List<SortKey> orderOfColumns() {
        return order.stream()
                .map(key -> new SortKey(arguments.get(key.column()), key.descending(), key.nullsFirst()))
                .toList();
    }

    /** Whether no state smaller than a group's rows, in their input order, will do. */
    public boolean isHolistic() {
        return switch (function) {
            case PERCENTILE_CONT, PERCENTILE_DISC, MODE, STRING_AGG, ARRAY_AGG -> true;
            case FIRST, LAST -> order.isEmpty();
            default -> false;
        };
    }
}
