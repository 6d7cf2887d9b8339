package dev.tufa.exec.join;

import dev.tufa.exec.pipeline.FilteredSource;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.table.Split;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scan of a table that is sorted on a key, with each split's first and last key. */
record SortedSplits(FilteredSource scan, int keyColumn, List<ColumnRange> ranges) {
    /** Returns null if a split cannot be searched, or one key has so many rows that it fills several. */
    static @Nullable SortedSplits of(FilteredSource scan, int keyColumn) {
        List<ColumnRange> ranges = new ArrayList<>();
        for (Split split : scan.splits()) {
            ColumnRange range = split.searchableRange(keyColumn);
            if (range == null
                    || (!ranges.isEmpty() && ranges.get(ranges.size() - 1).low() == range.high())) {
                return null;
            }
            ranges.add(range);
        }
        return new SortedSplits(scan, keyColumn, ranges);
    }

    int size() {
        return ranges.size();
    }

    /** Returns the first split whose last key is at least this one, or else their number. */
    int firstReaching(long key) {
        int low = 0;
        for (int high = size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (ranges.get(middle).high() < key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
