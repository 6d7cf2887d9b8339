package dev.tufa.sqllogictest;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Writes seeded queries that nest joins, subqueries and grouping. Each has one right set of rows, and no error. */
final class RandomQueries {
    private static final List<String> COLUMNS = List.of("a", "b", "c");
    private static final int[] SMALL_ROWS = {7, 5, 9, 1, 0};
    private static final int[] LARGE_ROWS = {3000, 1200, 60, 12};

    /** A FROM item, and the columns that it brings into scope. */
    private record From(String sql, List<String> columns) {}

    private final Random random;
    private int aliases;

    RandomQueries(long seed) {
        this.random = new Random(seed);
    }

    /** Returns the statements that make the small tables s0, s1... and the large ones l0, l1... */
    List<String> tables() {
        List<String> statements = new ArrayList<>();
        for (int i = 0; i < SMALL_ROWS.length; i++) {
            addTable("s" + i, SMALL_ROWS[i], 4, statements);
        }
        for (int i = 0; i < LARGE_ROWS.length; i++) {
            addTable("l" + i, LARGE_ROWS[i], 200, statements);
        }
        return statements;
    }

    private void addTable(String name, int rows, int values, List<String> statements) {
        statements.add("CREATE TABLE " + name + " (a INTEGER PRIMARY KEY, b INTEGER, c INTEGER)");
        StringJoiner insert = new StringJoiner(", ", "INSERT INTO " + name + " VALUES ", "");
        for (int row = 0; row < rows; row++) {
            insert.add("(" + row + ", " + cell(values) + ", " + cell(Math.min(values, 20)) + ")");
        }
        if (rows > 0) {
            statements.add(insert.toString());
        }
    }

    private String cell(int values) {
        return chance(5) ? "NULL" : String.valueOf(random.nextInt(values));
    }

    /** Returns a query of any shape over the small tables. */
    String nested() {
        aliases = 0;
        return query(List.of(), 2, 2 + random.nextInt(2));
    }

    /** Returns a grouped join of tables large enough for costs to matter. */
    String star() {
        List<String> columns = new ArrayList<>(columnsOf("x0"));
        StringBuilder from = new StringBuilder("l" + random.nextInt(2) + " x0");
        for (int i = 1, count = 2 + random.nextInt(4); i < count; i++) {
            String key = pick(columns);
            columns.addAll(columnsOf("x" + i));
            from.append(" %s JOIN l%d x%d ON x%3$d.%s = %s%s"
                    .formatted(
                            pick("", "", "", "LEFT", "LEFT", "RIGHT", "FULL"),
                            random.nextInt(LARGE_ROWS.length),
                            i,
                            i == 1 ? pick("a", "b") : "a",
                            key,
                            chance(4) ? " AND " + predicate(columns, 0) : ""));
        }
        String where = chance(2) ? " WHERE " + predicate(columns, 0) : "";
        if (!where.isEmpty() && chance(2)) {
            where += " AND %s EXISTS (SELECT 1 FROM l1 y WHERE y.b = %s)".formatted(pick("", "NOT"), pick(columns));
        }
        String keys = pick(columns) + ", " + pick(columns);
        String measure = pick(columns);
        String calls = pick("count(*)", "count(" + measure + ")") + ", " + pick("sum", "min") + "(" + measure + ")";
        return chance(5)
                ? "SELECT " + calls + " FROM " + from + where
                : "SELECT " + keys + ", " + calls + " FROM " + from + where + " GROUP BY " + keys;
    }

    private String query(List<String> outer, int width, int depth) {
        if (depth > 0 && chance(9)) {
            String operator = pick("UNION", "INTERSECT", "EXCEPT") + pick("", " ALL");
            return "(" + query(outer, width, depth - 1) + ") " + operator + " (" + query(outer, width, depth - 1) + ")";
        }
        return select(outer, width, depth) + (chance(7) ? ordered(width) + pick("1", "2", "3 OFFSET 1") : "");
    }

    private static String ordered(int width) {
        return " ORDER BY " + String.join(", ", List.of("1", "2 DESC", "3").subList(0, width)) + " LIMIT ";
    }

    private String select(List<String> outer, int width, int depth) {
        From from = from(outer, depth);
        List<String> scope = concat(outer, from.columns);
        String body = " FROM " + from.sql + where(outer, from.columns, depth);
        if (chance(4)) {
            String key = pick(from.columns);
            List<String> grouped = concat(outer, List.of(key));
            String having = chance(2) ? " HAVING " + aggregate(from.columns) + " > " + value(grouped, depth - 1) : "";
            return "SELECT " + items(width, () -> chance(2) ? value(grouped, depth - 1) : aggregate(from.columns))
                    + body + " GROUP BY " + key + having;
        } else if (chance(8)) {
            return "SELECT " + items(width, () -> aggregate(from.columns)) + body;
        }
        return "SELECT " + (chance(8) ? "DISTINCT " : "")
                + items(
                        width,
                        () -> chance(12) ? window(from.columns, scope) : value(chance(4) ? scope : from.columns, depth))
                + body;
    }

