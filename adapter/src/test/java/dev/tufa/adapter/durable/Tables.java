package dev.tufa.adapter.durable;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tufa.adapter.catalog.Catalog;
import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.IfExists;
import dev.tufa.adapter.catalog.Insertion;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.catalog.Transaction;
import dev.tufa.adapter.stored.Storage;
import dev.tufa.exec.backend.Backends;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.disk.TempSpace;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/** A durable catalog of tables that each hold numbers, beside a text made from each. Closing it checks for leaks. */
final class Tables implements AutoCloseable {
    /** With these, a few dozen rows fill segments and files, and a few commits bring on a checkpoint. */
    static final Limits SMALL = new Limits(200, 800, 1000, 8000, false);

    static final int SEGMENT_ROWS = 16;

    private static final Schema COLUMNS =
            new Schema(List.of(new Field("n", Type.BIGINT), new Field("label", Type.VARCHAR)));

    private final MemoryPool memory = MemoryPool.withLimit(1L << 28);
    private final Backend backend = Backends.named("heap", 1L << 28);
    final DurableCatalog durable;
    final Catalog catalog;

    Tables(Disk disk, Locks locks, boolean writing, Limits limits) {
        // Since no chunk stays in memory, every scan reads the files.
        this(disk, locks, writing, limits, true);
    }

    private Tables(Disk disk, Locks locks, boolean writing, Limits limits, boolean evicts) {
        Tuning tuning = new Tuning(SEGMENT_ROWS, SEGMENT_ROWS, false, false, false, false, evicts);
        Storage storage =
                new Storage(backend, memory, tuning, new TempSpace(Path.of(System.getProperty("java.io.tmpdir"))));
        durable = DurableCatalog.open(disk, locks, storage, writing, limits);
        catalog = durable.catalog();
    }

    static Tables writing(Disk disk) {
        return new Tables(disk, new SimulatedLocks(), true, SMALL);
    }

    static Tables reading(Disk disk) {
        return briefly(disk, false);
    }

    /** Opens for one scan, which reads the files anyway. Evicting the log's chunks would cost a real temporary file. */
    static Tables briefly(Disk disk, boolean writing) {
        return new Tables(disk, new SimulatedLocks(), writing, SMALL, false);
    }

    static List<Long> range(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }

    private static String labelOf(long number) {
        return Long.toHexString(Hashes.mix(number));
    }

    private static TableDefinition find(Snapshot snapshot, String table) {
        return (TableDefinition) requireNonNull(snapshot.find(QualifiedName.inPublic(table)));
    }

    static void create(Catalog target, String table, List<Long> numbers) {
        TableDefinition definition = new TableDefinition(QualifiedName.inPublic(table), COLUMNS);
        try (Insertion insertion = target.createTableAs(definition, IfExists.REPLACE)) {
            append(insertion, numbers);
            insertion.commit();
        }
    }

    static void insert(Catalog target, String table, List<Long> numbers) {
        change(target, table, number -> false, numbers);
    }

    /** Deletes some rows and appends others, in one statement. */
    static void change(Catalog target, String table, LongPredicate deleted, List<Long> added) {
        try (Snapshot snapshot = target.snapshot();
                Insertion insertion = target.modify(find(snapshot, table), snapshot, List.of())) {
            Vector ids = new Vector(Type.BIGINT);
            for (Object[] row : scan(snapshot, table, List.of(0, COLUMNS.size()))) {
                if (deleted.test((Long) row[0])) {
                    ids.appendPhysical(row[1]);
                }
            }
            insertion.delete(ids, new int[ids.count()]);
            append(insertion, added);
            insertion.commit();
        }
    }

    private static void append(Insertion insertion, List<Long> numbers) {
        Sink sink = insertion.newSink();
        sink.beginMorsel(0);
        for (List<Long> batch : Lists.partition(numbers, SEGMENT_ROWS)) {
            Vector[] columns = {new Vector(Type.BIGINT), new Vector(Type.VARCHAR)};
            for (long number : batch) {
                columns[0].appendPhysical(number);
                columns[1].appendPhysical(labelOf(number));
            }
            sink.accept(MaterializedBatch.borrowing(COLUMNS, columns, batch.size()));
        }
        sink.finish();
    }

    static void drop(Catalog target, String table) {
        target.change(draft -> draft.drop(Definition.Kind.TABLE, List.of(QualifiedName.inPublic(table)), false, false));
    }

    static void rename(Catalog target, String table, String newName) {
        try (Snapshot snapshot = target.snapshot()) {
            target.change(draft -> draft.tables().rename(find(snapshot, table), newName));
        }
    }

    Transaction begin() {
        try (Snapshot start = catalog.snapshot()) {
            return new Transaction(catalog, start);
        }
    }

    void checkpoint() {
        catalog.checkpoint(new Cancellation());
    }

    /** Returns each table's numbers. */
    Map<String, List<Long>> contents() {
        try (Snapshot snapshot = catalog.snapshot()) {
            return contents(snapshot);
        }
    }

    static Map<String, List<Long>> contents(Snapshot snapshot) {
        Map<String, List<Long>> tables = new TreeMap<>();
        for (Definition table : snapshot.definitions()) {
            List<Long> numbers = new ArrayList<>();
            for (Object[] row : scan(snapshot, table.name().name(), List.of(0, 1))) {
                numbers.add((Long) row[0]);
                checkState(row[1].equals(labelOf((Long) row[0])), "%s has the label %s", row[0], row[1]);
            }
            tables.put(table.name().name(), numbers);
        }
        return tables;
    }

    private static List<Object[]> scan(Snapshot snapshot, String table, List<Integer> twoColumns) {
        List<Object[]> rows = new ArrayList<>();
        for (Split split : snapshot.table(QualifiedName.inPublic(table)).splits(twoColumns)) {
            try (BatchReader reader = split.open(Backends.named("heap", 1L << 28))) {
                for (MaterializedBatch batch = reader.next(); batch != null; batch = reader.next()) {
                    for (int row = 0; row < batch.rowCount(); row++) {
                        int at = batch.selection().position(row);
                        rows.add(new Object[] {
                            batch.column(0).at(at), batch.column(1).at(at)
                        });
                    }
                    batch.close();
                }
            }
        }
        return rows;
    }

    @Override
    public void close() {
        catalog.close();
        assertThat(memory.reservedBytes()).isZero();
    }
}
