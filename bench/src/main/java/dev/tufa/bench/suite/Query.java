package dev.tufa.bench.suite;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A query of a suite. Its outermost ORDER BY may name only result columns, so that the order can be checked. */
public record Query(String name, String sql) {
    private static final Pattern ORDER_BY =
            Pattern.compile("ORDER BY\\s+([^()]+?)(\\s+LIMIT \\d+)?$", CASE_INSENSITIVE);
    private static final Pattern LIMIT = Pattern.compile("LIMIT (\\d+)$", CASE_INSENSITIVE);

    /** The labels of the result columns that decide the order of rows; none if any order will do. */
    public List<String> orderLabels() {
        Matcher orderBy = ORDER_BY.matcher(sql);
        if (!orderBy.find()) {
            return List.of();
        }
        return Pattern.compile(",")
                .splitAsStream(orderBy.group(1))
                .map(item -> item.strip().split("\\s", 2)[0])
                .toList();
    }

    /** The most rows that the query may return. */
    public int limit() {
        Matcher limit = LIMIT.matcher(sql);
        return limit.find() ? Integer.parseInt(limit.group(1)) : Integer.MAX_VALUE;
    }

    /** The text with its limit, if it has one, raised by {@code extraRows}. */
    public String sqlPastLimit(int extraRows) {
        return LIMIT.matcher(sql).replaceFirst(limit -> "LIMIT " + (limit() + extraRows));
    }
}
