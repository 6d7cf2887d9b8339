package dev.tufa.jdbc.internal.extension;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import dev.tufa.jdbc.internal.mapping.UserCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An application's own table, whose exceptions are reported as its own and not as faults of the engine. */
public record GuardedTable(String label, Table table, Schema schema) implements Table {
    public static GuardedTable of(String name, Table table) {
        String label = "table \"" + name + "\"";
        return new GuardedTable(label, table, UserCode.call(label, () -> requireNonNull(table.schema(), "no schema")));
    }

    @Override
    public Statistics statistics() {
        return UserCode.call(label, () -> requireNonNull(table.statistics(), "no statistics"));
    }

    @Override
    public boolean isOneShot() {
        return UserCode.call(label, table::isOneShot);
    }

    @Override
    public boolean isSorted(int column) {
        return schema.type(column).kind().isExactWord() && UserCode.call(label, () -> table.isSorted(column));
    }

    @Override
    public List<Split> splits(ScanRequest request) {
        return UserCode.call(
                label,
                () -> List.copyOf(table.splits(request)).stream()
                        .<Split>map(split -> new GuardedSplit(label, split))
                        .toList());
    }

    private record GuardedSplit(String label, Split split) implements Split {
        @Override
        public BatchReader open(Backend backend) {
            BatchReader reader = UserCode.call(label, () -> requireNonNull(split.open(backend), "no reader"));
            return new BatchReader() {
                @Override
                public @Nullable MaterializedBatch next() {
                    return UserCode.<@Nullable MaterializedBatch>call(label, reader::next);
                }

                @Override
                public void close() {
                    UserCode.run(label, reader::close);
                }
            };
        }

        @Override
        public boolean mayContain(ColumnRange range) {
            return UserCode.call(label, () -> split.mayContain(range));
        }

        @Override
        public boolean isCheapToRepeat() {
            return UserCode.call(label, split::isCheapToRepeat);
        }

        @Override
        public long estimatedRows() {
            return Math.max(0, Math.min(Integer.MAX_VALUE, UserCode.call(label, split::estimatedRows)));
        }
    }
}
