package dev.tufa.sqllogictest.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes one query, with all that is nested in it. */
public final class Queries {
    private static final int LONGEST = 1500;

    private final Dice dice;
    private final boolean large;
    private final Expressions expressions;
    private final Windows windows;
    private final Sources sources;

    /**
     * A query.
     *
     * @param ordered whether it determines the order of its rows
     */
    public record Query(Sql sql, boolean ordered) {}

    private Queries(Dice dice, boolean large) {
        this.dice = dice;
        this.large = large;
        this.expressions = new Expressions(dice, this::subquery);
        this.windows = new Windows(dice, expressions);
        this.sources = new Sources(dice, this, expressions, large);
    }

    /** The endless queries of a seed, over {@link Table#generate}. A quarter read the large tables, or all of them. */
    public static Stream<Query> generate(long seed, boolean onlyLarge) {
        Dice dice = new Dice(~seed);
        return Stream.generate(() -> new Queries(dice, onlyLarge || dice.oneIn(4)).statement())
                .filter(query -> query.sql().toString().length() <= LONGEST);
    }

    private Query statement() {
        Scope scope = new Scope(List.of(), List.of(), dice.below(large ? 3 : 4));
        Sql with = dice.oneIn(8) ? Sql.optional("WITH ", sources.withQuery(scope.inner()), " ") : Sql.EMPTY;
        List<Domain> domains = Stream.generate(() -> Domain.any(dice)).limit(1 + dice.below(3)).toList();
        boolean ordered = dice.oneIn(4);
        Sql order = ordered ? Sql.of(orderBy(domains.size()), dice.oneIn(2) ? Sql.optional(limit()) : "") : Sql.EMPTY;
        return new Query(Sql.of(with, unordered(domains, scope), order), ordered);
    }

    /** A query whose columns have these domains. */
    Sql query(List<Domain> domains, Scope scope) {
        Sql query = unordered(domains, scope);
        return dice.oneIn(7) ? Sql.of(query, Sql.optional(orderBy(domains.size()), limit())) : query;
    }

    private Sql unordered(List<Domain> domains, Scope scope) {
        if (scope.depth() <= 0 || !dice.oneIn(8)) {
            return select(domains, scope);
        }
        Sql left = Sql.of("(", query(domains, scope.inner()), ")");
        Sql right = Sql.of("(", query(domains, scope.inner()), ")");
        String operator = dice.pick(" UNION ", " UNION ", " INTERSECT ", " EXCEPT ") + dice.pick("", "ALL ");
        return Sql.of(left, operator, right).or(left).or(right);
    }

    /** Orders by every column, so that the rows within a limit are determined. */
    private String orderBy(int width) {
        int first = dice.below(width);
        return IntStream.range(0, width)
                .mapToObj(i -> ((first + i) % width + 1) + direction(dice))
                .collect(Collectors.joining(", ", " ORDER BY ", ""));
    }

    static String direction(Dice dice) {
        return dice.pick("", " DESC") + dice.pick("", "", " NULLS FIRST", " NULLS LAST");
    }

    private String limit() {
        return " LIMIT " + dice.pick("0", "1", "1", "1", "2", "2", "3", "5", "10", "100", "3000") + dice.pick("", "", "", "", " OFFSET 1", " OFFSET 4");
    }

    private Sql select(List<Domain> domains, Scope outside) {
        From from = sources.from(outside);
        Scope scope = outside.with(from.columns());
        Sql body = Sql.of(" FROM ", from.sql(), where(scope));
        if (dice.oneIn(large ? 2 : 4)) {
            return grouped(domains, scope, body);
        }
        if (dice.oneIn(10)) {
            return Sql.of("SELECT ", items(domains, domain -> total(domain, scope)), body);
        }
        Sql items = items(
                domains,
                domain -> dice.oneIn(8)
                        ? windows.call(domain, scope, from.identity()).or(expressions.leaf(domain, scope))
                        : expressions.value(domain, scope));
        return Sql.of("SELECT ", dice.oneIn(8) ? Sql.optional("DISTINCT ") : "", items, body);
    }

