package dev.tufa.exec.query;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.expression.RowFilter;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Opens scans, leaving out the splits that their filters rule out. */
final class Scans {
    private Scans() {}

    static Flow open(Table table, List<Integer> columns, List<RowFilter> filters) {
        List<Split> splits = new ArrayList<>();
        for (Split split : table.splits(columns)) {
            if (mayPass(split, filters)) {
                splits.add(filters.isEmpty() ? split : new SkippableSplit(split, filters));
            }
        }
        BitSet sorted = new BitSet();
        for (int i = 0; i < columns.size(); i++) {
            sorted.set(i, table.isSorted(columns.get(i)));
        }
        return Flow.of(splits).clusteredOn(sorted);
    }

    private static boolean mayPass(Split split, List<RowFilter> filters) {
        for (RowFilter filter : filters) {
            ColumnRange range = filter.range();
            if (range != null && !split.mayContain(range)) {
                return false;
            }
        }
        return true;
    }

    /** Asks again when its turn comes, since a top-N's bound may have tightened by then. */
    private record SkippableSplit(Split split, List<RowFilter> filters) implements Split {
        @Override
        public BatchReader open(Backend backend) {
            return mayPass(split, filters) ? split.open(backend) : () -> null;
        }

        @Override
        public long estimatedRows() {
            return split.estimatedRows();
        }
    }
}
