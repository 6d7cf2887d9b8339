package dev.tufa.sqllogictest.generator;

import java.util.List;

/** Writes window calls whose values do not depend on how ties are broken. */
final class Windows {
    private final Dice dice;
    private final Expressions expressions;

    Windows(Dice dice, Expressions expressions) {
        this.dice = dice;
        this.expressions = expressions;
    }

    /** Writes a call. Rows that are equal in all of {@code identity} must be equal in every column of the scope. */
    Sql call(Domain domain, Scope scope, List<Column> identity) {
        Scope rows = scope.withoutSubqueries();
        List<String> rankings = Forms.RANKINGS.giving(domain);
        String aggregate = dice.pick(Forms.AGGREGATES.giving(domain));
        String form = aggregate;
        Sql filter = dice.oneIn(6) ? Sql.optional(" FILTER (WHERE ", expressions.predicate(rows), ")") : Sql.EMPTY;
        Sql order;
        if (!rankings.isEmpty() && dice.oneIn(4)) {
            form = dice.pick(rankings);
            order = Sql.of("ORDER BY ", key(Domain.any(dice), rows));
        } else if (!identity.isEmpty() && dice.oneIn(2)) {
            form = dice.oneIn(2) ? form : dice.pick(Forms.POSITIONALS.giving(domain));
            Sql tieBreak = Column.list(identity);
            order = Sql.of("ORDER BY ", Sql.optional(key(Domain.any(dice), rows), ", "), tieBreak, frame("ROWS"));
        } else if (dice.oneIn(4)) {
            order = Sql.EMPTY;
        } else if (dice.oneIn(2)) {
            Domain number = dice.pick(List.of(Domain.INT, Domain.INT, Domain.DECIMAL, Domain.QUARTERS));
            order = Sql.of("ORDER BY ", key(number, rows), frame("RANGE"));
        } else {
            order = Sql.of("ORDER BY ", key(Domain.any(dice), rows), frame("GROUPS"));
        }
        // DuckDB has no FILTER for first and last over a window.
        boolean filtered = form.equals(aggregate) && !form.contains("first");
        Sql over = Sql.of(filtered ? filter : "", " OVER (", partition(rows), order, ")");
        return expressions.fill(form, domain, operand -> expressions.value(operand, rows), over);
    }

    /** Writes a QUALIFY clause that keeps the first rows of each partition. */
    Sql qualify(Scope scope, List<Column> identity) {
        Scope rows = scope.withoutSubqueries();
        boolean numbered = !identity.isEmpty() && dice.oneIn(2);
        Sql order = Sql.of(key(Domain.any(dice), rows), numbered ? Sql.of(", ", Column.list(identity)) : "");
        String function = numbered ? "row_number" : dice.pick("rank", "dense_rank");
        String bound = dice.pick("= 1", "<= 2", "< 5", "= 2", "> 1");
        return Sql.optional(" QUALIFY ", function, "() OVER (", partition(rows), "ORDER BY ", order, ") ", bound);
    }

    private Sql partition(Scope rows) {
        return dice.oneIn(3)
                ? Sql.EMPTY
                : Sql.optional("PARTITION BY ", expressions.value(Domain.any(dice), rows), " ");
    }

    private Sql key(Domain domain, Scope scope) {
        return Sql.of(expressions.value(domain, scope), Queries.direction(dice));
    }

    private Sql frame(String unit) {
        List<String> edges = List.of(
                "UNBOUNDED PRECEDING",
                "5 PRECEDING",
                "1 PRECEDING",
                "CURRENT ROW",
                "1 FOLLOWING",
                "4 FOLLOWING",
                "UNBOUNDED FOLLOWING");
        int start = dice.below(edges.size() - 1);
        int end = Math.max(1, start + dice.below(edges.size() - start));
        Sql exclusion =
                dice.oneIn(4) ? Sql.optional(" EXCLUDE ", dice.pick("CURRENT ROW", "GROUP", "TIES")) : Sql.EMPTY;
        return Sql.optional(" ", unit, " BETWEEN ", edges.get(start), " AND ", edges.get(end), exclusion);
    }
}
