package dev.tufa.planner.function;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Constants;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;

/** Turns Calcite's expressions into those of a physical plan. */
public final class RexTranslator {

    /** Translates what depends on the operator: input and outer columns, subqueries and windows. */
    @FunctionalInterface
    public interface Leaves {
        Expr translate(RexNode leaf);
    }

    private RexTranslator() {}

    public static Expr translate(RexNode node, Leaves leaves) {
        if (node instanceof RexLiteral literal) {
            return new Expr.Literal(Literals.value(literal), Types.toTufa(node.getType()));
        } else if (node instanceof RexDynamicParam parameter) {
            return new Expr.Parameter(parameter.getIndex(), Types.toTufa(node.getType()));
        } else if (!(node instanceof RexCall call)
                || node instanceof RexSubQuery
                || node instanceof RexOver
                || OuterReference.of(node) != null
                || Marker.of(node) != null) {
            return leaves.translate(node);
        } else {
            List<Expr> operands = new ArrayList<>(call.operands.size());
            for (RexNode operand : call.operands) {
                operands.add(translate(operand, leaves));
            }
            return call(call, operands);
        }
    }

    /** Translates an expression of literals and parameters, such as a limit or a frame's offset. */
    public static Expr translateConstant(RexNode node) {
        return translate(node, leaf -> {
            throw TufaException.unsupported("a column or subquery in place of a constant");
        });
    }

    /** Computes an expression of literals with the kernels that would run it, unless its value is too large to keep. */
    static Expr evaluate(RexNode constant) {
        Expr expr = translateConstant(constant);
        return expr instanceof Expr.Call call ? Constants.toLiteral(call) : expr;
    }

    private static Expr call(RexCall call, List<Expr> operands) {
        Type type = Types.toTufa(call.getType());
        Function function = Kernels.functionOf(call);
        if (function == Function.CAST && Types.isNull(call.operands.get(0).getType())) {
            return new Expr.Literal(null, type);
        } else if (function == Function.CAST && operands.get(0).type().equals(type)) {
            return operands.get(0);
        } else if (function != null) {
            return new Expr.Call(function, operands, type, Errors.known(call.getParserPosition()));
        }
        // Calcite's rewrites bring in a few more standard operators.
        return switch (call.getKind()) {
            case IS_NOT_TRUE -> not(isTrue(operands.get(0)));
            case IS_FALSE -> isTrue(not(operands.get(0)));
            case IS_NOT_FALSE -> not(isTrue(not(operands.get(0))));
            case IS_DISTINCT_FROM -> not(new Expr.Call(Function.NOT_DISTINCT, operands, type));
            default ->
                throw TufaException.unsupported(
                        "the operator " + call.getOperator().getName());
        };
    }

    private static Expr not(Expr operand) {
        return Expr.Call.of(Function.NOT, Type.BOOLEAN, operand);
    }

    private static Expr isTrue(Expr operand) {
        return Expr.Call.of(Function.IS_TRUE, Type.BOOLEAN, operand);
    }
}
