package dev.tufa.bench;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import dev.tufa.bench.suite.Query;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The outcome of a race as Markdown tables. A query without a time leaves its column without a mean. */
record Report(List<Lane> tufaLanes, List<Lane> duckDbLanes, List<Query> queries) {
    /**
     * Renders every table.
     *
     * @param unseen whether first runs were made in a JVM warmed by a different suite. Even then only the first backend's
     *     count, because the others ran after it.
     */
    String render(boolean unseen) {
        String text = "\nRepeated: the median of the runs after the first, in ms.\n\n"
                + times(tufaLanes, Lane::repeatedMillis);
        if (unseen) {
            text += "\nUnseen: the first run, planning included, in ms.\n\n"
                    + times(tufaLanes.subList(0, 1), Lane::firstMillis);
        }
        return text + "\n" + loading() + "\n"
                + (duckDbLanes.isEmpty()
                        ? "Answers were not checked."
                        : "A ratio is DuckDB's better time over Tufa's. Only answers that agree with DuckDB's have a time.");
    }

    private String times(List<Lane> shownTufaLanes, ToDoubleBiFunction<Lane, Query> millis) {
        List<List<String>> columns = new ArrayList<>();
        columns.add(column("query", Query::name, "geometric mean", "worst"));
        for (Lane lane : duckDbLanes) {
            columns.add(timeColumn(lane, query -> millis.applyAsDouble(lane, query)));
        }
        for (Lane lane : shownTufaLanes) {
            columns.add(timeColumn(lane, query -> millis.applyAsDouble(lane, query)));
            if (!duckDbLanes.isEmpty()) {
                columns.add(ratioColumn(query -> bestOfDuckDb(query, millis) / millis.applyAsDouble(lane, query)));
            }
        }
        return table(columns);
    }

    private double bestOfDuckDb(Query query, ToDoubleBiFunction<Lane, Query> millis) {
        return duckDbLanes.stream()
                .mapToDouble(lane -> millis.applyAsDouble(lane, query))
                .min()
                .orElseThrow();
    }

    private List<String> timeColumn(Lane lane, ToDoubleFunction<Query> millis) {
        return column(
                lane.engine().name(),
                query -> format("%.1f", millis.applyAsDouble(query)),
                format("%.1f", geometricMean(millis)),
                "");
    }

    private List<String> ratioColumn(ToDoubleFunction<Query> ratio) {
        Query worst = Collections.min(queries, comparingDouble(ratio));
        double mean = geometricMean(ratio);
        return column(
                "ratio",
                query -> format("%.2f", ratio.applyAsDouble(query)),
                format("%.2f", mean),
                Double.isNaN(mean) ? "-" : worst.name() + " " + format("%.2f", ratio.applyAsDouble(worst)));
    }

    private double geometricMean(ToDoubleFunction<Query> value) {
        return Math.exp(
                queries.stream().mapToDouble(value).map(Math::log).average().orElseThrow());
    }

    private List<String> column(String heading, Function<Query, String> cell, String mean, String worst) {
        List<String> cells = new ArrayList<>(List.of(heading));
        queries.stream().map(cell).forEach(cells::add);
        cells.addAll(List.of(mean, worst));
        return cells;
    }

    private String loading() {
        List<List<String>> columns = new ArrayList<>();
        columns.add(List.of("loading", "time, s", "memory, MB", "disk, MB"));
        Stream.concat(duckDbLanes.stream(), tufaLanes.stream())
                .map(lane -> List.of(
                        lane.engine().name(),
                        format("%.1f", lane.loadSeconds()),
                        format("%.0f", lane.tableBytes() / 1e6),
                        format("%.0f", lane.diskBytes() / 1e6)))
                .forEach(columns::add);
        return table(columns);
    }

    private static String format(String pattern, double value) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, pattern, value);
    }

    private static String table(List<List<String>> columns) {
        List<List<String>> padded = columns.stream().map(Report::padded).toList();
        return IntStream.range(0, padded.get(0).size())
                .mapToObj(line -> padded.stream().map(cells -> cells.get(line)).collect(joining(" | ", "| ", " |\n")))
                .collect(joining());
    }

    /** The cells aligned to the right, with Markdown's rule under the heading. */
    private static List<String> padded(List<String> cells) {
        int width = cells.stream().mapToInt(String::length).max().orElseThrow();
        List<String> lines = new ArrayList<>();
        cells.forEach(cell -> lines.add(" ".repeat(width - cell.length()) + cell));
        lines.add(1, "-".repeat(width - 1) + ":");
        return lines;
    }
}
