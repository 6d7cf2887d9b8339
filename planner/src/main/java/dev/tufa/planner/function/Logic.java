package dev.tufa.planner.function;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Boolean operators and conditionals. */
final class Logic {
    private Logic() {}

    /** Returns the operand as a BOOLEAN, which {@code clause} needs it to be. */
    static RexNode condition(RexNode operand, String clause) {
        RexNode condition = Casts.implicit(operand, Type.BOOLEAN);
        if (condition == null) {
            throw new TufaException(
                    SqlState.DATATYPE_MISMATCH,
                    "the argument of " + clause + " must be BOOLEAN, not "
                            + Casts.typeOf(operand).sqlName());
        }
        return condition;
    }

    /** Returns one flat AND or OR, since Calcite asserts that no such call is nested in its like. */
    static RexNode connect(Function connective, List<RexNode> operands) {
        List<RexNode> flat = new ArrayList<>(operands.size());
        for (RexNode operand : operands) {
            if (operand instanceof RexCall call && Kernels.functionOf(call) == connective) {
                flat.addAll(call.operands);
            } else {
                flat.add(condition(operand, connective.name()));
            }
        }
        return flat.size() == 1 ? flat.get(0) : Kernels.call(connective, Type.BOOLEAN, flat);
    }

    static RexNode not(RexNode operand) {
        return Kernels.call(Function.NOT, Type.BOOLEAN, condition(operand, "NOT"));
    }

    static RexNode isTrue(RexNode operand) {
        return Kernels.call(Function.IS_TRUE, Type.BOOLEAN, condition(operand, "IS TRUE or IS FALSE"));
    }

    /** Takes a condition and a result for each WHEN, and then the result of ELSE. */
    static RexNode choose(List<RexNode> operands) {
        List<RexNode> results = new ArrayList<>();
        for (int i = 1; i < operands.size(); i += 2) {
            results.add(operands.get(i));
        }
        results.add(operands.get(operands.size() - 1));
        if (allNull(results)) {
            return results.get(0);
        }
        results = unify(results);
        List<RexNode> arguments = new ArrayList<>();
        for (int i = 0; i < results.size() - 1; i++) {
            arguments.add(condition(operands.get(2 * i), "WHEN"));
            arguments.add(results.get(i));
        }
        arguments.add(results.get(results.size() - 1));
        return Kernels.call(Function.CASE, Casts.typeOf(results.get(0)), arguments);
    }

    /** Calls COALESCE, GREATEST or LEAST. */
    static @Nullable RexNode pick(Function function, List<RexNode> operands) {
        if (operands.isEmpty()) {
            return null;
        } else if (operands.size() == 1 || allNull(operands)) {
            return operands.get(0);
        }
        List<RexNode> values = unify(operands);
        return Kernels.call(function, Casts.typeOf(values.get(0)), values);
    }

    /** Converts the operands to their common type. */
    static List<RexNode> unify(List<RexNode> operands) {
        List<RexNode> values = Casts.resolve(operands);
        Type common = Casts.common(values);
        if (common == null) {
            RexNode first = values.get(0);
            RexNode odd = values.stream()
                    .filter(value -> Casts.common(List.of(first, value)) == null)
                    .findFirst()
                    .orElseThrow();
            throw Casts.mismatch(Casts.typeOf(first), Casts.typeOf(odd));
        }
        return Nodes.map(values, value -> Casts.to(value, common));
    }

    private static boolean allNull(List<RexNode> operands) {
        return !Nodes.any(operands, operand -> !Types.isNull(operand.getType()));
    }
}
