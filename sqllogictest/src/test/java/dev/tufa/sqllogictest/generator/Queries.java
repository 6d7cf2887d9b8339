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
    private final Groupings groupings;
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
        this.groupings = new Groupings(dice, expressions, windows);
        this.sources = new Sources(dice, this, expressions, large);
    }

    /** The endless queries of a seed, over {@link Table#generate}. A quarter read the large tables, or all of them. */
    public static Stream<Query> generate(long seed, boolean onlyLarge) {
        Dice dice = new Dice(~seed);
        return Stream.generate(() -> new Queries(dice, onlyLarge || dice.oneIn(4)).statement())
                .filter(query -> query.sql().toString().length() <= LONGEST);
    }

    private Sql subquery(Domain domain, Scope scope) {
        return new Subqueries(dice, this, sources, expressions, large).giving(domain, scope);
    }

    private Query statement() {
        Scope scope = new Scope(List.of(), List.of(), dice.below(large ? 3 : 4));
        Sql with = dice.oneIn(8) ? Sql.optional(sources.withClause(scope.inner()), " ") : Sql.EMPTY;
        List<Domain> domains =
                Stream.generate(() -> Domain.any(dice)).limit(1 + dice.below(3)).toList();
        if (dice.oneIn(10)) {
            return new Query(Sql.of(with, firstRows(domains, scope)), true);
        }
        boolean ordered = dice.oneIn(4);
        Sql order = ordered ? Sql.of(orderBy(domains.size()), dice.oneIn(2) ? Sql.optional(limit()) : "") : Sql.EMPTY;
        return new Query(Sql.of(with, unordered(domains, scope), order), ordered);
    }

    /** The first rows of a table, by keys that are not in the select list. */
    private Sql firstRows(List<Domain> domains, Scope outside) {
        From from = sources.table();
        Scope scope = outside.with(from.columns());
        Sql items = items(domains, domain -> expressions.value(domain, scope));
        Sql key = Sql.optional(dice.pick(from.columns()).name(), direction(dice), ", ");
        String last = from.identity().get(0).name() + direction(dice);
        return Sql.of(
                "SELECT ", items, " FROM ", from.sql(), where(scope), " ORDER BY ", key, last, Sql.optional(limit()));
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
        List<Domain> others =
                domains.stream().map(domain -> domain.orNarrower(dice)).toList();
        Sql right = Sql.of("(", query(others, scope.inner()), ")");
        String operator = dice.pick(" UNION ", " UNION ", " INTERSECT ", " EXCEPT ") + dice.pick("", "ALL ");
        return Sql.of(left, operator, right).or(left).or(others.equals(domains) ? right : left);
    }

    /** Orders by every column, so that the rows within a limit are determined. */
    String orderBy(int width) {
        int first = dice.below(width);
        return IntStream.range(0, width)
                .mapToObj(i -> ((first + i) % width + 1) + direction(dice))
                .collect(Collectors.joining(", ", " ORDER BY ", ""));
    }

    static String direction(Dice dice) {
        return dice.pick("", " DESC") + dice.pick("", "", " NULLS FIRST", " NULLS LAST");
    }

    private String limit() {
        return " LIMIT " + dice.pick("0", "1", "1", "1", "2", "2", "3", "5", "10", "100", "3000")
                + dice.pick("", "", "", "", " OFFSET 1", " OFFSET 4");
    }

    Sql select(List<Domain> domains, Scope outside) {
        From from = sources.from(outside);
        Scope scope = outside.with(from.columns());
        Sql body = Sql.of(" FROM ", from.sql(), where(scope));
        if (dice.oneIn(large ? 2 : 4)) {
            return groupings.select(domains, scope, body);
        }
        if (dice.oneIn(10)) {
            return Sql.of("SELECT ", items(domains, domain -> expressions.total(domain, scope)), body);
        }
        Sql items = items(
                domains,
                domain -> dice.oneIn(8)
                        ? windows.call(domain, scope, from.identity()).or(expressions.leaf(domain, scope))
                        : expressions.value(domain, scope));
        if (!from.identity().isEmpty() && dice.oneIn(20)) {
            String key = dice.pick(from.columns()).name();
            Sql order = Sql.of(
                    " ORDER BY ",
                    key,
                    ", ",
                    dice.pick(from.columns()).name(),
                    direction(dice),
                    ", ",
                    Column.list(from.identity()));
            return Sql.of("SELECT * FROM (SELECT DISTINCT ON (", key, ") ", items, body, order, ") firsts");
        }
        Sql qualify = dice.oneIn(14) ? windows.qualify(scope, from.identity()) : Sql.EMPTY;
        return Sql.of("SELECT ", dice.oneIn(8) ? Sql.optional("DISTINCT ") : "", items, body, qualify);
    }

    static Sql items(List<Domain> domains, Expressions.Operands values) {
        List<Sql> items = new ArrayList<>();
        for (Domain domain : domains) {
            items.add(Sql.of(values.of(domain).or(Sql.of(domain.nullLiteral())), " AS v", items.size()));
        }
        return Sql.join(", ", items);
    }

    Sql where(Scope scope) {
        List<Sql> conjuncts = new ArrayList<>();
        if (!scope.outer().isEmpty() && !dice.oneIn(4)) {
            Column outer = dice.pick(scope.outer());
            conjuncts.add(
                    Sql.of(expressions.leaf(outer.domain(), scope.withoutOuter()), comparison(dice), outer.name()));
        }
        while (conjuncts.size() < 2 && dice.below(5) < 2) {
            Sql predicate = expressions.predicate(scope);
            // Most predicates are rarely true, and a result without rows shows little.
            conjuncts.add(
                    dice.oneIn(4) ? Sql.of("(", predicate, " IS NOT TRUE)").or(predicate) : predicate);
        }
        return conjuncts.isEmpty()
                ? Sql.EMPTY
                : Sql.optional(" WHERE ", conjuncts.stream().reduce(Sql.join(" AND ", conjuncts), Sql::or));
    }

    static String comparison(Dice dice) {
        return dice.pick(" = ", " = ", " = ", " <> ", " < ", " >= ");
    }
}
