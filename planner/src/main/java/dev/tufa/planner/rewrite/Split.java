package dev.tufa.planner.rewrite;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.planner.logical.Ids;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** Conjuncts divided into those that move below a node and those that stay above it, both in their first order. */
record Split(List<Expr> moved, List<Expr> kept) {
    /** Moves the eligible conjuncts, except volatile ones and those that can fail and would overtake another. */
    static Split of(List<Expr> conjuncts, Predicate<Expr> eligible) {
        Split split = new Split(new ArrayList<>(), new ArrayList<>());
        for (Expr conjunct : conjuncts) {
            boolean moves = eligible.test(conjunct)
                    && !Effects.isVolatile(conjunct)
                    && (split.kept.isEmpty() || !Effects.canFail(conjunct));
            (moves ? split.moved : split.kept).add(conjunct);
        }
        return split;
    }

    /** Moves the safe conjuncts that read only {@code columns}. */
    static Split safeOver(List<Expr> conjuncts, BitSet columns) {
        return of(conjuncts, conjunct -> Ids.readsOnly(conjunct, columns) && !Effects.canFail(conjunct));
    }
}
