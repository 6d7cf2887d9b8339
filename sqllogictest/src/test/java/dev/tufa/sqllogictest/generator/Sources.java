package dev.tufa.sqllogictest.generator;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes FROM clauses. Over the large tables every join has a nearly unique key on its right, so that no result grows
 * with the square of their size.
 */
final class Sources {
    private final Dice dice;
    private final Queries queries;
    private final Expressions expressions;
    private final boolean large;
    private final Map<String, List<Domain>> withQueries = new LinkedHashMap<>();
    private int aliases;

    Sources(Dice dice, Queries queries, Expressions expressions, boolean large) {
        this.dice = dice;
        this.queries = queries;
        this.expressions = expressions;
        this.large = large;
    }

    /** Writes a WITH clause, whose query later FROM clauses may use. */
    Sql withClause(Scope scope) {
        List<Domain> domains = domains();
        Sql query = queries.query(domains, scope);
        withQueries.put("cte", domains);
        if (large || !dice.oneIn(3)) {
            return Sql.of("WITH cte AS (", query, ")");
        }
        // Each step follows a key upwards, and so they come to an end.
        return Sql.of(
                "WITH RECURSIVE cte AS (SELECT CAST(v0 AS INTEGER) AS v0, v1, v2 FROM (",
                query,
                ") seed UNION ",
                dice.pick("", "ALL "),
                "SELECT next.id, cte.v1, cte.v2 FROM cte JOIN s2 next ON next.",
                dice.pick("k", "run"),
                " = cte.v0 AND next.id > cte.v0)");
    }

    From from(Scope scope) {
        From from = item(scope);
        for (int joins = 0;
                joins < (large ? 3 : 2) && dice.oneIn(large || scope.outer().isEmpty() ? 2 : 4);
                joins++) {
            from = join(from, scope);
        }
        return from;
    }

    /** A stored table, whose first two columns are its keys. */
    From table() {
        return From.table(dice.pick(large ? Table.LARGE : Table.SMALL), alias());
    }

    private From join(From left, Scope scope) {
        String kind = dice.pick(" ", " ", " ", " LEFT ", " LEFT ", " RIGHT ", " FULL ") + "JOIN ";
        boolean keepsRight = kind.contains("RIGHT") || kind.contains("FULL");
        if (!large && !keepsRight && scope.depth() > 0 && dice.oneIn(5)) {
            From right = derived(scope.with(left.columns()).inner());
            return left.join(kind + "LATERAL ", right, Sql.of(" ON ", dice.oneIn(2) ? "true" : link(left, right)));
        }
        if (!keepsRight && dice.oneIn(12)) {
            From right = elements(scope.with(left.columns()).withoutSubqueries());
            return left.join(kind + "LATERAL ", right, Sql.of(" ON true"));
        }
        From right = large ? keyed(scope) : item(scope);
        if (left.identity().size() == 1 && right.identity().size() == 1 && dice.oneIn(8)) {
            String more = dice.oneIn(2) ? "" : dice.pick(", a", ", s", ", p");
            return left.join(kind, right, Sql.of(" USING (", dice.pick("id", "k"), more, ")"));
        }
        if (!keepsRight && right.identity().size() == 1 && dice.oneIn(14)) {
            return left.join(" ASOF" + kind, right, nearest(left, right));
        }
        if (!large && dice.oneIn(10)) {
            right = join(right, scope.withoutSubqueries()).bracketed();
        }
        if (!large && dice.oneIn(12)) {
            return left.join(" CROSS JOIN ", right, Sql.EMPTY);
        }
        // DuckDB refuses many subqueries and outer columns in an outer join's condition.
        Scope both = scope.with(Scope.concat(left.columns(), right.columns()));
        Scope visible = kind.equals(" JOIN ") || (!kind.contains("FULL") && dice.oneIn(3))
                ? both
                : both.withoutOuter().withoutSubqueries();
        Sql rest = dice.oneIn(3)
                ? Sql.optional(!large && dice.oneIn(4) ? " OR " : " AND ", expressions.predicate(visible))
                : Sql.EMPTY;
        return left.join(kind, right, Sql.of(" ON ", link(left, right), rest));
    }

    /** A table function of the columns on its left. */
    private From elements(Scope left) {
        boolean series = dice.oneIn(3);
        Sql call = series
                ? Sql.of("generate_series(0, ", expressions.value(Domain.INT, left), " % 4)")
                : Sql.of("unnest(", expressions.value(Domain.ARRAY, left), ")");
        From from = From.derived(Sql.of(call, " WITH ORDINALITY"), List.of(Domain.INT, Domain.INT), alias());
        return new From(Sql.of(from.sql(), " (v0, v1)"), from.columns(), List.of());
    }

    /** A table turned by PIVOT or UNPIVOT. */
    private From turned() {
        String table = dice.pick(large ? Table.LARGE : Table.SMALL);
        String query = dice.oneIn(2)
                ? "(SELECT k AS v0, v1, v2 FROM (SELECT k, a, b FROM %s ) plain"
                        + " PIVOT (max(b) FOR a IN (0 AS v1, 1 AS v2)) turned)"
                : "(SELECT id AS v0, v1, strpos('ab', v2) AS v2 FROM (SELECT id, a, b FROM %s ) plain UNPIVOT "
                        + dice.pick("", "INCLUDE NULLS ") + "(v1 FOR v2 IN (a, b)) turned)";
        return From.derived(Sql.of(query.formatted(table)), List.of(Domain.INT, Domain.INT, Domain.INT), alias());
    }

