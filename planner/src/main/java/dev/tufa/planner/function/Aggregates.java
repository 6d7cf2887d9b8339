package dev.tufa.planner.function;

import static dev.tufa.exec.plan.AggregateFunction.ANY_VALUE;
import static dev.tufa.exec.plan.AggregateFunction.APPROX_COUNT_DISTINCT;
import static dev.tufa.exec.plan.AggregateFunction.ARG_FIRST;
import static dev.tufa.exec.plan.AggregateFunction.ARRAY_AGG;
import static dev.tufa.exec.plan.AggregateFunction.AVG;
import static dev.tufa.exec.plan.AggregateFunction.BIT_AND;
import static dev.tufa.exec.plan.AggregateFunction.BIT_OR;
import static dev.tufa.exec.plan.AggregateFunction.BIT_XOR;
import static dev.tufa.exec.plan.AggregateFunction.CORR;
import static dev.tufa.exec.plan.AggregateFunction.COUNT;
import static dev.tufa.exec.plan.AggregateFunction.COVAR_POP;
import static dev.tufa.exec.plan.AggregateFunction.COVAR_SAMP;
import static dev.tufa.exec.plan.AggregateFunction.FIRST;
import static dev.tufa.exec.plan.AggregateFunction.KURTOSIS;
import static dev.tufa.exec.plan.AggregateFunction.LAST;
import static dev.tufa.exec.plan.AggregateFunction.MAX;
import static dev.tufa.exec.plan.AggregateFunction.MIN;
import static dev.tufa.exec.plan.AggregateFunction.MODE;
import static dev.tufa.exec.plan.AggregateFunction.PERCENTILE_CONT;
import static dev.tufa.exec.plan.AggregateFunction.PERCENTILE_DISC;
import static dev.tufa.exec.plan.AggregateFunction.PRODUCT;
import static dev.tufa.exec.plan.AggregateFunction.REGR_AVGX;
import static dev.tufa.exec.plan.AggregateFunction.REGR_AVGY;
import static dev.tufa.exec.plan.AggregateFunction.REGR_COUNT;
import static dev.tufa.exec.plan.AggregateFunction.REGR_INTERCEPT;
import static dev.tufa.exec.plan.AggregateFunction.REGR_R2;
import static dev.tufa.exec.plan.AggregateFunction.REGR_SLOPE;
import static dev.tufa.exec.plan.AggregateFunction.REGR_SXX;
import static dev.tufa.exec.plan.AggregateFunction.REGR_SXY;
import static dev.tufa.exec.plan.AggregateFunction.REGR_SYY;
import static dev.tufa.exec.plan.AggregateFunction.SKEWNESS;
import static dev.tufa.exec.plan.AggregateFunction.STDDEV_POP;
import static dev.tufa.exec.plan.AggregateFunction.STDDEV_SAMP;
import static dev.tufa.exec.plan.AggregateFunction.STRING_AGG;
import static dev.tufa.exec.plan.AggregateFunction.SUM;
import static dev.tufa.exec.plan.AggregateFunction.VAR_POP;
import static dev.tufa.exec.plan.AggregateFunction.VAR_SAMP;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.WindowCall.Operation;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.function.AggregateOperator.Definition;
import dev.tufa.planner.function.AggregateOperator.Form;
import dev.tufa.planner.function.AggregateOperator.Ordering;
import dev.tufa.planner.function.AggregateOperator.Resolver;
import dev.tufa.planner.function.AggregateOperator.Signature;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The aggregate and window functions, by their lower-case names. */
final class Aggregates {
    private static final Map<String, AggregateOperator> OPERATORS = new HashMap<>();
    private static final Type COUNTED = Type.BIGINT.notNull();
    private static final Resolver ANY = one(value -> likeFirst(List.of(value)));

