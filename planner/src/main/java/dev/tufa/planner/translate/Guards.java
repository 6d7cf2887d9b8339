package dev.tufa.planner.translate;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Finds the rows for which a part of an expression is evaluated, past the CASE, COALESCE, AND and OR around it. */
final class Guards {
    private Guards() {}

    /**
     * Returns a predicate that is TRUE for every row on which {@code expr} reads {@code column}. It fails only where the
     * expression would.
     *
     * @param unknown columns that the predicate must not read
     */
    static Expr of(Expr expr, int column, BitSet unknown) {
        Expr guard = reaching(expr, Ids.setOf(List.of(column)));
        return Ids.readsAny(guard, unknown) || Effects.isVolatile(guard) ? Expr.Literal.TRUE : guard;
    }

    private static Expr reaching(Expr expr, BitSet column) {
        if (!(expr instanceof Expr.Call call)) {
            return Expr.Literal.TRUE;
        }
        List<Expr> ways = new ArrayList<>();
        for (int i = 0; i < call.operands().size(); i++) {
            if (Ids.readsAny(call.operands().get(i), column)) {
                List<Expr> way = Nodes.concat(
                        before(call, i), List.of(reaching(call.operands().get(i), column)));
                way.removeIf(step -> Predicates.isLiteral(step, true));
                if (way.isEmpty()) {
                    return Expr.Literal.TRUE;
                }
                ways.add(Predicates.and(way));
            }
        }
        return Predicates.or(ways);
    }

    /** Returns two-valued tests that the earlier operands must pass for the call to go on to this one. */
    private static List<Expr> before(Expr.Call call, int operand) {
        List<Expr> tests = new ArrayList<>();
        for (int i = 0; i < operand; i++) {
            Expr earlier = call.operands().get(i);
            switch (call.function()) {
                case AND -> tests.add(isNotTrue(Predicates.test(Function.NOT, earlier)));
                case OR -> tests.add(isNotTrue(earlier));
                case COALESCE -> tests.add(Predicates.test(Function.IS_NULL, earlier));
                case CASE -> {
                    if (i % 2 == 0) {
                        tests.add(i + 1 == operand ? Predicates.isTrue(earlier) : isNotTrue(earlier));
                    }
                }
                default -> {}
            }
        }
        return tests;
    }

    private static Expr isNotTrue(Expr predicate) {
        return Predicates.test(Function.NOT, Predicates.isTrue(predicate));
    }
}
