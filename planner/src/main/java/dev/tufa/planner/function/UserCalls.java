package dev.tufa.planner.function;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.registry.UserFunction;
import dev.tufa.exec.registry.UserFunctions;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The operators of the functions that an application has defined. */
public final class UserCalls {
    private static final String PREFIX = "Java function ";

    private UserCalls() {}

    /** Returns the operator of a scalar or aggregate function, or null if the name has none. */
    public static @Nullable SqlOperator named(String name, UserFunctions defined, SqlParserPos place) {
        List<UserFunction> overloads = defined.named(name);
        if (overloads.isEmpty()) {
            return null;
        } else if (overloads.get(0) instanceof UserFunction.Aggregate aggregate) {
            return aggregate(aggregate);
        } else if (overloads.get(0) instanceof UserFunction.Rows) {
            throw Errors.at(place, SqlState.WRONG_OBJECT_TYPE, name + " is a table function; call it in FROM");
        }
        List<UserFunction.Scalar> scalars =
                overloads.stream().map(UserFunction.Scalar.class::cast).toList();
        return new ScalarOperator(
                PREFIX + overloads.get(0).name(),
                operands -> scalar(scalars, operands),
                !scalars.stream().allMatch(UserFunction.Scalar::deterministic));
    }

    /** Whether an expression calls an application's scalar function. */
    public static boolean occurIn(SqlNode expression) {
        return SqlUtil.containsCall(
                expression, call -> call.getOperator().getName().startsWith(PREFIX));
    }

    /** Returns a generator for each column of a table function. Only the first takes the arguments. */
    public static List<SqlNode> columns(UserFunction.Rows function, List<SqlNode> arguments, SqlParserPos place) {
        List<SqlNode> calls = new ArrayList<>();
        for (Type type : function.columns().types()) {
            boolean first = calls.isEmpty();
            String name = first ? PREFIX + function.name() : "column " + calls.size() + " of " + function.name();
            Marker marker = new Marker(name, Generator.Operation.USER, function.name());
            Rule rule = operands -> {
                List<RexNode> converted = first ? convert(function, operands) : operands;
                return converted == null ? null : marker.call(type, converted);
            };
            calls.add(new ScalarOperator(name, rule, true).createCall(place, first ? arguments : List.of()));
        }
        return calls;
    }

    private static @Nullable RexNode scalar(List<UserFunction.Scalar> overloads, List<RexNode> operands) {
        UserFunction.Scalar best = Collections.min(overloads, Comparator.comparingInt(each -> cost(each, operands)));
        List<RexNode> arguments = convert(best, operands);
        if (arguments == null) {
            return null;
        }
        arguments.add(0, Literals.of(best.key(), Type.VARCHAR));
        return Kernels.named(
                requireNonNull(UserFunction.Scalar.overloadOf(best.key())).stability(), best.result(), arguments);
    }

    private static SqlOperator aggregate(UserFunction.Aggregate function) {
        AggregateOperator.Resolver resolver = operands -> {
            List<RexNode> arguments = convert(function, operands);
            return arguments == null
                    ? null
                    : new AggregateOperator.Signature(
                            arguments, Types.toCalcite(function.result().withNullable(true)));
        };
        return new AggregateOperator(
                new AggregateOperator.Definition(
                        function.name(),
                        WindowCall.Operation.AGGREGATE,
                        AggregateFunction.USER,
                        AggregateOperator.Ordering.NONE,
                        resolver),
                AggregateOperator.Form.BARE);
    }

    private static int cost(UserFunction function, List<RexNode> operands) {
        List<Type> types = function.parameters().types();
        // The cost looks at kinds alone, and so misses an array of the wrong elements.
        boolean fits = types.size() == operands.size()
                && IntStream.range(0, types.size())
                        .allMatch(i -> !types.get(i).kind().isNested()
                                || Casts.implicit(operands.get(i), types.get(i)) != null);
        return fits ? NamedCalls.cost(operands, types) : NamedCalls.NO_FIT;
    }

    /** Returns the arguments as the function takes them, or null if they do not fit. */
    private static @Nullable List<RexNode> convert(UserFunction function, List<RexNode> operands) {
        if (cost(function, operands) >= NamedCalls.NO_FIT) {
            return null;
        }
        List<RexNode> arguments = new ArrayList<>();
        for (RexNode operand : operands) {
            arguments.add(Casts.to(operand, function.parameters().typeFor(arguments.size(), Casts.typeOf(operand))));
        }
        return arguments;
    }
}
