package dev.tufa.adapter.csv;

import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells from the first rows whether the spaces around unquoted text are layout, or part of the values. */
final class Padding {
    /** How many times as often a label must occur without padding for its padded form to be a slip. */
    private static final int SLIP_RATIO = 3;

    private Padding() {}

    /** Whether a header has padding, or a quote follows spaces: no program writes its values so. */
    static boolean isCertain(Head.@Nullable Row header, List<Head.Row> data) {
        return (header != null && header.cells().stream().anyMatch(Head.Cell::isPadded))
                || data.stream().flatMap(row -> row.cells().stream()).anyMatch(cell -> cell.quoted() && cell.leading());
    }

    static boolean followsEveryDelimiter(List<Head.Row> data, int width) {
        return width > 1
                && data.size() > 1
                && data.stream()
                        .allMatch(row -> row.cells().subList(1, width).stream().allMatch(Head.Cell::leading));
    }

    /** Whether most cells of a column of numbers or dates have padding. */
    static boolean surroundsValues(List<Head.Row> data, int width, IntPredicate isText) {
        return IntStream.range(0, width)
                .anyMatch(column -> 2 * padded(data, column).count() > data.size() && !isText.test(column));
    }

    /** Whether a column has padded cells, and each is a label that it has far more often without. */
    static boolean hasSlips(List<Head.Row> data, int column) {
        List<String> padded = padded(data, column).map(Head.Cell::text).toList();
        List<String> all = data.stream().map(row -> row.text(column)).toList();
        return !padded.isEmpty()
                && !padded.contains("")
                && padded.stream()
                        .allMatch(label -> Collections.frequency(all, label)
                                >= (1 + SLIP_RATIO) * Collections.frequency(padded, label));
    }

    private static Stream<Head.Cell> padded(List<Head.Row> data, int column) {
        return data.stream().map(row -> row.cells().get(column)).filter(Head.Cell::isPadded);
    }
}
