package dev.tufa.exec.expression;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.table.ColumnRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles conditions to filters, choosing for each conjunct the kind that does the least work. */
public final class Filters {
    private final Terms terms = new Terms();
    private final Bindings bindings;

    private Filters(Bindings bindings) {
        this.bindings = bindings;
    }

    /** Returns a list, which the caller may add to, of one worker's filters. A row must pass them all. */
    public static List<RowFilter> compile(Expr condition, Bindings bindings) {
        Filters filters = new Filters(bindings);
        return filters.conjuncts(filters.terms.of(condition));
    }

    private List<RowFilter> conjuncts(Term condition) {
        List<Term> conjuncts = condition.calls(Function.AND) ? condition.operands : List.of(condition);
        List<RowFilter> filters = new ArrayList<>();
        Map<Integer, Integer> rangePlaces = new HashMap<>();
        for (Term conjunct : conjuncts) {
            ColumnRange range = Bounds.of(conjunct, bindings);
            if (range == null) {
                if (!conjunct.expr.equals(Expr.Literal.TRUE)) {
                    filters.add(filter(conjunct));
                }
                continue;
            }
            Integer place = rangePlaces.putIfAbsent(range.column(), filters.size());
            if (place == null) {
                filters.add(new WordFilter(range, null));
            } else {
                ColumnRange earlier = requireNonNull(filters.get(place).range());
                filters.set(place, new WordFilter(Bounds.intersect(earlier, range), null));
            }
        }
        return filters;
    }

    private RowFilter filter(Term condition) {
        RowFilter byRow = byRow(condition);
        RowFilter general = condition.isFunctionOfText()
                ? new DictionaryFilter(condition.column, new EntryResults(terms, condition, bindings), byRow)
                : byRow;
        if (condition.calls(Function.IS_NOT_NULL) && condition.operands.get(0).expr instanceof Expr.ColumnRef column) {
            return new ValueFilter(column.index(), general);
        }
        ColumnRange excluded = Bounds.excludedBy(condition, bindings);
        return excluded == null ? general : new AllButFilter(excluded.column(), excluded.low(), general);
    }

    private RowFilter byRow(Term condition) {
        if (condition.calls(Function.OR) && !condition.isConstant()) {
            List<Conjunction> alternatives = new ArrayList<>();
            for (Term operand : new SearchTree(terms, bindings).alternativesOf(condition)) {
                alternatives.add(new Conjunction(conjuncts(operand)));
            }
            return new Disjunction(alternatives, condition.canFail || condition.isVolatile);
        }
        RowFilter members = condition.calls(Function.IN) ? members(condition) : null;
        return members != null ? members : general(condition);
    }

    private @Nullable RowFilter members(Term in) {
        Term value = in.operands.get(0);
        Expr.ColumnRef column = Bounds.wordColumn(value);
        if (column == null || Bounds.factor(value) != 1 || Effects.canFail(in.expr)) {
            return null;
        }
        KeyBitmap members = Constants.inList(in.expr, bindings).bitmap();
        return members == null
                ? null
                : new WordFilter(new ColumnRange(column.index(), members.min(), members.max()), members);
    }

    private RowFilter general(Term condition) {
        return new ProgramFilter(new Program(terms, bindings, Program.Input.ROWS), condition);
    }
}
