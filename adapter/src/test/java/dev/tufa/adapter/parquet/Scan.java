package dev.tufa.adapter.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.adapter.file.InputFile;
import dev.tufa.exec.backend.HeapBackend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Environment;
import dev.tufa.exec.pipeline.Profile;
import dev.tufa.exec.pipeline.QueryScope;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ColumnFilter;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A file that is open as a table, with a budget of its own. Closing it checks for leaks. */
final class Scan implements AutoCloseable {
    private final MemoryPool memory = MemoryPool.withLimit(16 << 20);
    private final QueryScope scope;
    private final Context context;
    final ParquetTable table;

    Scan(Path path) {
        this(path, new ReadOptions(false, false), 2048);
    }

    Scan(Path path, ReadOptions options, int batchRows) {
        this.table = new ParquetTable(Footer.read(new InputFile(path.toString()), options, memory), memory);
        Tuning tuning = new Tuning(batchRows, 30 * batchRows, false, false, false, false);
        this.scope = new QueryScope(
                new Environment(new HeapBackend(), memory, Path.of("unused"), 2, tuning),
                Bindings.NONE,
                new Cancellation());
        this.context = scope.context("scan", Profile.OFF);
    }

    /** Returns the type of a file's first column, and its logical values. */
    static String describe(Path path) {
        try (Scan scan = new Scan(path)) {
            return scan.table.schema().type(0) + " " + scan.values(0);
        }
    }

    static void assertFails(Path path, SqlState state, String... fragments) {
        assertThatThrownBy(() -> describe(path))
                .isInstanceOfSatisfying(
                        TufaException.class,
                        e -> assertThat(e.state()).as(e.getMessage()).isEqualTo(state))
                .hasMessageContaining(path.toString())
                .hasMessageContainingAll(fragments);
    }

    List<Integer> allColumns() {
        return IntStream.range(0, table.schema().size()).boxed().toList();
    }

    List<Split> splits(List<Integer> columns, ColumnFilter... filters) {
        return table.splits(new ScanRequest(columns, List.of(filters), OptionalLong.empty(), context));
    }

    void forEachBatch(List<Integer> columns, Consumer<MaterializedBatch> action) {
        for (Split split : splits(columns)) {
            try (BatchReader reader = split.open(context.backend())) {
                for (MaterializedBatch batch = reader.next(); batch != null; batch = reader.next()) {
                    action.accept(batch);
                }
            }
            assertThat(memory.reservedBytes()).isZero();
        }
    }

    List<Object> values(int column) {
        List<Object> values = new ArrayList<>();
        forEachBatch(
                List.of(column),
                batch -> values.addAll(batch.read(0, new Vector()).values()));
        return values;
    }

    @Override
    public void close() {
        scope.close();
        assertThat(memory.reservedBytes()).isZero();
    }
}
