package dev.tufa.planner.estimate;

import dev.tufa.exec.column.Cells;
import dev.tufa.exec.plan.Expr;
import dev.tufa.planner.logical.Predicates;
import java.util.List;

/** Estimates the fraction of rows that a predicate keeps, from the spread of its columns. */
final class Selectivity {
    private static final double UNKNOWN = 0.3;

    /** Text is searched for what few rows have. */
    private static final double PATTERN = 0.05;

    /** A bound outside the range that we expect is more likely a rare case than an impossible one. */
    private static final double LEAST_RANGE = 0.001;

    private Selectivity() {}

    static double of(List<Expr> conjuncts, Estimate input) {
        double fraction = 1;
        for (Expr conjunct : conjuncts) {
            fraction *= of(conjunct, input);
        }
        return fraction;
    }

    static double of(Expr predicate, Estimate input) {
        if (!(predicate instanceof Expr.Call call)) {
            return predicate instanceof Expr.Literal ? (Predicates.isLiteral(predicate, true) ? 1 : 0) : 0.5;
        }
        List<Expr> operands = call.operands();
        return switch (call.function()) {
            case AND, IS_TRUE, TENTATIVE -> of(operands, input);
            case OR -> any(operands, input);
            case NOT -> Math.max(LEAST_RANGE, 1 - of(operands.get(0), input));
            case IS_NULL -> Math.max(0.05, input.spread(operands.get(0)).nullFraction());
            case IS_NOT_NULL -> 1 - input.spread(operands.get(0)).nullFraction();
            case EQUAL, NOT_DISTINCT -> equal(operands, input);
            case NOT_EQUAL -> Math.max(0.5, 1 - equal(operands, input));
            case IN -> Math.min(1, (operands.size() - 1) * equal(operands, input));
            case LESS, LESS_OR_EQUAL -> less(operands.get(0), operands.get(1), input);
            case GREATER, GREATER_OR_EQUAL -> less(operands.get(1), operands.get(0), input);
            case LIKE, ILIKE, STARTS_WITH -> PATTERN;
            default -> UNKNOWN;
        };
    }

    private static double any(List<Expr> disjuncts, Estimate input) {
        double none = 1;
        for (Expr disjunct : disjuncts) {
            none *= 1 - of(disjunct, input);
        }
        return 1 - none;
    }

    private static double equal(List<Expr> operands, Estimate input) {
        return 1
                / Math.max(
                        input.spread(operands.get(0)).distinct(),
                        input.spread(operands.get(1)).distinct());
    }

    private static double less(Expr lower, Expr upper, Estimate input) {
        double fraction = upper instanceof Expr.Literal bound
                ? below(input.spread(lower), bound)
                : lower instanceof Expr.Literal bound ? 1 - below(input.spread(upper), bound) : Double.NaN;
        return Double.isNaN(fraction) ? UNKNOWN : Math.min(1, Math.max(LEAST_RANGE, fraction));
    }

    private static double below(Spread spread, Expr.Literal bound) {
        return Cells.toPhysical(bound.type(), bound.value()) instanceof Number number
                ? (number.doubleValue() - spread.min()) / (spread.max() - spread.min())
                : Double.NaN;
    }
}
