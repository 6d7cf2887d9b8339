package dev.tufa.planner.function;

import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.WindowCall.Operation;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.function.AggregateOperator.Resolver;
import dev.tufa.planner.function.AggregateOperator.Signature;
import dev.tufa.planner.type.Coercion;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The aggregate and window functions, by their lower-case names. */
final class Aggregates {
    private static final Map<String, AggregateOperator> OPERATORS = new HashMap<>();

    static {
        aggregate(AggregateFunction.COUNT, arguments -> returning(arguments, Type.BIGINT.notNull()), "count");
        aggregate(AggregateFunction.SUM, arguments -> sum(arguments.get(0)), "sum");
        aggregate(AggregateFunction.AVG, arguments -> average(arguments.get(0)), "avg");
        aggregate(AggregateFunction.MIN, Aggregates::likeFirst, "min");
        aggregate(AggregateFunction.MAX, Aggregates::likeFirst, "max");
        aggregate(AggregateFunction.ANY_VALUE, Aggregates::likeFirst, "any_value");
        aggregate(AggregateFunction.MIN, taking(Type.BOOLEAN), "bool_and", "every");
        aggregate(AggregateFunction.MAX, taking(Type.BOOLEAN), "bool_or");
        aggregate(AggregateFunction.VAR_SAMP, taking(Type.DOUBLE), "var_samp", "variance");
        aggregate(AggregateFunction.VAR_POP, taking(Type.DOUBLE), "var_pop");
        aggregate(AggregateFunction.STDDEV_SAMP, taking(Type.DOUBLE), "stddev_samp", "stddev");
        aggregate(AggregateFunction.STDDEV_POP, taking(Type.DOUBLE), "stddev_pop");

        window(Operation.ROW_NUMBER, ranking(Type.BIGINT));
        window(Operation.RANK, ranking(Type.BIGINT));
        window(Operation.DENSE_RANK, ranking(Type.BIGINT));
        window(Operation.PERCENT_RANK, ranking(Type.DOUBLE));
        window(Operation.CUME_DIST, ranking(Type.DOUBLE));
        window(Operation.NTILE, taking(Type.INTEGER));
        window(Operation.FIRST_VALUE, arguments -> arguments.size() == 1 ? likeFirst(arguments) : null);
        window(Operation.LAST_VALUE, arguments -> arguments.size() == 1 ? likeFirst(arguments) : null);
        window(Operation.NTH_VALUE, arguments -> arguments.size() == 2 ? atOffset(arguments) : null);
        window(Operation.LAG, Aggregates::atOffset);
        window(Operation.LEAD, Aggregates::atOffset);
    }

    private Aggregates() {}

    static @Nullable AggregateOperator named(String name) {
        return OPERATORS.get(name);
    }

    private static void aggregate(AggregateFunction function, Resolver resolver, String... names) {
        for (String name : names) {
            OPERATORS.put(name, new AggregateOperator(name, Operation.AGGREGATE, function, resolver));
        }
    }

    private static void window(Operation operation, Resolver resolver) {
        String name = operation.name().toLowerCase(Locale.ROOT);
        OPERATORS.put(name, new AggregateOperator(name, operation, null, resolver));
    }

    private static Signature returning(List<RexNode> arguments, Type result) {
        return new Signature(arguments, Types.toCalcite(result));
    }

    private static Signature likeFirst(List<RexNode> arguments) {
        RelDataType type = arguments.get(0).getType();
        return new Signature(arguments, Types.FACTORY.createTypeWithNullability(type, true));
    }

    /** One argument, and a result, of the given type. */
    private static Resolver taking(Type type) {
        return arguments -> {
            RexNode value = arguments.size() == 1 ? Casts.implicit(arguments.get(0), type) : null;
            return value == null ? null : returning(List.of(value), type);
        };
    }

    private static Resolver ranking(Type result) {
        return arguments -> arguments.isEmpty() ? returning(arguments, result.notNull()) : null;
    }

    private static @Nullable Signature sum(RexNode argument) {
        RexNode value = Arithmetic.number(argument);
        Type type = Casts.typeOf(value);
        if (type.kind() == Kind.BIGINT || type.kind() == Kind.DECIMAL) {
            return returning(List.of(value), Type.decimal(Type.MAX_PRECISION, type.scale()));
        } else if (type.kind().isInteger()) {
            return returning(List.of(value), Type.BIGINT);
        }
        return type.kind().isFloating() || Coercion.isInterval(type.kind()) ? returning(List.of(value), type) : null;
    }

    private static @Nullable Signature average(RexNode argument) {
        RexNode value = Arithmetic.number(argument);
        Type type = Casts.typeOf(value);
        if (type.kind().isNumeric()) {
            return returning(List.of(value), Type.DOUBLE);
        }
        return Coercion.isInterval(type.kind()) ? returning(List.of(value), type) : null;
    }

    /** A value, then optionally an offset, then optionally a default. */
    private static @Nullable Signature atOffset(List<RexNode> arguments) {
        if (arguments.isEmpty() || arguments.size() > 3) {
            return null;
        }
        List<RexNode> converted = new ArrayList<>(arguments);
        if (arguments.size() > 1) {
            RexNode offset = Casts.implicit(arguments.get(1), Type.BIGINT);
            if (offset == null) {
                return null;
            }
            converted.set(1, offset);
        }
        if (arguments.size() > 2) {
            List<RexNode> values = Logic.unify(List.of(arguments.get(0), arguments.get(2)));
            converted.set(0, values.get(0));
            converted.set(2, values.get(1));
        }
        return likeFirst(converted);
    }
}
