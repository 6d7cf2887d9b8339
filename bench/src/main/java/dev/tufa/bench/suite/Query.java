package dev.tufa.bench.suite;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tufa.bench.answer.Answer;
import dev.tufa.bench.answer.Expectation;
import dev.tufa.bench.answer.Reading;
import dev.tufa.bench.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A query of a suite, or a statement that loads or exports rows.
 *
 * @param effect null for a query
 */
public record Query(String name, String sql, @Nullable Effect effect, Reading reading) {
    /** Matches items with parentheses up to two deep, so that it cannot start inside a window or a subquery. */
    private static final Pattern ORDER_BY =
            Pattern.compile("ORDER BY\\s++((?:[^()]++|\\((?:[^()]++|\\([^()]*+\\))*+\\))++)$", CASE_INSENSITIVE);

    private static final Pattern ITEM = Pattern.compile("(?:[^(),]++|\\((?:[^()]++|\\([^()]*+\\))*+\\))++");
    private static final Pattern LIMIT = Pattern.compile("LIMIT\\s+(\\d+)$", CASE_INSENSITIVE);

    /** How far the reference answer is read past a LIMIT, to find rows that tie with the last one. */
    private static final int ROWS_PAST_LIMIT = 1000;

    /**
     * How a statement's work is checked. None of this is timed.
     *
     * @param before statements to run first
     * @param check a query that stands for the statement's answer
     * @param output the file or folder that the statement writes, if any; then it is DuckDB that runs the check
     */
    public record Effect(
            List<String> before, String check, @Nullable Path output) {
        /** Deletes what a run has written. */
        public void deleteOutput() throws IOException {
            if (output != null && Files.exists(output)) {
                MoreFiles.deleteRecursively(output, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
    }

    public Query(String name, String sql) {
        this(name, sql, null);
    }

    public Query(String name, String sql, @Nullable Effect effect) {
        this(name, sql, effect, Reading.ROWS);
    }

    /** Takes the right answer from an engine. */
    public Expectation expecting(Engine referee) throws SQLException {
        return expecting(referee.run(sqlPastLimit(ROWS_PAST_LIMIT), reading).answer());
    }

    public Expectation expecting(Answer reference) {
        return new Expectation(reference, orderColumns(reference.labels()), limit());
    }

    /**
     * The result columns in which rows must be equal to tie, and so to come in any order; none if any order will do.
     * An item of the ORDER BY stands for the columns that it names, or to be safe for all if it names none or calls
     * a function.
     */
    public List<Integer> orderColumns(List<String> labels) {
        Matcher orderBy = ORDER_BY.matcher(sql);
        if (reading != Reading.ROWS || !orderBy.find()) {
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
