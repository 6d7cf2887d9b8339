package dev.tufa.bench.suite;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A query of a suite. */
public record Query(String name, String sql) {
    /** Matches items with parentheses up to two deep, so that it cannot start inside a window or a subquery. */
    private static final Pattern ORDER_BY =
            Pattern.compile("ORDER BY\\s++((?:[^()]++|\\((?:[^()]++|\\([^()]*+\\))*+\\))++)$", CASE_INSENSITIVE);

    private static final Pattern ITEM = Pattern.compile("(?:[^(),]++|\\((?:[^()]++|\\([^()]*+\\))*+\\))++");
    private static final Pattern LIMIT = Pattern.compile("LIMIT\\s+(\\d+)$", CASE_INSENSITIVE);

    /**
     * The result columns in which rows must be equal to tie, and so to come in any order; none if any order will do.
     * An item of the ORDER BY stands for the columns that it names, or to be safe for all if it names none or calls
     * a function.
     */
    public List<Integer> orderColumns(List<String> labels) {
        Matcher orderBy = ORDER_BY.matcher(sql);
        if (!orderBy.find()) {
            return List.of();
        }
        return ITEM.matcher(LIMIT.matcher(orderBy.group(1)).replaceFirst(""))
                .results()
                .flatMap(item -> columnsOf(item.group().strip(), labels).stream())
                .distinct()
                .toList();
    }

    private static List<Integer> columnsOf(String item, List<String> labels) {
        List<String> words = List.of(item.toLowerCase(Locale.ROOT).split("\\W+"));
        if (words.get(0).matches("\\d+")) {
            return List.of(Integer.parseInt(words.get(0)) - 1);
        }
        List<Integer> all = IntStream.range(0, labels.size()).boxed().toList();
        List<Integer> named = all.stream()
                .filter(column -> words.contains(labels.get(column).toLowerCase(Locale.ROOT)))
                .toList();
        return named.isEmpty() || item.contains("(") ? all : named;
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
