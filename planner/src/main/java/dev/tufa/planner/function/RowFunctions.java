package dev.tufa.planner.function;

import com.google.common.collect.Lists;
import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.type.Coercion;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/**
 * The functions that give many rows, and the operators that choose rows. All count as volatile, so that a call on
 * constants is not taken for a constant.
 */
public final class RowFunctions {
    public static final SqlOperator SERIES = generator("generate_series", Generator.Operation.SERIES);
    public static final SqlOperator RANGE = generator("range", Generator.Operation.RANGE);
    public static final SqlOperator UNNEST = generator("unnest", Generator.Operation.UNNEST);
    public static final SqlOperator ORDINALITY = generator("ordinality", Generator.Operation.ORDINALITY);

    public static final SqlOperator AS_OF =
            new ScalarOperator("ASOF", operands -> Marker.AS_OF.call(Type.BOOLEAN, operands), true);

    /** A percentage, then a seed. */
    public static final SqlOperator SAMPLE = new ScalarOperator("TABLESAMPLE", RowFunctions::sample, true);

    private RowFunctions() {}

    /** Returns the function of a lower-case name that may stand in a select list, or null. */
    static @Nullable SqlOperator named(String name) {
        return switch (name) {
            case "generate_series" -> SERIES;
            case "unnest" -> UNNEST;
            default -> null;
        };
    }

    /** Whether an expression, outside its subqueries, calls a function that gives many rows. */
    public static boolean occurIn(@Nullable SqlNode expression) {
        return expression instanceof SqlCall call
                && !call.isA(SqlKind.QUERY)
                && (call.getOperator().equals(SERIES)
                        || call.getOperator().equals(UNNEST)
                        || call.getOperandList().stream().anyMatch(RowFunctions::occurIn));
    }

    private static SqlOperator generator(String name, Generator.Operation operation) {
        Marker marker = new Marker(name, operation);
        Rule rule = switch (operation) {
            case SERIES, RANGE -> operands -> series(marker, operands);
            case UNNEST, ITEMS -> operands -> unnest(marker, operands);
            case ORDINALITY, USER -> operands -> marker.call(Type.BIGINT, operands);
        };
        return new ScalarOperator("the function " + name + "()", rule, true);
    }

    private static @Nullable RexNode unnest(Marker marker, List<RexNode> operands) {
        Type list = operands.size() == 1 ? Casts.typeOf(operands.get(0)) : null;
        return list != null && list.kind() == Kind.LIST ? marker.call(list.element(), operands) : null;
    }

    private static @Nullable RexNode series(Marker marker, List<RexNode> written) {
        if (written.isEmpty() || written.size() > 3) {
            return null;
        } else if (written.stream()
                .anyMatch(operand -> Casts.typeOf(operand).kind().isDatetime())) {
            return written.size() == 3 ? times(marker, written) : null;
        }
        List<RexNode> operands = new ArrayList<>(written);
        if (operands.size() == 1) {
            operands.add(0, Literals.of(0, Type.INTEGER));
        }
        if (operands.size() == 2) {
            operands.add(Literals.of(1, Type.INTEGER));
        }
        List<RexNode> numbers = Casts.resolve(operands);
        Type common = Casts.common(numbers);
        if (common == null || !Coercion.isExact(common.kind()) || common.scale() >= Type.WORD_PRECISION) {
            return null;
        }
        boolean isLong = common.kind() == Kind.BIGINT || marker.getName().equals("range");
        Type type = common.kind() == Kind.DECIMAL
                ? Type.decimal(Type.WORD_PRECISION, common.scale())
                : isLong ? Type.BIGINT : Type.INTEGER;
        return marker.call(type, Lists.transform(numbers, number -> Casts.to(number, type)));
    }

    private static @Nullable RexNode times(Marker marker, List<RexNode> operands) {
        boolean zoned =
                operands.stream().anyMatch(operand -> Casts.typeOf(operand).kind() == Kind.TIMESTAMP_TZ);
        Type type = zoned ? Type.TIMESTAMP_TZ : Type.TIMESTAMP;
        RexNode start = Casts.implicit(operands.get(0), type);
        RexNode stop = Casts.implicit(operands.get(1), type);
        RexNode step = Casts.implicit(operands.get(2), Type.INTERVAL);
        return start == null || stop == null || step == null ? null : marker.call(type, List.of(start, stop, step));
    }

    private static @Nullable RexNode sample(List<RexNode> operands) {
        RexNode percent = Casts.implicit(operands.get(0), Type.DOUBLE);
        RexNode seed = Casts.implicit(operands.get(1), Type.DOUBLE);
        return percent == null || seed == null ? null : Marker.SAMPLE.call(Type.BOOLEAN, List.of(percent, seed));
    }
}
