package dev.tufa.exec.expression;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.function.Casts;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.table.ColumnRange;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recognises the conditions that just bound a column's words. */
final class Bounds {
    private Bounds() {}

    /** Returns the range that holds exactly the rows for which a condition is true, if there is one. */
    static @Nullable ColumnRange of(Term condition, Bindings bindings) {
        if (!(condition.expr instanceof Expr.Call call)) {
            return flagged(condition, 1);
        }
        return switch (call.function()) {
            case IS_NOT_NULL -> anyWord(wordColumn(condition.operands.get(0)));
            case NOT -> flagged(condition.operands.get(0), 0);
            case EQUAL -> compared(condition, true, true, 0, bindings);
            case LESS -> compared(condition, false, true, 1, bindings);
            case LESS_OR_EQUAL -> compared(condition, false, true, 0, bindings);
            case GREATER -> compared(condition, true, false, 1, bindings);
            case GREATER_OR_EQUAL -> compared(condition, true, false, 0, bindings);
            default -> null;
        };
    }

    /** Returns the one word that a condition rules out, as a range, if it keeps all the others. */
    static @Nullable ColumnRange excludedBy(Term condition, Bindings bindings) {
        ColumnRange equal = condition.calls(Function.NOT_EQUAL) ? compared(condition, true, true, 0, bindings) : null;
        return equal != null && equal.low() == equal.high() ? equal : null;
    }

    private static @Nullable ColumnRange flagged(Term truth, long word) {
        Expr.ColumnRef flag = wordColumn(truth);
        return flag == null ? null : new ColumnRange(flag.index(), word, word);
    }

    private static @Nullable ColumnRange anyWord(Expr.@Nullable ColumnRef column) {
        return column == null ? null : new ColumnRange(column.index(), Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** The right operand bounds the left one from below, above or both, and {@code gap} is 1 if it is left out. */
    private static @Nullable ColumnRange compared(
            Term comparison, boolean below, boolean above, int gap, Bindings bindings) {
        boolean swapped = comparison.operands.get(0).isConstant();
        Term value = comparison.operands.get(swapped ? 1 : 0);
        Term limit = comparison.operands.get(swapped ? 0 : 1);
        Expr.ColumnRef column = wordColumn(value);
        Long word = column != null && limit.isConstant() ? word(limit, bindings) : null;
        if (column == null || word == null) {
            return null;
        }
        long factor = factor(value);
        return new ColumnRange(
                column.index(),
                (swapped ? above : below) ? LongMath.divide(word + gap, factor, RoundingMode.CEILING) : Long.MIN_VALUE,
                (swapped ? below : above) ? Math.floorDiv(word - gap, factor) : Long.MAX_VALUE);
    }

    /** Returns a constant's word, unless it has none, raises an error, or has no neighbour on one side. */
    private static @Nullable Long word(Term constant, Bindings bindings) {
        try {
            Vector value = Constants.vector(List.of(constant.expr), constant.type(), bindings);
            long word = value.words()[0];
            boolean usable = !value.isNull(0) && value.highs() == null;
            return usable && word != Long.MIN_VALUE && word != Long.MAX_VALUE ? word : null;
        } catch (TufaException e) {
            return null; // it is an error only if a row reaches it
        }
    }

    /** Returns the column of single exact words that a term is, or is a {@link #factor} times. */
    static Expr.@Nullable ColumnRef wordColumn(Term term) {
        Term source = term.calls(Function.CAST) && !term.canFail ? term.operands.get(0) : term;
        if (source.expr instanceof Expr.ColumnRef column
                && column.type().kind().isExactWord()
                && !column.type().isWide()
                && factor(term) != 0) {
            return column;
        }
        return null;
    }

    static long factor(Term term) {
        return term.calls(Function.CAST) ? Casts.factor(term.operands.get(0).type(), term.type()) : 1;
    }

    static ColumnRange intersect(ColumnRange one, ColumnRange other) {
        return new ColumnRange(one.column(), Math.max(one.low(), other.low()), Math.min(one.high(), other.high()));
    }
}
