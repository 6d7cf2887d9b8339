package dev.tufa.exec.plan;

import dev.tufa.exec.type.Type;
import java.io.Serializable;
import java.util.List;

/**
 * One aggregate over input columns.
 *
 * @param filter a BOOLEAN column that a row must have TRUE to count, or {@link #NO_FILTER}
 */
public record AggregateCall(
        AggregateFunction function, List<Integer> arguments, boolean distinct, int filter, Type type)
        implements Serializable {
    public static final int NO_FILTER = -1;

    public AggregateCall {
        arguments = List.copyOf(arguments);
    }

    public static AggregateCall of(AggregateFunction function, Type type, Integer... arguments) {
        return new AggregateCall(function, List.of(arguments), false, NO_FILTER, type);
    }
}
