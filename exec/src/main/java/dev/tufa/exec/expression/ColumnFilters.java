package dev.tufa.exec.expression;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Cells;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.table.ColumnFilter;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The conjuncts of a scan's condition that a table can be told of.
 *
 * @param complete whether they are the whole condition
 */
public record ColumnFilters(List<ColumnFilter> filters, boolean complete) {
    /** Takes apart a condition on the given columns of a table. */
    public static ColumnFilters of(Expr condition, List<Integer> columns, Bindings bindings) {
        Term whole = new Terms().of(condition);
        List<ColumnFilter> filters = new ArrayList<>();
        boolean complete = true;
        for (Term conjunct : whole.calls(Function.AND) ? whole.operands : List.of(whole)) {
            List<ColumnFilter> same = plain(conjunct, bindings);
            if (same.isEmpty()) {
                same = ranged(conjunct, bindings);
            }
            same.forEach(filter -> filters.add(filter.on(columns.get(filter.column()))));
            complete &= !same.isEmpty() || conjunct.expr.equals(Expr.Literal.TRUE);
        }
        return new ColumnFilters(filters, complete);
    }

    /** Returns filters that together mean exactly the condition, or none. */
    private static List<ColumnFilter> plain(Term condition, Bindings bindings) {
        if (!(condition.expr instanceof Expr.Call call)) {
            return filter(condition, ColumnFilter.Test.EQUAL, List.of(Expr.Literal.TRUE), bindings);
        } else if (condition.operands.isEmpty()) {
            return List.of();
        }
        Term first = condition.operands.get(0);
        return switch (call.function()) {
            case IS_NULL -> filter(first, ColumnFilter.Test.IS_NULL, List.of(), bindings);
            case IS_NOT_NULL -> filter(first, ColumnFilter.Test.IS_NOT_NULL, List.of(), bindings);
            case IN -> filter(first, ColumnFilter.Test.IN, Terms.items(call), bindings);
            case NOT -> negated(first, bindings);
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                compared(call.function(), first, condition.operands.get(1), bindings);
            default -> List.of();
        };
    }

    private static List<ColumnFilter> negated(Term operand, Bindings bindings) {
        if (!operand.calls(Function.IN)) {
            return filter(operand, ColumnFilter.Test.NOT_EQUAL, List.of(Expr.Literal.TRUE), bindings);
        }
        List<ColumnFilter> filters = new ArrayList<>();
        for (ColumnFilter in : plain(operand, bindings)) {
            in.values()
                    .forEach(value ->
                            filters.add(new ColumnFilter(in.column(), ColumnFilter.Test.NOT_EQUAL, List.of(value))));
        }
        return filters;
    }

    private static List<ColumnFilter> compared(Function comparison, Term left, Term right, Bindings bindings) {
        if (right.isConstant()) {
            return filter(left, ColumnFilter.Test.valueOf(comparison.name()), List.of(right.expr), bindings);
        }
        return left.isConstant()
                ? compared(Objects.requireNonNullElse(comparison.mirrored(), comparison), right, left, bindings)
                : List.of();
    }

    private static List<ColumnFilter> filter(
            Term tested, ColumnFilter.Test test, List<Expr> constants, Bindings bindings) {
        if (!(withoutWidening(tested).expr instanceof Expr.ColumnRef column)
                || column.type().kind().isNested()) {
            return List.of();
        }
        List<Object> values = new ArrayList<>();
        try {
            for (Expr constant : constants) {
                Object value = asValueOf(column.type(), Constants.evaluate(constant, bindings));
                if (value == null) {
                    return List.of();
                }
                values.add(value);
            }
        } catch (TufaException e) {
            return List.of(); // The column cannot hold the value, or it is an error only if a row reaches it.
        }
        return List.of(new ColumnFilter(column.index(), test, values));
    }

    private static @Nullable Object asValueOf(Type type, @Nullable Object value) {
        return Cells.toLogical(type, Cells.toPhysical(type, value));
    }

    /** Looks through a cast that changes no value. */
    private static Term withoutWidening(Term term) {
        if (!term.calls(Function.CAST) || term.canFail) {
            return term;
        }
        Term source = term.operands.get(0);
        boolean exact = isExactNumber(source.type()) && isExactNumber(term.type());
        return exact && source.type().scale() <= term.type().scale() ? source : term;
    }

    private static boolean isExactNumber(Type type) {
        return type.kind().isInteger() || type.kind() == Kind.DECIMAL;
    }

    /** Handles a bound that lies between two of the column's values, as in {@code quantity < 2.5}. */
    private static List<ColumnFilter> ranged(Term condition, Bindings bindings) {
        ColumnRange range = Bounds.of(condition, bindings);
        if (range == null || condition.operands.size() != 2) {
            return List.of();
        }
        Term tested = condition.operands.get(condition.operands.get(0).isConstant() ? 1 : 0);
        Type type = requireNonNull(Bounds.wordColumn(tested)).type();
        if (!isExactNumber(type) && !type.kind().isDatetime()) {
            return List.of();
        }
        List<ColumnFilter> filters = new ArrayList<>();
        try {
            if (range.low() != Long.MIN_VALUE) {
                filters.add(bound(range.column(), ColumnFilter.Test.GREATER_OR_EQUAL, type, range.low()));
            }
            if (range.high() != Long.MAX_VALUE) {
                filters.add(bound(range.column(), ColumnFilter.Test.LESS_OR_EQUAL, type, range.high()));
            }
        } catch (TufaException e) {
            return List.of(); // The bound lies outside the column's type.
        }
        return filters;
    }

    private static ColumnFilter bound(int column, ColumnFilter.Test test, Type type, long word) {
        // Narrowing a word to an Integer would wrap, so that is left to the checked conversion.
        Object value = type.kind().isInteger() ? (Object) word : Cells.toLogical(type, word);
        return new ColumnFilter(column, test, List.of(requireNonNull(asValueOf(type, value))));
    }
}
