package dev.tufa.planner.bind;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.function.Kernels;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;

/** Finds the types that a statement converts its parameters to. */
final class ParameterUses {
    private static final Set<Function> CONVERSIONS = Set.of(Function.CAST, Function.CAST_IN_ZONE, Function.ASSIGN);

    private final List<RelDataType> parameters;
    private final List<RexNode> expressions = new ArrayList<>();

    ParameterUses(List<RelDataType> parameters) {
        this.parameters = parameters;
    }

    /** Keeps an expression to be searched, which is rarely asked for. */
    void note(RexNode expression) {
        if (!parameters.isEmpty()) {
            expressions.add(expression);
        }
    }

    /** A parameter that is never converted keeps its own type. */
    List<Type> types() {
        List<Type> types = new ArrayList<>(Lists.transform(parameters, Types::toTufa));
        Set<RexNode> seen = Sets.newIdentityHashSet();
        expressions.forEach(expression -> search(expression, seen, types));
        return types;
    }

    private static void search(RexNode node, Set<RexNode> seen, List<Type> types) {
        if (!(node instanceof RexCall call) || !seen.add(call)) {
            return;
        }
        Function function = Kernels.functionOf(call);
        if (function != null
                && CONVERSIONS.contains(function)
                && call.operands.get(0) instanceof RexDynamicParam parameter) {
            types.set(parameter.getIndex(), Types.toTufa(call.getType()));
        }
        call.operands.forEach(operand -> search(operand, seen, types));
    }
}