    static {
        aggregate(COUNT, arguments -> arguments.size() > 1 ? null : returning(arguments, COUNTED), "count");
        aggregate(SUM, one(Aggregates::sum), "sum");
        aggregate(SUM, taking(Type.BIGINT, Type.BOOLEAN), "count_if", "countif");
        aggregate(AVG, one(Aggregates::average), "avg", "mean");
        aggregate(MIN, ANY, "min");
        aggregate(MAX, ANY, "max");
        aggregate(ANY_VALUE, ANY, "any_value");
        aggregate(FIRST, ANY, "first");
        aggregate(LAST, ANY, "last");
        aggregate(MIN, taking(Type.BOOLEAN), "bool_and", "every");
        aggregate(MAX, taking(Type.BOOLEAN), "bool_or");
        aggregate(VAR_SAMP, taking(Type.DOUBLE), "var_samp", "variance");
        aggregate(STDDEV_SAMP, taking(Type.DOUBLE), "stddev_samp", "stddev");
        underOwnNames(taking(Type.DOUBLE), VAR_POP, STDDEV_POP, SKEWNESS, KURTOSIS, PRODUCT);
        underOwnNames(one(Aggregates::bits), BIT_AND, BIT_OR, BIT_XOR);
        underOwnNames(one(Aggregates::coupon), APPROX_COUNT_DISTINCT);
        underOwnNames(taking(COUNTED, Type.DOUBLE, Type.DOUBLE), REGR_COUNT);
        Resolver pair = taking(Type.DOUBLE, Type.DOUBLE, Type.DOUBLE);
        underOwnNames(pair, CORR, COVAR_POP, COVAR_SAMP, REGR_AVGX, REGR_AVGY, REGR_INTERCEPT, REGR_R2);
        underOwnNames(pair, REGR_SLOPE, REGR_SXX, REGR_SXY, REGR_SYY);

        Resolver valueAndKey = arguments -> arguments.size() == 2 ? likeFirst(arguments) : null;
        ordered(ARG_FIRST, Ordering.LEAST_SECOND, valueAndKey, "arg_min", "argmin", "min_by");
        ordered(ARG_FIRST, Ordering.GREATEST_SECOND, valueAndKey, "arg_max", "argmax", "max_by");
        ordered(PERCENTILE_CONT, Ordering.WITHIN_GROUP, Aggregates::continuous, "percentile_cont");
        ordered(PERCENTILE_DISC, Ordering.WITHIN_GROUP, Aggregates::discrete, "percentile_disc");
        ordered(PERCENTILE_CONT, Ordering.BY_VALUE, Aggregates::continuous, "quantile_cont");
        ordered(PERCENTILE_DISC, Ordering.BY_VALUE, Aggregates::discrete, "quantile_disc", "quantile");
        ordered(PERCENTILE_CONT, Ordering.BY_VALUE, Aggregates::median, "median");
        ordered(MODE, Ordering.BY_VALUE_OR_WITHIN_GROUP, ANY, "mode");
        aggregate(STRING_AGG, Aggregates::joined, "string_agg", "listagg", "group_concat");
        aggregate(ARRAY_AGG, one(value -> returning(List.of(value), listOf(value))), "array_agg", "list");

        window(Operation.ROW_NUMBER, ranking(Type.BIGINT));
        window(Operation.RANK, ranking(Type.BIGINT));
        window(Operation.DENSE_RANK, ranking(Type.BIGINT));
        window(Operation.PERCENT_RANK, ranking(Type.DOUBLE));
        window(Operation.CUME_DIST, ranking(Type.DOUBLE));
        window(Operation.NTILE, taking(Type.INTEGER));
        window(Operation.FIRST_VALUE, ANY);
        window(Operation.LAST_VALUE, ANY);
        window(Operation.NTH_VALUE, arguments -> arguments.size() == 2 ? atOffset(arguments) : null);
        window(Operation.LAG, Aggregates::atOffset);
        window(Operation.LEAD, Aggregates::atOffset);
    }

    private Aggregates() {}

    static Set<String> names() {
        return OPERATORS.keySet();
    }

    static @Nullable AggregateOperator named(String name) {
        return OPERATORS.get(name);
    }

    /** Whether a percentile can lie between two values of this kind, which has been converted already. */
    static boolean interpolates(Kind kind) {
        return kind.isFloating() || kind == Kind.TIME || kind.isDatetime() || kind == Kind.INTERVAL;
    }

    private static void aggregate(AggregateFunction function, Resolver resolver, String... names) {
        ordered(function, Ordering.NONE, resolver, names);
    }

    private static void underOwnNames(Resolver resolver, AggregateFunction... functions) {
        for (AggregateFunction function : functions) {
            aggregate(function, resolver, function.name().toLowerCase(Locale.ROOT));
        }
    }

