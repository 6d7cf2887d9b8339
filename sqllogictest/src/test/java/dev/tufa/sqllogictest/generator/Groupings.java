package dev.tufa.sqllogictest.generator;

import java.util.List;
import java.util.stream.Stream;

/** Writes queries with GROUP BY. */
final class Groupings {
    private final Dice dice;
    private final Expressions expressions;
    private final Windows windows;

    Groupings(Dice dice, Expressions expressions, Windows windows) {
        this.dice = dice;
        this.expressions = expressions;
        this.windows = windows;
    }

    /** Groups the rows of {@code body}, which is a FROM and a WHERE clause. */
    Sql select(List<Domain> domains, Scope rows, Sql body) {
        boolean computed = dice.oneIn(5);
        List<Column> keys = Stream.generate(() -> computed ? computedKey(rows) : dice.pick(rows.local()))
                .limit(1 + dice.below(3))
                .distinct()
                .toList();
        // A subquery can use a key only if it is a column.
        Scope groups = computed ? rows.with(keys).withoutSubqueries() : rows.with(keys);
        boolean sets = dice.oneIn(5);
        Sql items = Queries.items(domains, domain -> item(domain, rows, groups, sets));
        return Sql.of("SELECT ", items, body, " GROUP BY ", groupBy(keys, sets, rows), having(rows, groups));
    }

    private Column computedKey(Scope rows) {
        Column column = dice.pick(rows.local());
        Sql other = expressions.value(column.domain(), rows.withoutOuter().withoutSubqueries());
        return new Column(dice.pick("coalesce(", "least(") + column.name() + ", " + other + ")", column.domain());
    }

    private Sql item(Domain domain, Scope rows, Scope groups, boolean sets) {
        List<Column> keys = groups.local();
        if (dice.oneIn(12)) {
            return windows.call(domain, groups, sets ? List.of() : keys);
        } else if (sets && domain == Domain.INT && dice.oneIn(3)) {
            return Sql.of("grouping(", dice.pick(keys).name(), ", ", keys.get(0).name(), ")");
        }
        boolean isKey = keys.stream().anyMatch(key -> key.domain() == domain) && dice.oneIn(2);
        return isKey ? expressions.value(domain, groups) : expressions.aggregate(domain, rows);
    }

    private Sql groupBy(List<Column> keys, boolean sets, Scope rows) {
        Sql list = Column.list(keys);
        if (!sets) {
            return list;
        } else if (!rows.outer().isEmpty()) {
            // In a correlated subquery over no rows, DuckDB loses the row of an empty grouping set.
            return Sql.of("GROUPING SETS ((", list, "), (", dice.pick(keys).name(), "))");
        }
        return dice.oneIn(3)
                ? Sql.of(
                        "GROUPING SETS ((",
                        list,
                        "), (",
                        dice.pick(keys).name(),
                        ")",
                        dice.pick(")", ", ())", ", (), ())"))
                : Sql.of(dice.pick("ROLLUP (", "CUBE ("), list, ")");
    }

    private Sql having(Scope rows, Scope groups) {
        if (!dice.oneIn(3)) {
            return Sql.EMPTY;
        } else if (dice.oneIn(2)) {
            return Sql.optional(" HAVING ", expressions.predicate(groups));
        }
        Domain tested = Domain.any(dice);
        return Sql.optional(
                " HAVING (",
                expressions.aggregate(tested, rows),
                ")",
                Queries.comparison(dice),
                expressions.value(tested, groups));
    }
}
