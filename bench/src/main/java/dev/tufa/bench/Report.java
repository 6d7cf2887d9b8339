package dev.tufa.bench;

import static dev.tufa.bench.Markdown.format;

import dev.tufa.bench.suite.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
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
        return text + renderLoading();
    }

    /** Renders a race that had no warm-up and ran each query once. */
    String renderCold() {
        return "\nCold: the only run, with no warm-up, in ms.\n\n" + times(tufaLanes, Lane::firstMillis)
                + renderLoading();
    }

    private String renderLoading() {
        return "\n" + loading() + "\n"
                + (duckDbLanes.isEmpty()
                        ? "Answers were not checked."
                        : "A ratio is DuckDB's better time over Tufa's. Only answers that agree with DuckDB's have a time.");
    }

    /** Renders the times that the lanes took for all the queries on several connections. */
    String renderAtOnce(int connections, Map<Lane, Double> millis) {
        double duckDb = duckDbLanes.stream().mapToDouble(millis::get).min().orElse(Double.NaN);
        List<List<String>> columns = new ArrayList<>();
        columns.add(List.of(connections + " connections at once", "time, ms", "ratio"));
        millis.forEach((lane, time) -> {
            double right = lane.faults().isEmpty() ? time : Double.NaN;
            columns.add(List.of(lane.engine().name(), format("%.0f", right), format("%.2f", duckDb / right)));
        });
        return Markdown.of(columns);
    }

    private String times(List<Lane> shownTufaLanes, ToDoubleBiFunction<Lane, Query> millis) {
        Markdown<Query> table = new Markdown<>("query", queries, Query::name);
        for (Lane lane : duckDbLanes) {
            table.addNumbers(lane.engine().name(), "%.1f", query -> millis.applyAsDouble(lane, query));
        }
        for (Lane lane : shownTufaLanes) {
            table.addNumbers(lane.engine().name(), "%.1f", query -> millis.applyAsDouble(lane, query));
            if (!duckDbLanes.isEmpty()) {
                table.addRatios("ratio", query -> bestOfDuckDb(query, millis) / millis.applyAsDouble(lane, query));
            }
        }
        return table.toString();
    }

    private double bestOfDuckDb(Query query, ToDoubleBiFunction<Lane, Query> millis) {
        return duckDbLanes.stream()
                .mapToDouble(lane -> millis.applyAsDouble(lane, query))
                .min()
                .orElseThrow();
    }

    private String loading() {
        List<List<String>> columns = new ArrayList<>();
        columns.add(List.of("loading", "time, s", "memory, MB", "disk, MB", "peak, MB"));
        Stream.concat(duckDbLanes.stream(), tufaLanes.stream())
                .map(lane -> List.of(
                        lane.engine().name(),
                        format("%.1f", lane.loadSeconds()),
                        format("%.0f", lane.tableBytes() / 1e6),
                        format("%.0f", lane.diskBytes() / 1e6),
                        format("%.0f", lane.peakBytes() / 1e6)))
                .forEach(columns::add);
        return Markdown.of(columns);
    }
}
