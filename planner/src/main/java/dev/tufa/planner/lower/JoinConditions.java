package dev.tufa.planner.lower;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKey;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Equality;
import dev.tufa.planner.logical.Extension;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A join's conditions as the executor takes them: keys that are plain columns, and a residual. */
record JoinConditions(JoinKind kind, Node left, Node right, List<JoinKey> keys, List<Expr> residual) {
    /** Splits the conditions. The keys name columns by id, and the inputs are extended to compute them. */
    static JoinConditions of(Node.Join join, Columns columns) {
        BitSet leftColumns = join.left().columns();
        BitSet rightColumns = join.right().columns();
        boolean isMark = join.kind().isMark();
        List<Expr> conditions = isMark ? join.conditions() : Predicates.conjuncts(join.conditions());
        // A lone equality that may be NULL is an IN. Otherwise a mark's key must be one that is never NULL.
        boolean isIn = isMark && conditions.size() == 1 && Predicates.is(conditions.get(0), Function.EQUAL);
        List<@Nullable Equality> equalities = new ArrayList<>();
        boolean hasSafeKey = false;
        for (Expr condition : conditions) {
            Expr test = Predicates.is(condition, Function.IS_TRUE)
                    ? condition.operands().get(0)
                    : condition;
            boolean eligible = !isMark || isIn || Predicates.isNeverNull(condition);
            Equality equality = eligible ? Equality.between(test, leftColumns, rightColumns) : null;
            equalities.add(equality);
            hasSafeKey |= equality != null && !Effects.canFail(test);
        }
        Extension left = new Extension(columns, join.left());
        Extension right = new Extension(columns, join.right());
        List<JoinKey> keys = new ArrayList<>();
        List<Expr> residual = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            Equality equality = equalities.get(i);
            // A key is computed for every row of its side, so one that can fail is a last resort.
            if (equality != null && !(Effects.canFail(conditions.get(i)) && (hasSafeKey || !keys.isEmpty()))) {
                List<Expr> earlier = isMark ? Nodes.filter(residual, Predicates::isNeverNull) : residual;
                keys.add(new JoinKey(
                        left.column(guarded(equality.left(), earlier, leftColumns)),
                        right.column(guarded(equality.right(), earlier, rightColumns)),
                        equality.nullsMatch()));
            } else {
                residual.add(conditions.get(i));
            }
        }
        JoinKind kind = isIn && residual.isEmpty() ? JoinKind.MARK_IN : join.kind();
        return new JoinConditions(kind, left.node(), right.node(), keys, residual);
    }

    /** Makes a key that can fail NULL for the rows that the {@code earlier} conditions on its own side rule out. */
    private static Expr guarded(Expr key, List<Expr> earlier, BitSet side) {
        if (!Effects.canFail(key)) {
            return key;
        }
        List<Expr> guards = new ArrayList<>();
        boolean skipped = false;
        for (Expr condition : earlier) {
            if (!Effects.isVolatile(condition) && Ids.readsOnly(condition, side)) {
                // A condition that can fail may itself need one that was skipped.
                boolean exposed = skipped && Effects.canFail(condition);
                guards.add(exposed ? Predicates.test(Function.TENTATIVE, condition) : condition);
            } else {
                skipped = true;
            }
        }
        Expr none = new Expr.Literal(null, key.type());
        return guards.isEmpty() ? key : Expr.Call.of(Function.CASE, key.type(), Predicates.and(guards), key, none);
    }
}
