package dev.tufa.sqllogictest.generator;

import java.util.List;

/** Writes subqueries that are values. Over the large tables they are correlated by a key, or not at all. */
record Subqueries(Dice dice, Queries queries, Sources sources, Expressions expressions, boolean large) {
    Sql giving(Domain domain, Scope scope) {
        if (large && dice.oneIn(2)) {
            return lookUp(domain, scope);
        }
        Scope inner = large ? scope.inner().withoutOuter() : scope.inner();
        return domain == Domain.BOOL ? test(scope.withoutSubqueries(), inner) : scalar(domain, inner);
    }

    private Sql test(Scope scope, Scope inner) {
        Domain tested = Domain.any(dice);
        Sql value = expressions.value(tested.orNarrower(dice), scope);
        String not = dice.oneIn(3) ? " NOT" : "";
        return switch (dice.below(large ? 6 : 9)) {
            case 0, 1 -> Sql.of("(", not, " EXISTS ", rows(inner, tested), ")");
            case 2, 3, 4 -> Sql.of("(", value, not, " IN ", rows(inner, tested), ")");
            case 5 -> Sql.of("(", value, Queries.comparison(dice), scalar(tested, inner), ")");
            // In DuckDB two rows are equal where both have a NULL, so the row is kept free of them.
            case 6 -> {
                Sql row = Sql.of(
                        "(coalesce(",
                        expressions.value(tested, scope),
                        ", ",
                        tested.literal(dice),
                        "), ",
                        dice.below(3),
                        ")");
                yield Sql.of(
                        "((",
                        row,
                        " IN ",
                        rows(dice.oneIn(4) ? inner : inner.withoutOuter(), tested, Domain.INT),
                        ") IS TRUE)");
            }
            default ->
                Sql.of("(", value, Queries.comparison(dice), dice.pick("ANY ", "ALL "), rows(inner, tested), ")");
        };
    }

    private Sql rows(Scope inner, Domain... domains) {
        return Sql.of("(", queries.query(List.of(domains), inner), ")");
    }

    private Sql scalar(Domain domain, Scope inner) {
        if (dice.oneIn(3)) {
            return Sql.of("(", queries.select(List.of(domain), inner), queries.orderBy(1), " LIMIT 1)");
        }
        From from = sources.from(inner);
        Scope scope = inner.with(from.columns());
        return Sql.of("(SELECT ", expressions.total(domain, scope), " FROM ", from.sql(), queries.where(scope), ")");
    }

    private Sql lookUp(Domain domain, Scope scope) {
        From table = sources.table();
        Scope rows = new Scope(table.columns(), List.of(), 0);
        int key = dice.below(3);
        Sql filter = dice.oneIn(2) ? Sql.optional(" AND ", expressions.predicate(rows)) : Sql.EMPTY;
        Sql link = Sql.of(table.columns().get(key).name(), " = ", expressions.leaf(Domain.INT, scope));
        Sql body = Sql.of(" FROM ", table.sql(), " WHERE ", link, filter);
        if (domain == Domain.BOOL) {
            return Sql.of(dice.pick("(", "(NOT "), "EXISTS (SELECT 1", body, "))");
        }
        // The first column is unique, so it finds at most one row.
        return Sql.of(
                "(SELECT ", key == 0 ? expressions.value(domain, rows) : expressions.total(domain, rows), body, ")");
    }
}