    private Sql grouped(List<Domain> domains, Scope scope, Sql body) {
        List<Column> keys = Stream.generate(() -> dice.pick(scope.local()))
                .limit(1 + dice.below(3))
                .distinct()
                .toList();
        Scope groups = scope.with(keys);
        Sql items = items(domains, domain -> {
            if (dice.oneIn(12)) {
                return windows.call(domain, groups, keys);
            }
            boolean isKey = keys.stream().anyMatch(key -> key.domain() == domain) && dice.oneIn(2);
            return isKey ? expressions.value(domain, groups) : expressions.aggregate(domain, scope);
        });
        Domain tested = Domain.any(dice);
        Sql having = dice.oneIn(3)
                ? Sql.optional(" HAVING (", expressions.aggregate(tested, scope), ")", comparison(), expressions.value(tested, groups))
                : Sql.EMPTY;
        return Sql.of("SELECT ", items, body, " GROUP BY ", Sql.join(", ", keys.stream().map(Column::name).toList()), having);
    }

    /** An aggregate, or an expression over one that may give a value where there are no rows. */
    private Sql total(Domain domain, Scope scope) {
        Sql aggregate = expressions.aggregate(domain, scope);
        return dice.oneIn(4)
                ? Sql.of("coalesce(", aggregate, ", ", expressions.leaf(domain, scope.with(List.of())), ")").or(aggregate)
                : aggregate;
    }

    private static Sql items(List<Domain> domains, Expressions.Operands values) {
        List<Sql> items = new ArrayList<>();
        for (Domain domain : domains) {
            items.add(Sql.of(values.of(domain).or(Sql.of(domain.nullLiteral())), " AS v", items.size()));
        }
        return Sql.join(", ", items);
    }

    private Sql where(Scope scope) {
        List<Sql> conjuncts = new ArrayList<>();
        if (!scope.outer().isEmpty() && !dice.oneIn(4)) {
            Column outer = dice.pick(scope.outer());
            conjuncts.add(Sql.of(expressions.leaf(outer.domain(), scope.withoutOuter()), comparison(), outer.name()));
        }
        while (conjuncts.size() < 2 && dice.below(5) < 2) {
            Sql predicate = expressions.predicate(scope);
            // Most predicates are rarely true, and a result without rows shows little.
            conjuncts.add(dice.oneIn(4) ? Sql.of("(", predicate, " IS NOT TRUE)").or(predicate) : predicate);
        }
        return conjuncts.isEmpty()
                ? Sql.EMPTY
                : Sql.optional(" WHERE ", conjuncts.stream().reduce(Sql.join(" AND ", conjuncts), Sql::or));
    }

    private String comparison() {
        return dice.pick(" = ", " = ", " = ", " <> ", " < ", " >= ");
    }

    private Sql subquery(Domain domain, Scope scope) {
        if (large && dice.oneIn(2)) {
            return lookUp(domain, scope);
        }
        Scope inner = large ? scope.inner().withoutOuter() : scope.inner();
        if (domain != Domain.BOOL) {
            return scalar(domain, inner);
        }
        Domain tested = Domain.any(dice);
        Sql value = expressions.value(tested, scope.withoutSubqueries());
        String not = dice.oneIn(3) ? " NOT" : "";
        return switch (dice.below(large ? 6 : 7)) {
            case 0, 1 -> Sql.of("(", not, " EXISTS (", query(List.of(tested), inner), "))");
            case 2, 3, 4 -> Sql.of("(", value, not, " IN (", query(List.of(tested), inner), "))");
            case 5 -> Sql.of("(", value, comparison(), scalar(tested, inner), ")");
            default -> Sql.of("(", value, comparison(), dice.pick("ANY", "ALL"), " (", query(List.of(tested), inner), "))");
        };
    }

    private Sql scalar(Domain domain, Scope inner) {
        if (dice.oneIn(3)) {
            return Sql.of("(", select(List.of(domain), inner), orderBy(1), " LIMIT 1)");
        }
        From from = sources.from(inner);
        Scope scope = inner.with(from.columns());
        return Sql.of("(SELECT ", total(domain, scope), " FROM ", from.sql(), where(scope), ")");
    }

    /** A subquery that is correlated by a key alone, and so is cheap at any size. */
    private Sql lookUp(Domain domain, Scope scope) {
        From table = sources.largeTable();
        Scope rows = new Scope(table.columns(), List.of(), 0);
        Sql body = Sql.of(
                " FROM ",
                table.sql(),
                " WHERE ",
                table.columns().get(dice.below(3)).name(),
                " = ",
                expressions.leaf(Domain.INT, scope),
                dice.oneIn(2) ? Sql.optional(" AND ", expressions.predicate(rows)) : "");
        return domain == Domain.BOOL
                ? Sql.of(dice.pick("(", "(NOT "), "EXISTS (SELECT 1", body, "))")
                : Sql.of("(SELECT ", total(domain, rows), body, ")");
    }
}
