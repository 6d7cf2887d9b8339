package dev.tufa.sqllogictest;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of a script.
 *
 * @param name its path or resource name. Files of SQLite's corpus end in {@code .test}, and ours in {@code .slt}.
 * @param queryLines tells by its line whether a query is to run
 */
public record Script(String name, String text, IntPredicate queryLines) {
    private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
    private static final Pattern ERROR = Pattern.compile("\\w+ error\\s*(\\d[0-9A-Z]{4}\\b)?\\s*(.*)");

    /** A script that runs whole. */
    public Script(String name, String text) {
        this(name, text, line -> true);
    }

    /** The script with all its statements, but only the queries that start on the given lines. */
    public Script withQueriesAt(IntPredicate lines) {
        return new Script(name, text, lines);
    }

    /** Whether the script is from SQLite's corpus, whose results were written by coarser rules than ours. */
    boolean isCorpus() {
        return name.endsWith(".test");
    }

    /** The records that apply to the engine called {@code label}, up to the first {@code halt} that does. */
    List<Step> steps(String label) {
        List<String> lines = text.lines().toList();
        List<Step> steps = new ArrayList<>();
        boolean skip = false;
        int next = 0;
        while (next < lines.size()) {
            String header = lines.get(next++);
            if (header.isBlank() || header.startsWith("#")) {
                continue;
            }
            List<String> words = WORDS.splitToList(header);
            switch (words.get(0)) {
                case "skipif" -> skip |= words.get(1).equals(label);
                case "onlyif" -> skip |= !words.get(1).equals(label);
                // Each expected result shows by its form whether it was hashed, so the threshold is not needed.
                case "hash-threshold" -> skip = false;
                case "halt" -> {
                    next = skip ? next : lines.size();
                    skip = false;
                }
                default -> {
                    int line = next;
                    while (next < lines.size() && !lines.get(next).isBlank()) {
                        next++;
                    }
                    if (!skip && (!words.get(0).equals("query") || queryLines.test(line))) {
                        steps.add(step(line, header, lines.subList(line, next)));
                    }
                    skip = false;
                }
            }
        }
        return steps;
    }

    private Step step(int line, String header, List<String> body) {
        try {
            return parse(line, header, body);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new IllegalArgumentException("%s:%d: malformed record: %s".formatted(name, line, header), e);
        }
    }

    private static Step parse(int line, String header, List<String> body) {
        List<String> words = WORDS.splitToList(header);
        int rule = body.indexOf("----");
        String sql = String.join("\n", rule < 0 ? body : body.subList(0, rule));
        Matcher error = ERROR.matcher(header);
        if (error.matches()) {
            String sqlState = error.group(1) == null ? "" : error.group(1);
            return new Step.Fail(line, sql, sqlState, Pattern.compile(error.group(2), Pattern.DOTALL));
        }
        return switch (words.get(0)) {
            case "statement" -> new Step.Succeed(line, sql, count(words));
            case "query" -> query(line, words, sql, rule < 0 ? List.of() : body.subList(rule + 1, body.size()));
            case "connection" -> new Step.UseConnection(line, words.get(1));
            case "file" -> new Step.WriteFile(line, words.get(1), content(words, body));
            default -> throw new IllegalArgumentException("unknown kind of record");
        };
    }

    private static OptionalLong count(List<String> words) {
        return switch (words.get(1)) {
            case "ok" -> OptionalLong.empty();
            case "count" -> OptionalLong.of(Long.parseLong(words.get(2)));
            default -> throw new IllegalArgumentException("expected ok, count or error");
        };
    }

    private static Step query(int line, List<String> words, String sql, List<String> expected) {
        if (!words.get(1).matches("[IRT]+")) {
            throw new IllegalArgumentException("column types are I, R and T");
        }
        Step.Mode mode = words.size() > 2 ? Step.Mode.valueOf(words.get(2).toUpperCase(Locale.ROOT)) : Step.Mode.NOSORT;
        return new Step.Query(line, sql, words.get(1), mode, words.size() > 3 ? words.get(3) : "", expected);
    }

    /** An escaped file has only the line breaks that it spells out, as in a Java string. */
    private static String content(List<String> words, List<String> body) {
        return words.contains("escaped")
                ? String.join("", body).translateEscapes()
                : body.stream().map(line -> line + "\n").collect(joining());
    }
}
