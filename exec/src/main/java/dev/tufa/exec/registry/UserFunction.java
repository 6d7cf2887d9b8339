package dev.tufa.exec.registry;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Kernel;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function that an application has defined. A plan names it, and finds its code through {@link UserFunctions}. */
public sealed interface UserFunction {
    /** Returns the name, in lower case. */
    String name();

    Parameters parameters();

    /**
     * The types to which arguments are converted.
     *
     * @param anyDecimal whether a DECIMAL parameter takes a decimal of any precision and scale as it is
     */
    record Parameters(List<Type> types, boolean anyDecimal) {
        public Parameters {
            types = types.stream().map(type -> type.withNullable(true)).toList();
        }

        /** Returns the type to which an argument of the given type is converted. */
        public Type typeFor(int index, Type given) {
            boolean kept = anyDecimal
                    && given.kind() == Kind.DECIMAL
                    && types.get(index).kind() == Kind.DECIMAL;
            return kept ? given : types.get(index);
        }

        @Override
        public String toString() {
            return "(" + String.join(", ", Lists.transform(types, Type::sqlName)) + ")";
        }
    }

    /** Gives one value for each row. {@code kernels} makes the code for one worker and call. */
    record Scalar(
            String name,
            Parameters parameters,
            Type result,
            boolean deterministic,
            Function<Invocation, Kernel> kernels)
            implements UserFunction {
        private static final String DETERMINISTIC = "deterministic:";
        private static final String VOLATILE = "volatile:";

        /** Returns what a plan calls it, which also says how freely a call may be moved. */
        public String key() {
            return (deterministic ? DETERMINISTIC : VOLATILE) + name + parameters;
        }

        /**
         * Returns the overload that a key stands for, or null if it is no key of such a function. None is immutable,
         * so none runs while a query is planned.
         */
        public static @Nullable Overload overloadOf(String key) {
            boolean deterministic = key.startsWith(DETERMINISTIC);
            if (!deterministic && !key.startsWith(VOLATILE)) {
                return null;
            }
            return new Overload(
                    List.of(key.substring(key.indexOf(':') + 1, key.indexOf('('))),
                    new Overload.Generic(key, arguments -> null),
                    arguments -> false,
                    deterministic ? Overload.Stability.STABLE : Overload.Stability.VOLATILE,
                    false,
                    call -> call.statement().functions().scalar(key).kernels().apply(call));
        }
    }

    /** Gives one value for each group, and NULL for one without rows. */
    record Aggregate(String name, Parameters parameters, Type result, Maker<GroupStates> states)
            implements UserFunction {}

    /** Gives any number of rows for each call. */
    record Rows(String name, Parameters parameters, Schema columns, Maker<RowSource> sources) implements UserFunction {}

    /** Makes a function's code for one worker and call. */
    @FunctionalInterface
    interface Maker<T> {
        T make(List<Type> argumentTypes, StatementContext statement);
    }

    /** One worker's running states of an aggregate, for groups numbered from 0. A group starts out empty. */
    interface GroupStates {
        /** Returns the types of the columns that states are written as. */
        List<Type> stateTypes();

        /** Makes room for this many groups, keeping those that there are. */
        void resize(int capacity);

        /** Adds each row of the arguments to its group. */
        void add(int[] groups, Vector[] arguments);

        /** Adds each row of written states to its group. */
        void merge(int[] groups, Vector[] states);

        /** Writes the states of {@code count} groups. */
        void write(int from, int count, Vector[] out);

        /** Gives the result for each row of written states. */
        void finish(Vector[] states, Vector out);

        /** Empties the first {@code groupCount} groups, which are all that have been used. */
        void clear(int groupCount);

        long memorySize();
    }

    /** One worker's place in the rows of a table function. */
    interface RowSource extends AutoCloseable {
        /** Calls the function with one row of the arguments, none of which is NULL. */
        void start(Vector[] arguments, int row);

        /** Appends the call's next rows and returns how many, which is less than {@code most} only at their end. */
        int append(Vector[] columns, int most);

        /** Ends a call whose rows were not all read. */
        @Override
        void close();
    }
}
