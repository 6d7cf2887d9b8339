package dev.tufa.bench.answer;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a right answer to one query looks like. Rows that tie on the ordering columns may come in any order, and where a
 * limit cuts through such rows, any of them may be kept.
 */
public final class Expectation {
    private final Answer reference;
    private final List<Integer> allColumns;
    private final List<Integer> orderColumns;
    private final int rowCount;

    /**
     * Takes the right answer from another engine.
     *
     * @param reference the rows in order, going on past the limit so that they include those which tie with the last
     * @param orderColumns the columns that the query orders by
     */
    public Expectation(Answer reference, List<Integer> orderColumns, int limit) {
        this.reference = reference;
        // Exact columns go first, so that rounding in the others cannot sort two right answers differently.
        this.allColumns = IntStream.range(0, reference.labels().size())
                .boxed()
                .sorted(Comparator.comparing(
                        column -> reference.rows().stream().anyMatch(row -> Cells.isFloating(row.get(column)))))
                .toList();
        this.orderColumns = orderColumns;
        this.rowCount = Math.min(limit, reference.rows().size());
    }

    /** Says how {@code actual} is wrong, if it is. */
    public Optional<String> faultIn(Answer actual) {
        if (actual.labels().size() != allColumns.size() || actual.rows().size() != rowCount) {
            return Optional.of("expected %d rows of %d columns but got %d of %d"
                    .formatted(
                            rowCount,
                            allColumns.size(),
                            actual.rows().size(),
                            actual.labels().size()));
        }
        int start = 0;
        while (start < rowCount) {
            int end = endOfTies(start);
            Optional<String> fault = strayRow(
                    reference.rows().subList(start, end), actual.rows().subList(start, Math.min(end, rowCount)));
            if (fault.isPresent()) {
                return Optional.of("rows %d to %d: %s".formatted(start + 1, end, fault.get()));
            }
            start = end;
        }
        return Optional.empty();
    }

    private int endOfTies(int start) {
        List<List<@Nullable Object>> rows = reference.rows();
        int end = start + 1;
        while (end < rows.size() && agree(rows.get(start), rows.get(end), orderColumns)) {
            end++;
        }
        return end;
    }

    /** Pairs each actual row with an expected row of its own, by walking both in one order. */
    private Optional<String> strayRow(List<List<@Nullable Object>> expected, List<List<@Nullable Object>> actual) {
        Iterator<List<@Nullable Object>> candidates = sorted(expected).iterator();
        for (List<@Nullable Object> row : sorted(actual)) {
            List<@Nullable Object> next = null;
            boolean paired = false;
            while (!paired && candidates.hasNext()) {
                List<@Nullable Object> candidate = candidates.next();
                next = next == null ? candidate : next;
                paired = agree(candidate, row, allColumns);
            }
            if (!paired) {
                return Optional.of("got " + row + (next == null ? ", which is not expected" : " in place of " + next));
            }
        }
        return Optional.empty();
    }

    private List<List<@Nullable Object>> sorted(List<List<@Nullable Object>> rows) {
        return rows.stream().sorted(this::compare).toList();
    }

    private int compare(List<@Nullable Object> left, List<@Nullable Object> right) {
        for (int column : allColumns) {
            int order = Cells.compare(left.get(column), right.get(column));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    private static boolean agree(
            List<@Nullable Object> expected, List<@Nullable Object> actual, List<Integer> columns) {
        return columns.stream().allMatch(column -> Cells.agree(expected.get(column), actual.get(column)));
    }
}
