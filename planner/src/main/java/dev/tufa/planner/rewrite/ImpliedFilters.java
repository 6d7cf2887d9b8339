package dev.tufa.planner.rewrite;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.planner.logical.Equality;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Derives safe filters on one input of a join from predicates that cannot move there themselves. */
final class ImpliedFilters {
    private ImpliedFilters() {}

    /** Returns filters over {@code side} that pass every row for which all the predicates may hold. */
    static List<Expr> over(BitSet side, List<Expr> predicates) {
        List<Expr> implied = new ArrayList<>();
        for (Expr predicate : predicates) {
            if (Effects.isVolatile(predicate) || !Ids.readsAny(predicate, side)) {
                continue;
            }
            if (Ids.readsOnly(predicate, side)) {
                implied.add(Effects.canFail(predicate) ? Predicates.test(Function.TENTATIVE, predicate) : predicate);
            } else if (Predicates.is(predicate, Function.OR)) {
                addFromDisjuncts(predicate.operands(), side, implied);
            }
        }
        return implied;
    }

    private static void addFromDisjuncts(List<Expr> disjuncts, BitSet side, List<Expr> implied) {
        List<Expr> parts = new ArrayList<>();
        for (Expr disjunct : disjuncts) {
            List<Expr> local =
                    Split.safeOver(Predicates.conjuncts(disjunct), side).moved();
            if (local.isEmpty()) {
                return;
            }
            parts.add(Predicates.and(local));
        }
        implied.add(Simplifier.asList(Nodes.distinct(parts)));
    }

    /** Copies comparisons with constants from the columns {@code from} to those of {@code to} that they must equal. */
    static List<Expr> across(List<Expr> conditions, List<Expr> filters, BitSet from, BitSet to) {
        List<Expr> copies = new ArrayList<>();
        for (Equality equality : Equality.among(conditions, from, to)) {
            if (!(equality.right() instanceof Expr.ColumnRef target)) {
                continue;
            }
            for (Expr filter : filters) {
                if (comparesWithConstants(filter) && filter.operands().get(0).equals(equality.left())) {
                    List<Expr> operands = new ArrayList<>(filter.operands());
                    operands.set(0, target);
                    copies.add(new Expr.Call(((Expr.Call) filter).function(), operands, filter.type()));
                }
            }
        }
        return copies;
    }

    private static boolean comparesWithConstants(Expr filter) {
        return filter instanceof Expr.Call call
                && switch (call.function()) {
                    case EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, IN ->
                        Predicates.isConstant(call.operands().get(1));
                    default -> false;
                };
    }
}
