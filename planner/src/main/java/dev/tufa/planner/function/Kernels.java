package dev.tufa.planner.function;

import com.google.common.collect.BiMap;
import com.google.common.collect.ImmutableBiMap;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.registry.Overload.Stability;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.type.Types;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.ReturnTypes;
import org.jspecify.annotations.Nullable;

/**
 * Calls of kernels as Calcite expressions. Logic and comparisons use Calcite's standard operators, so that rewrites
 * understand them; everything else is opaque to Calcite.
 */
public final class Kernels {
    private static final BiMap<Function, SqlOperator> STANDARD = ImmutableBiMap.<Function, SqlOperator>builder()
            .put(Function.AND, SqlStdOperatorTable.AND)
            .put(Function.OR, SqlStdOperatorTable.OR)
            .put(Function.NOT, SqlStdOperatorTable.NOT)
            .put(Function.IS_NULL, SqlStdOperatorTable.IS_NULL)
            .put(Function.IS_NOT_NULL, SqlStdOperatorTable.IS_NOT_NULL)
            .put(Function.IS_TRUE, SqlStdOperatorTable.IS_TRUE)
            .put(Function.EQUAL, SqlStdOperatorTable.EQUALS)
            .put(Function.NOT_EQUAL, SqlStdOperatorTable.NOT_EQUALS)
            .put(Function.LESS, SqlStdOperatorTable.LESS_THAN)
            .put(Function.LESS_OR_EQUAL, SqlStdOperatorTable.LESS_THAN_OR_EQUAL)
            .put(Function.GREATER, SqlStdOperatorTable.GREATER_THAN)
            .put(Function.GREATER_OR_EQUAL, SqlStdOperatorTable.GREATER_THAN_OR_EQUAL)
            .put(Function.NOT_DISTINCT, SqlStdOperatorTable.IS_NOT_DISTINCT_FROM)
            .put(Function.CASE, SqlStdOperatorTable.CASE)
            .put(Function.COALESCE, SqlStdOperatorTable.COALESCE)
            .put(Function.CAST, SqlStdOperatorTable.CAST)
            .build();

    private Kernels() {}

    /** Returns the kernel that a call runs, or null if it is not a call of just one kernel. */
    public static @Nullable Function functionOf(RexCall call) {
        return call.getOperator() instanceof Opaque opaque
                ? opaque.function
                : STANDARD.inverse().get(call.getOperator());
    }

    /** Returns the kernel of one of Calcite's kinds of comparison. */
    public static Function comparison(SqlKind kind) {
        for (Map.Entry<Function, SqlOperator> entry : STANDARD.entrySet()) {
            if (entry.getValue().getKind() == kind) {
                return entry.getKey();
            }
        }
        throw new IllegalArgumentException(kind.name());
    }

    /** Calls a kernel on operands that already have the types it needs, and computes it now if they are constants. */
    public static RexNode call(Function function, Type type, List<RexNode> operands) {
        RelDataType result = Types.toCalcite(type.withNullable(isNullable(function, operands)));
        return fold(unfolded(function, result, operands));
    }

    public static RexNode call(Function function, Type type, RexNode... operands) {
        return call(function, type, List.of(operands));
    }

    static RexCall unfolded(Function function, RelDataType type, List<RexNode> operands) {
        SqlOperator standard = STANDARD.get(function);
        SqlOperator operator = standard != null ? standard : new Opaque(function, stability(function), type);
        return (RexCall) ExpressionFactory.INSTANCE.makeCall(type, operator, operands);
    }

    /** Calls a function of the registry, whose key is the first operand. */
    static RexCall named(Stability stability, Type type, List<RexNode> operands) {
        RelDataType result = Types.toCalcite(type.withNullable(true));
        SqlOperator operator = new Opaque(Function.NAMED, stability, result);
        return (RexCall) ExpressionFactory.INSTANCE.makeCall(result, operator, operands);
    }

    private static Stability stability(Function function) {
        return Effects.stability(Expr.Call.of(function, Type.BOOLEAN));
    }

    /** Returns the value of a call on literals. One that fails stays a call: no row may ever reach it. */
    static RexNode fold(RexCall call) {
        if (call.operands.isEmpty() || Nodes.any(call.operands, operand -> !(operand instanceof RexLiteral))) {
            return call;
        }
        try {
            return evaluate(call);
        } catch (TufaException _deferred) {
            return call;
        }
    }

    /** Returns the value of a call on literals, or throws its error. */
    static RexNode evaluate(RexCall call) {
        RexLiteral value = RexTranslator.evaluate(call) instanceof Expr.Literal literal
                ? Literals.tryOf(literal.value(), Types.toTufa(call.getType()))
                : null;
        return value != null ? value : call;
    }

    private static boolean isNullable(Function function, List<RexNode> operands) {
        return switch (function) {
            case IS_NULL, IS_NOT_NULL, IS_TRUE, NOT_DISTINCT -> false;
            case NULLIF -> true;
            case COALESCE, GREATEST, LEAST ->
                !Nodes.any(operands, operand -> !operand.getType().isNullable());
            default -> Nodes.any(operands, operand -> operand.getType().isNullable());
        };
    }

    private static final class Opaque extends SqlFunction {
        private final Function function;
        private final Stability stability;

        Opaque(Function function, Stability stability, RelDataType type) {
            super(
                    function.name(),
                    SqlKind.OTHER_FUNCTION,
                    ReturnTypes.explicit(type),
                    null,
                    null,
                    SqlFunctionCategory.SYSTEM);
            this.function = function;
            this.stability = stability;
        }

        /** No two calls of a volatile function are the same expression, so none is dropped as a duplicate. */
        @Override
        public boolean equals(@Nullable Object other) {
            return isDeterministic() ? super.equals(other) : this == other;
        }

        @Override
        public int hashCode() {
            return getName().hashCode();
        }

        @Override
        public boolean isDeterministic() {
            return stability != Stability.VOLATILE;
        }

        @Override
        public boolean isDynamicFunction() {
            return stability != Stability.IMMUTABLE;
        }
    }
}