    private Sql link(From left, From right) {
        Scope leftScope = new Scope(left.columns(), List.of(), 0);
        if (!right.identity().isEmpty() && dice.oneIn(12)) {
            String low = dice.pick(left.columns().stream()
                            .filter(column -> column.domain() == Domain.INT)
                            .toList())
                    .name();
            return Sql.of(right.columns().get(dice.below(2)).name(), " BETWEEN ", low, " AND ", low, " + 2");
        } else if (large && !left.identity().isEmpty() && !right.identity().isEmpty() && dice.oneIn(4)) {
            int key = dice.below(4);
            return Sql.of(
                    right.columns().get(key).name(),
                    " = ",
                    left.columns().get(key).name());
        } else if (large) {
            Column key = right.columns().get(right.identity().isEmpty() ? 0 : dice.below(2));
            Sql offset = dice.oneIn(6) ? Sql.optional(dice.pick(" + 1", " - 3")) : Sql.EMPTY;
            Sql link = Sql.of(key.name(), " = ", expressions.leaf(Domain.INT, leftScope), offset);
            Column second = dice.pick(right.columns());
            return dice.oneIn(4)
                    ? Sql.of(
                            link,
                            Sql.optional(" AND ", second.name(), " = ", expressions.leaf(second.domain(), leftScope)))
                    : link;
        }
        Column column = right.columns()
                .get(dice.below(Math.min(
                        dice.oneIn(2) ? 3 : Integer.MAX_VALUE, right.columns().size())));
        Domain domain = column.domain().orNarrower(dice);
        Sql other = dice.oneIn(5) ? expressions.value(domain, leftScope) : expressions.leaf(domain, leftScope);
        String operator = dice.oneIn(3) ? dice.pick(" < ", " >= ", " <> ", " IS NOT DISTINCT FROM ") : " = ";
        Sql link = Sql.of("(", other, operator, column.name(), ")");
        return dice.oneIn(6) ? Sql.of(link, " AND ", link(left, right)).or(link) : link;
    }

    /** The condition of an ASOF join. The right key is unique, so one row is the nearest. */
    private Sql nearest(From left, From right) {
        Column shared = dice.pick(left.columns());
        List<Column> alike = right.columns().stream()
                .filter(column -> column.domain() == shared.domain())
                .toList();
        Sql equality = dice.oneIn(2)
                ? Sql.optional(shared.name(), " = ", dice.pick(alike).name(), " AND ")
                : Sql.EMPTY;
        String comparison = dice.pick(" >= ", " > ", " <= ", " < ");
        return Sql.of(
                " ON ",
                equality,
                left.columns().get(0).name(),
                comparison,
                right.identity().get(0).name());
    }

    private From keyed(Scope scope) {
        From table = table();
        if (!dice.oneIn(4)) {
            return table;
        }
        Domain domain = Domain.any(dice);
        Sql measure = expressions.aggregate(domain, scope.with(table.columns()));
        String key = table.columns().get(dice.pick(List.of(0, 1, 1, 2, 4))).name();
        Sql grouped = Sql.of("(SELECT ", key, " AS v0, ", measure, " AS v1 FROM ", table.sql(), " GROUP BY 1)");
        return From.derived(grouped, List.of(Domain.INT, domain), alias());
    }

    private From item(Scope scope) {
        if (!withQueries.isEmpty() && dice.oneIn(2)) {
            Map.Entry<String, List<Domain>> used = dice.pick(List.copyOf(withQueries.entrySet()));
            return From.derived(Sql.of(used.getKey()), used.getValue(), alias());
        }
        if (scope.depth() > 0 && dice.oneIn(5)) {
            return derived(scope.with(List.of()).inner());
        }
        if (dice.oneIn(40)) {
            return turned();
        }
        return !large && dice.oneIn(20) ? values() : table();
    }

    private From derived(Scope scope) {
        List<Domain> domains = domains();
        return From.derived(Sql.of("(", queries.query(domains, scope), ")"), domains, alias());
    }

    private From values() {
        List<Domain> domains = domains();
        List<String> rows = Stream.generate(() -> domains.stream()
                        .map(domain -> dice.oneIn(6) ? domain.nullLiteral() : domain.literal(dice))
                        .collect(Collectors.joining(", ", "(", ")")))
                .limit(1 + dice.below(3))
                .toList();
        From from = From.derived(Sql.of("(VALUES ", Sql.join(", ", rows), ")"), domains, alias());
        return new From(Sql.of(from.sql(), " (v0, v1, v2)"), from.columns(), List.of());
    }

    private List<Domain> domains() {
        return List.of(Domain.INT, Domain.any(dice), Domain.any(dice));
    }

    private String alias() {
        return "t" + aliases++;
    }
}
