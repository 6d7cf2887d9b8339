package dev.tufa.bench;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A Markdown table with a line for each item, then their geometric mean and the worst. NaN stands for no figure. */
public final class Markdown<T> {
    private final List<T> items;
    private final Function<T, String> name;
    private final List<List<String>> columns = new ArrayList<>();

    public Markdown(String heading, List<T> items, Function<T, String> name) {
        this.items = items;
        this.name = name;
        add(heading, name, "geometric mean", "worst");
    }

    public void addNumbers(String heading, String pattern, ToDoubleFunction<T> number) {
        add(heading, item -> format(pattern, number.applyAsDouble(item)), format(pattern, mean(number)), "");
    }

    /** Adds figures that may be zero, and so have no mean. */
    public void addCounts(String heading, Function<T, String> count) {
        add(heading, count, "", "");
    }

    /** Adds figures of which the lowest is the worst. */
    public void addRatios(String heading, ToDoubleFunction<T> ratio) {
        Function<T, String> cell = item -> format("%.2f", ratio.applyAsDouble(item));
        double mean = mean(ratio);
        String worst = "-";
        if (!Double.isNaN(mean)) {
            T lowest = Collections.min(items, comparingDouble(ratio));
            worst = name.apply(lowest) + " " + cell.apply(lowest);
        }
        add(heading, cell, format("%.2f", mean), worst);
    }

    private double mean(ToDoubleFunction<T> number) {
        return Math.exp(
                items.stream().mapToDouble(number).map(Math::log).average().orElse(Double.NaN));
    }

    private void add(String heading, Function<T, String> cell, String mean, String worst) {
        List<String> cells = new ArrayList<>(List.of(heading));
        items.stream().map(cell).forEach(cells::add);
        cells.addAll(List.of(mean, worst));
        columns.add(cells);
    }

    @Override
    public String toString() {
        return of(columns);
    }

    static String format(String pattern, double value) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, pattern, value);
    }

    /** Lays out any columns of equal length, each beginning with its heading. */
    static String of(List<List<String>> columns) {
        List<List<String>> padded = columns.stream().map(Markdown::padded).toList();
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