    private String where(List<String> outer, List<String> local, int depth) {
        List<String> conjuncts = new ArrayList<>();
        if (!outer.isEmpty() && !chance(4)) {
            conjuncts.add(pick(local) + pick(" = ", " = ", " < ", " <> ") + pick(outer));
        }
        while (chance(2) && conjuncts.size() < 2) {
            conjuncts.add(predicate(concat(outer, local), depth));
        }
        return conjuncts.isEmpty() ? "" : " WHERE " + String.join(" AND ", conjuncts);
    }

    private static String items(int width, Supplier<String> item) {
        StringJoiner items = new StringJoiner(", ");
        for (int i = 0; i < width; i++) {
            items.add(item.get() + " AS v" + i);
        }
        return items.toString();
    }

    private From from(List<String> outer, int depth) {
        From from = table(outer, depth);
        for (int joins = 0; joins < 2 && chance(3); joins++) {
            String kind = pick("", "", "LEFT", "LEFT", "RIGHT", "FULL");
            boolean lateral = depth > 0 && (kind.isEmpty() || kind.equals("LEFT")) && chance(4);
            From right = lateral ? derived(concat(outer, from.columns), depth) : table(outer, depth - 1);
            List<String> columns = concat(from.columns, right.columns);
            String on = pick(from.columns) + (chance(5) ? " + 1 = " : " = ") + pick(right.columns);
            if (!kind.equals("FULL") && chance(2)) {
                on += pick(" AND ", " AND ", " OR ") + predicate(concat(outer, columns), lateral ? 0 : depth - 1);
            }
            from = new From(
                    from.sql + " " + kind + " JOIN " + (lateral ? "LATERAL " : "") + right.sql + " ON " + on, columns);
        }
        return from;
    }

    private From table(List<String> outer, int depth) {
        if (depth > 0 && chance(5)) {
            return derived(outer, depth);
        }
        String alias = "t" + aliases++;
        return new From("s" + random.nextInt(chance(4) ? SMALL_ROWS.length : 3) + " " + alias, columnsOf(alias));
    }

    private From derived(List<String> outer, int depth) {
        String alias = "t" + aliases++;
        return new From("(" + query(outer, 2, depth - 1) + ") " + alias, List.of(alias + ".v0", alias + ".v1"));
    }

    private String aggregate(List<String> local) {
        return chance(3) ? "count(*)" : pick("count(", "count(DISTINCT ", "sum(", "min(", "max(") + pick(local) + ")";
    }

    private String window(List<String> local, List<String> scope) {
        return (chance(2) ? "rank()" : "sum(" + pick(scope) + ")") + " OVER (PARTITION BY " + pick(local) + " ORDER BY "
                + pick(scope) + ")";
    }

    private String value(List<String> scope, int depth) {
        String column = pick(scope);
        return switch (random.nextInt(depth > 0 ? 14 : 11)) {
            case 0 -> column + " + " + pick(scope);
            case 1 -> "coalesce(" + column + ", " + random.nextInt(3) + ")";
            case 2 -> "CASE WHEN " + column + " <> 0 THEN 7 % " + column + " END";
            case 11 -> "CASE WHEN " + predicate(scope, depth) + " THEN 1 WHEN " + predicate(scope, 0) + " THEN 0 END";
            case 12, 13 -> scalar(scope, depth - 1);
            default -> column;
        };
    }

    private String scalar(List<String> outer, int depth) {
        if (chance(3)) {
            return "(" + select(outer, 1, depth) + ordered(1) + "1)";
        }
        From from = from(outer, depth);
        return "(SELECT " + aggregate(from.columns) + pick("", "", " + 1") + " FROM " + from.sql
                + where(outer, from.columns, depth) + ")";
    }

    private String predicate(List<String> scope, int depth) {
        String comparison = pick(" = ", " = ", " <> ", " < ", " >= ");
        String not = chance(3) ? " NOT" : "";
        return switch (random.nextInt(depth > 0 ? 16 : 9)) {
            case 0 -> pick(scope) + " IS" + not + " NULL";
            case 1 -> not + " (" + predicate(scope, depth) + pick(" OR ", " AND ") + predicate(scope, 0) + ")";
            case 2 -> pick(scope) + not + " IN (1, 2, " + cell(4) + ")";
            case 3 -> pick(scope) + " IS" + not + " DISTINCT FROM " + pick(scope);
            case 4 ->
                "((%s AND %s) OR (%1$s AND %s))"
                        .formatted(predicate(scope, 0), predicate(scope, 0), predicate(scope, 0));
            case 5, 6 -> value(scope, depth) + comparison + random.nextInt(4);
            case 9, 10 -> not + " EXISTS (" + query(scope, 1, depth - 1) + ")";
            case 11, 12 -> value(scope, 0) + not + " IN (" + query(scope, 1, depth - 1) + ")";
            case 13 -> pick(scope) + comparison + pick("ANY", "ALL") + " (" + query(scope, 1, depth - 1) + ")";
            case 14 -> "(" + pick(scope) + ", " + pick(scope) + ")" + not + " IN (" + query(scope, 2, depth - 1) + ")";
            case 15 -> pick(scope) + comparison + scalar(scope, depth - 1);
            default -> value(scope, depth) + comparison + pick(scope);
        };
    }

    private static List<String> columnsOf(String alias) {
        return COLUMNS.stream().map(column -> alias + "." + column).toList();
    }

    private static List<String> concat(List<String> first, List<String> second) {
        List<String> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    private String pick(String... options) {
        return pick(List.of(options));
    }

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }
}
