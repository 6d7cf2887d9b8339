package dev.tufa.adapter.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.adapter.file.InputFile;
import dev.tufa.exec.backend.HeapBackend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Environment;
import dev.tufa.exec.pipeline.Profile;
import dev.tufa.exec.pipeline.QueryScope;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads and writes IPC files as rows of logical values, and checks that no memory stays reserved. */
final class IpcFiles {
    /** Batches and splits of sizes that start ranges in the middle of a bitmap's byte. */
    static final Tuning TINY = new Tuning(3, 5, false, false, false, false);

    private IpcFiles() {}

    static IpcTable open(Path file, boolean truncateTimes) {
        return IpcTable.describe(new InputFile(file.toString()), truncateTimes, () -> {});
    }

    static List<List<Object>> read(Path file) {
        IpcTable table = open(file, false);
        return read(table, IntStream.range(0, table.schema().size()).boxed().toList(), TINY, false);
    }

    static List<List<Object>> read(IpcTable table, List<Integer> columns, Tuning tuning, boolean asPhysical) {
        List<List<Object>> rows = new ArrayList<>();
        scan(table, columns, tuning, batch -> {
            for (int row = 0; row < batch.rowCount(); row++) {
                List<Object> cells = new ArrayList<>();
                for (int column = 0; column < batch.columnCount(); column++) {
                    cells.add(
                            asPhysical
                                    ? batch.column(column).at(row)
                                    : batch.column(column).value(row));
                }
                rows.add(cells);
            }
        });
        return rows;
    }

    static void scan(IpcTable table, List<Integer> columns, Tuning tuning, Consumer<MaterializedBatch> consumer) {
        MemoryPool memory = MemoryPool.withLimit(64 << 20);
        Environment environment = new Environment(new HeapBackend(), memory, Path.of("unused"), 1, tuning);
        try (QueryScope scope = new QueryScope(environment, Bindings.NONE, new Cancellation())) {
            for (Split split : table.splits(ScanRequest.of(columns, scope.context("scan", Profile.OFF)))) {
                try (BatchReader reader = split.open(environment.backend())) {
                    for (MaterializedBatch batch = reader.next(); batch != null; batch = reader.next()) {
                        consumer.accept(batch);
                    }
                }
            }
        } finally {
            assertThat(memory.reservedBytes()).isZero();
        }
    }

    /** Writes each list of rows as one record batch. */
    static byte[] write(Schema schema, List<List<List<Object>>> batches, Codec codec, boolean isStream)
            throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        IpcWriter writer = new IpcWriter(schema, codec, isStream, out);
        writer.start();
        for (List<List<Object>> rows : batches) {
            try (MaterializedBatch batch = MaterializedBatch.fromRows(schema, rows, new HeapBackend())) {
                writer.encode(List.of(batch)).write();
            }
        }
        writer.finish();
        return out.toByteArray();
    }
}
