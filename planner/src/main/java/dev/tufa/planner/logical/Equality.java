package dev.tufa.planner.logical;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A join condition that compares an expression over the left input with one over the right. */
public record Equality(Expr left, Expr right, boolean nullsMatch) {
    /** Returns the condition as an equality between the two sets of columns, if it is one. */
    public static @Nullable Equality between(Expr condition, BitSet leftColumns, BitSet rightColumns) {
        boolean nullsMatch = Predicates.is(condition, Function.NOT_DISTINCT);
        if (!nullsMatch && !Predicates.is(condition, Function.EQUAL)) {
            return null;
        }
        Expr first = condition.operands().get(0);
        Expr second = condition.operands().get(1);
        if (isOver(first, leftColumns) && isOver(second, rightColumns)) {
            return new Equality(first, second, nullsMatch);
        }
        return isOver(second, leftColumns) && isOver(first, rightColumns)
                ? new Equality(second, first, nullsMatch)
                : null;
    }

    /** Returns those of the conditions that are equalities between the two sets of columns. */
    public static List<Equality> among(List<Expr> conditions, BitSet leftColumns, BitSet rightColumns) {
        List<Equality> equalities = new ArrayList<>();
        for (Expr condition : Predicates.conjuncts(conditions)) {
            Equality equality = between(condition, leftColumns, rightColumns);
            if (equality != null) {
                equalities.add(equality);
            }
        }
        return equalities;
    }

    private static boolean isOver(Expr expr, BitSet columns) {
        if (expr instanceof Expr.ColumnRef column) {
            return columns.get(column.index());
        }
        return Ids.readsAny(expr, columns) && Ids.readsOnly(expr, columns) && !Effects.isVolatile(expr);
    }

    public Equality flip() {
        return new Equality(right, left, nullsMatch);
    }
}
