package dev.tufa.exec.sort;

import dev.tufa.exec.column.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The rows of some runs from one splitter up to the next. Ranges can be merged independently of each other.
 *
 * @param index that of the splitter at which the range ends; the first has no start, and the last no end
 * @param firstChunks for each run, a chunk before which it has no row of the range
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record KeyRange(RowOrder order, KeyRows splitters, int index, int[] firstChunks) {
    /** Each run's chunk at a splitter is read twice, so a range has at least this many chunks for each run. */
    private static final int CHUNKS_PER_RUN = 3;

    private record Fence(int run, Vector[] columns, int row) {}

    static KeyRange all(SortJob job, List<Run> runs) {
        return new KeyRange(job.runOrder(), new KeyRows(job), 0, new int[runs.size()]);
    }

    /** Cuts runs into ranges of at least about {@code minChunks}, and never between rows that tie in the order. */
    static List<KeyRange> cut(SortJob job, List<Run> runs, RowOrder order, int minChunks) {
        Comparator<Fence> byKeys = (left, right) -> order.compare(left.columns, left.row, right.columns, right.row);
        List<Fence> fences = fences(job, runs);
        fences.sort(byKeys);
        long wanted = Math.max(
                minChunks, CHUNKS_PER_RUN * runs.stream().mapToLong(Run::stride).sum());
        KeyRows splitters = new KeyRows(job);
        int[] reached = new int[runs.size()];
        List<KeyRange> ranges = new ArrayList<>(List.of(new KeyRange(order, splitters, 0, reached.clone())));
        long chunks = 0;
        for (int i = 0; i < fences.size(); i++) {
            Fence fence = fences.get(i);
            if (chunks >= wanted && byKeys.compare(fences.get(i - 1), fence) < 0) {
                splitters.add(fence.columns, fence.row);
                ranges.add(new KeyRange(order, splitters, ranges.size(), reached.clone()));
                chunks = 0;
            }
            int stride = runs.get(fence.run).stride();
            reached[fence.run] = fence.row * stride;
            chunks += stride;
        }
        return ranges;
    }

    private static List<Fence> fences(SortJob job, List<Run> runs) {
        List<Fence> fences = new ArrayList<>();
        for (int run = 0; run < runs.size(); run++) {
            KeyRows keys = KeyRows.read(job, runs.get(run).fences());
            for (int row = 0; row < keys.count(); row++) {
                fences.add(new Fence(run, keys.columns(), row));
            }
        }
        return fences;
    }

    /** Returns how many rows of a sorted page come before the range. */
    int start(Page page) {
        return index == 0 ? 0 : page.rowsBefore(order, splitters.columns(), index - 1, false);
    }

    /** Returns how many rows of a sorted page come before the range's end. */
    int end(Page page) {
        return index == splitters.count() ? page.rowCount() : page.rowsBefore(order, splitters.columns(), index, false);
    }
}