    private static void ordered(AggregateFunction function, Ordering ordering, Resolver resolver, String... names) {
        for (String name : names) {
            define(new Definition(name, Operation.AGGREGATE, function, ordering, resolver));
        }
    }

    private static void window(Operation operation, Resolver resolver) {
        define(new Definition(operation.name().toLowerCase(Locale.ROOT), operation, null, Ordering.NONE, resolver));
    }

    private static void define(Definition definition) {
        OPERATORS.put(definition.name(), new AggregateOperator(definition, Form.BARE));
    }

    private static Resolver one(java.util.function.Function<RexNode, @Nullable Signature> resolver) {
        return arguments -> arguments.size() == 1 ? resolver.apply(arguments.get(0)) : null;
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
        return taking(type, type);
    }

    private static Resolver taking(Type result, Type... parameters) {
        return arguments -> {
            List<RexNode> values = new ArrayList<>();
            for (int i = 0; i < parameters.length && arguments.size() == parameters.length; i++) {
                RexNode value = Casts.implicit(arguments.get(i), parameters[i]);
                if (value == null) {
                    return null;
                }
                values.add(value);
            }
            return values.isEmpty() ? null : returning(values, result);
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
        return type.kind().isFloating() || type.kind() == Kind.INTERVAL
                ? returning(List.of(value), Type.of(type.kind()))
                : null;
    }

    private static @Nullable Signature average(RexNode argument) {
        RexNode value = Arithmetic.number(argument);
        Type type = Casts.typeOf(value);
        if (type.kind().isNumeric()) {
            return returning(List.of(value), Type.DOUBLE);
        }
        return type.kind() == Kind.INTERVAL ? returning(List.of(value), Type.INTERVAL) : null;
    }

    private static @Nullable Signature bits(RexNode argument) {
        RexNode value = Arithmetic.number(argument);
        return Casts.typeOf(value).kind().isInteger() ? likeFirst(List.of(value)) : null;
    }

    private static Signature coupon(RexNode argument) {
        return returning(List.of(Kernels.call(Function.COUPON, Type.INTEGER, List.of(argument))), COUNTED);
    }

    /** A value of any type, as text, and a separator. */
    private static @Nullable Signature joined(List<RexNode> arguments) {
        if (arguments.stream().anyMatch(argument -> Casts.typeOf(argument).kind() == Kind.VARBINARY)) {
            throw TufaException.unsupported("string_agg of VARBINARY");
        }
        RexNode separator = arguments.size() == 2 ? Casts.implicit(arguments.get(1), Type.VARCHAR) : null;
        return separator == null
                ? null
                : returning(List.of(Casts.to(arguments.get(0), Type.VARCHAR), separator), Type.VARCHAR);
    }

    private static Type listOf(RexNode value) {
        return Type.list(Casts.typeOf(value).withNullable(true));
    }

    /** A value of any type, and a fraction or an array of them. */
    private static @Nullable Signature discrete(List<RexNode> arguments) {
        if (arguments.size() != 2) {
            return null;
        }
        boolean several = Casts.typeOf(arguments.get(1)).kind() == Kind.LIST;
        RexNode fraction = Casts.implicit(arguments.get(1), several ? Type.list(Type.DOUBLE) : Type.DOUBLE);
        if (fraction == null) {
            return null;
        }
        List<RexNode> converted = List.of(arguments.get(0), fraction);
        return several ? returning(converted, listOf(arguments.get(0))) : likeFirst(converted);
    }

    private static @Nullable Signature continuous(List<RexNode> arguments) {
        if (arguments.size() != 2) {
            return null;
        }
        RexNode value = Arithmetic.number(arguments.get(0));
        Kind kind = Casts.typeOf(value).kind();
        if (kind.isNumeric() || kind == Kind.DATE) {
            value = Casts.to(value, kind == Kind.DATE ? Type.TIMESTAMP : Type.DOUBLE);
        }
        return interpolates(Casts.typeOf(value).kind()) ? discrete(List.of(value, arguments.get(1))) : null;
    }

    /** Where there is nothing between two values, the median is the lower. */
    private static @Nullable Signature median(List<RexNode> arguments) {
        Signature signature = Casts.isUntyped(arguments.get(0)) ? null : continuous(arguments);
        return signature != null ? signature : discrete(arguments);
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
