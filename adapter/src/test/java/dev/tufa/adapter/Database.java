package dev.tufa.adapter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import dev.tufa.adapter.catalog.Catalog;
import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.IfExists;
import dev.tufa.adapter.catalog.Insertion;
import dev.tufa.adapter.catalog.Journal;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.Guesses;
import dev.tufa.adapter.file.OptionValue;
import dev.tufa.adapter.file.Rejects;
import dev.tufa.adapter.fileset.FileFinder;
import dev.tufa.adapter.fileset.FileRequest;
import dev.tufa.adapter.fileset.FileSet;
import dev.tufa.adapter.fileset.Format;
import dev.tufa.adapter.stored.Key;
import dev.tufa.adapter.stored.Storage;
import dev.tufa.exec.backend.Backends;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.disk.TempSpace;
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
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A catalog with its own budget, written and read as rows of physical cells. Closing it checks for leaks. */
final class Database implements AutoCloseable {
    static final QualifiedName THINGS = QualifiedName.inPublic("Things");

    final Backend backend;
    final MemoryPool memory;
    final Tuning tuning;
    final Storage storage;
    final Catalog catalog;

    Database(String backendName, int segmentRows) {
        this(backendName, segmentRows, 1L << 30);
    }

    Database(String backendName, int segmentRows, long limitBytes) {
        this(backendName, segmentRows, MemoryPool.withLimit(limitBytes), Path.of(System.getProperty("java.io.tmpdir")));
    }

    Database(String backendName, int segmentRows, MemoryPool budget, Path tempDirectory) {
        backend = Backends.named(backendName, budget.limitBytes());
        memory = budget;
        tuning = new Tuning(Math.min(segmentRows, 2048), segmentRows, false, false, false, false);
        storage = new Storage(backend, memory, tuning, new TempSpace(tempDirectory));
        catalog = new Catalog(storage, Journal.NONE);
    }

    /** Returns a schema whose columns are called c0, c1 and so on. */
    static Schema schema(Type... types) {
        return new Schema(IntStream.range(0, types.length)
                .mapToObj(column -> new Field("c" + column, types[column]))
                .toList());
    }

    static List<Object> row(Object... cells) {
        return Arrays.asList(cells);
    }

    static List<List<Object>> rows(int from, int to, IntFunction<List<Object>> row) {
        return IntStream.range(from, to).mapToObj(row).toList();
    }

    static void assertFails(SqlState state, Runnable statement, String... fragments) {
        assertThatThrownBy(statement::run)
                .isInstanceOfSatisfying(
                        TufaException.class, e -> assertThat(e.state()).isEqualTo(state))
                .hasMessageContainingAll(fragments);
    }

    TableDefinition create(List<Integer> key, Type... types) {
        TableDefinition table = new TableDefinition(THINGS, schema(types));
        table = key.isEmpty() ? table : table.with(new Key("things_pkey", Key.Origin.PRIMARY_KEY, key));
        create(table, IfExists.FAIL);
        return table;
    }

    void create(Definition definition, IfExists ifExists) {
        catalog.change(draft -> draft.create(definition, ifExists));
    }

    Insertion insertInto(TableDefinition table) {
        try (Snapshot snapshot = catalog.snapshot()) {
            return catalog.insertInto(
                    table, snapshot, Collections.nCopies(table.keys().size(), Key.Rule.ENFORCE));
        }
    }

    static TableRef refOf(TableDefinition table) {
        return new TableRef.Stored(table.name().schema(), table.name().name(), table.schema());
    }

    long insert(TableDefinition table, List<List<Object>> rows) {
        return insertMorsels(table, List.of(rows), 1);
    }

    /** Deals the morsels to several sinks, unevenly, and runs those in parallel. */
    long insertMorsels(TableDefinition table, List<List<List<Object>>> morsels, int workers) {
        try (Insertion insertion = insertInto(table)) {
            IntStream.range(0, workers).parallel().forEach(worker -> {
                Sink sink = insertion.newSink();
                for (int morsel = 0; morsel < morsels.size(); morsel++) {
                    if (Math.floorMod(Hashes.mix(morsel), workers) == worker) {
                        sink.beginMorsel(morsel);
                        sink.accept(batch(table.schema(), morsels.get(morsel)));
                    }
                }
                sink.finish();
            });
            return insertion.commit();
        }
    }

    static MaterializedBatch batch(Schema schema, List<List<Object>> rows) {
        Vector[] columns = Vector.array(schema.size());
        for (int column = 0; column < columns.length; column++) {
            columns[column].clear(schema.type(column).withNullable(true));
            for (List<Object> row : rows) {
                columns[column].appendPhysical(row.get(column));
            }
        }
        return MaterializedBatch.borrowing(Schema.unnamed(schema.types()), columns, rows.size());
    }

    List<List<Object>> scan(TableDefinition table) {
        try (Snapshot snapshot = catalog.snapshot()) {
            return scan(snapshot, refOf(table));
        }
    }

    FileContext fileContext() {
        return new FileContext(
                environment(),
                new Cancellation(),
                ZoneOffset.UTC,
                name -> Type.of(Kind.valueOf(name)),
                new Guesses(new Guesses.Settled()),
                new Rejects());
    }

    /** Finds a file for a query, or with a {@code target} for COPY. */
    FileSet find(String path, Map<String, String> options, @Nullable Schema target) {
        FileRequest request =
                new FileRequest(List.of(path), Format.ofPath(path), Maps.transformValues(options, OptionValue::of));
        return new FileFinder().find(request, target, fileContext());
    }

    List<List<Object>> scan(FileSet files) {
        return scan(files.open(fileContext()));
    }

    List<List<Object>> scan(Snapshot snapshot, TableRef table) {
        return scan(snapshot.resolve(table));
    }

    List<List<Object>> scan(Table table) {
        List<Integer> columns =
                IntStream.range(0, table.schema().size()).boxed().toList();
        Map<Integer, List<List<Object>>> rows = new ConcurrentSkipListMap<>();
        // Unlike a parallel stream, these workers have all stopped when one's failure is thrown.
        try (QueryScope scope = new QueryScope(environment(), Bindings.NONE, new Cancellation())) {
            Context context = scope.context("scan", Profile.OFF);
            List<Split> splits = table.splits(ScanRequest.of(columns, context));
            context.parallel(splits.size(), at -> rows.put(at, read(splits.get(at))));
        }
        return rows.values().stream().flatMap(List::stream).toList();
    }

    private List<List<Object>> read(Split split) {
        List<List<Object>> rows = new ArrayList<>();
        try (BatchReader reader = split.open(backend)) {
            for (MaterializedBatch batch = reader.next(); batch != null; batch = reader.next()) {
                for (int index = 0; index < batch.rowCount(); index++) {
                    int position = batch.selection().position(index);
                    List<Object> row = new ArrayList<>();
                    for (int column = 0; column < batch.columnCount(); column++) {
                        row.add(batch.column(column).at(position));
                    }
                    rows.add(row);
                }
                batch.close();
            }
        }
        return rows;
    }

    Environment environment() {
        return new Environment(backend, memory, Path.of("unused"), 3, tuning);
    }

    @Override
    public void close() {
        catalog.close();
        assertThat(memory.reservedBytes()).isZero();
        assertThat(backend.allocatedBytes()).isZero();
    }
}
