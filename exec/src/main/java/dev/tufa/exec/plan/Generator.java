package dev.tufa.exec.plan;

import dev.tufa.exec.type.Type;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function that gives any number of values for each row.
 *
 * @param arguments input columns; a NULL in one of them gives no values
 * @param function the name of the application's table function, if the operation is USER
 */
public record Generator(
        Operation operation,
        List<Integer> arguments,
        Type type,
        @Nullable String function) implements Serializable {
    public Generator {
        arguments = List.copyOf(arguments);
    }

    /** Makes a built-in generator. */
    public Generator(Operation operation, List<Integer> arguments, Type type) {
        this(operation, arguments, type, null);
    }

    /** What a generator gives. */
    public enum Operation {
        /**
         * From a start, up to and including a stop, by a step. They are alike integers or narrow decimals, or two
         * timestamps and an interval, whose months and days follow the connection's calendar for instants.
         */
        SERIES,
        /** As SERIES, without the stop. */
        RANGE,
        /** The elements of a list. */
        UNNEST,
        /** Each of the arguments in turn, NULL or not, as UNNEST would from a list of them. It is alone in its node. */
        ITEMS,
        /**
         * One column of an application's table function. A node has one for each column, in order, and then at most an
         * ordinality. Only the first has the arguments.
         */
        USER,
        /** Counts from 1, for as long as another generator gives values. */
        ORDINALITY
    }
}
