package dev.tufa.adapter;

import static dev.tufa.adapter.Database.assertFails;
import static dev.tufa.adapter.Database.row;
import static dev.tufa.adapter.Database.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tufa.adapter.catalog.Catalog;
import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.IfExists;
import dev.tufa.adapter.catalog.IndexDefinition;
import dev.tufa.adapter.catalog.Insertion;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.catalog.ViewDefinition;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CatalogTest {
    private final Database db = new Database("arrow", 64);
    private final Catalog catalog = db.catalog;

    @AfterEach
    void checkForLeaks() {
        db.close();
    }

    private static List<List<Object>> numbers(int from, int to) {
        return rows(from, to, i -> row((long) i));
    }

    private static ViewDefinition view(String name, String source) {
        QualifiedName target = QualifiedName.inPublic(source);
        ViewDefinition.Reference reference =
                new ViewDefinition.Reference(target, target, Database.schema(Type.BIGINT), Set.of());
        return new ViewDefinition(
                QualifiedName.inPublic(name),
                "SELECT c0 FROM " + source,
                List.of("c0"),
                List.of("public"),
                List.of(reference),
                List.of(),
                Map.of());
    }

    private void drop(Definition.Kind kind, List<String> names, boolean ifExists, boolean cascade) {
        catalog.change(draft -> draft.drop(kind, Lists.transform(names, QualifiedName::inPublic), ifExists, cascade));
    }

    private List<String> names() {
        try (Snapshot snapshot = catalog.snapshot()) {
            return Lists.transform(snapshot.definitions(), found -> found.name().name());
        }
    }

    @Test
    void namesKeepTheirCaseAndMatchInAny() {
        TableDefinition table = db.create(List.of(), Type.BIGINT);
        try (Snapshot snapshot = catalog.snapshot()) {
            assertThat(snapshot.find(QualifiedName.inPublic("THINGS"))).isSameAs(table);
        }
        assertFails(SqlState.DUPLICATE_TABLE, () -> db.create(view("things", "Things"), IfExists.FAIL), "Things");
        db.create(view("things", "Things"), IfExists.SKIP);
        assertThat(names()).containsExactly("Things");
    }

    @Test
    void aDefinitionOutlastsInsertsButNotItsReplacement() {
        TableDefinition table = db.create(List.of(), Type.BIGINT);
        db.insert(table, numbers(0, 10));
        try (Snapshot snapshot = catalog.snapshot()) {
            assertThat(snapshot.find(table.name())).isSameAs(table);
        }
        db.create(new TableDefinition(table.name(), table.schema()), IfExists.REPLACE);
        try (Snapshot snapshot = catalog.snapshot()) {
            assertThat(snapshot.find(table.name())).isNotSameAs(table);
        }
    }

    @Test
    void onlyItsConnectionSeesOrDropsATemporarySchema() {
        TableDefinition table = new TableDefinition(new QualifiedName("pg_temp_1", "t"), Database.schema(Type.BIGINT));
        db.create(table, IfExists.FAIL);
        catalog.change(draft -> draft.dropSchema("pg_temp_1", true, true));
        try (Snapshot own = catalog.snapshot("pg_temp_1");
                Snapshot other = catalog.snapshot("pg_temp_2")) {
            assertThat(own.find(table.name())).isSameAs(table);
            assertThat(other.find(table.name())).isNull();
        }
    }

    @Test
    void viewsBlockADropUnlessItCascades() {
        db.create(List.of(), Type.BIGINT);
        db.create(view("a", "things"), IfExists.FAIL);
        db.create(view("b", "A"), IfExists.FAIL);
        db.create(new IndexDefinition(QualifiedName.inPublic("i"), Database.THINGS, List.of(0), false), IfExists.FAIL);
        assertFails(
                SqlState.DEPENDENT_OBJECTS_EXIST,
                () -> drop(Definition.Kind.TABLE, List.of("things"), false, false),
                "view \"a\"");
        assertFails(SqlState.INVALID_TABLE_DEFINITION, () -> db.create(view("a", "b"), IfExists.REPLACE), "itself");
        assertFails(
                SqlState.UNDEFINED_TABLE,
                () -> drop(Definition.Kind.VIEW, List.of("b", "missing"), false, false),
                "missing");
        assertFails(SqlState.WRONG_OBJECT_TYPE, () -> drop(Definition.Kind.TABLE, List.of("b"), true, false), "view");
        assertThat(names()).containsExactly("a", "b", "i", "Things");

        drop(Definition.Kind.TABLE, List.of("things"), false, true);
        assertThat(names()).isEmpty();
    }

    @Test
    void aSnapshotKeepsItsRowsAndTheirMemoryUntilItCloses() {
        TableDefinition table = db.create(List.of(), Type.BIGINT);
        db.insert(table, numbers(0, 197));
        try (Snapshot snapshot = catalog.snapshot()) {
            for (int i = 197; i < 300; i++) {
                db.insert(table, numbers(i, i + 1));
            }
            catalog.close();
            assertThat(db.scan(snapshot, Database.refOf(table))).isEqualTo(numbers(0, 197));
            assertThat(db.memory.reservedBytes()).isPositive();
        }
        assertThat(db.memory.reservedBytes()).isZero();
    }

    @Test
    void aFailedInsertChangesNothing() {
        TableDefinition table = db.create(List.of(0), Type.BIGINT);
        db.insert(table, numbers(0, 100));
        long reserved = db.memory.reservedBytes();
        List<List<Object>> withNull = rows(100, 400, i -> row(i == 399 ? null : (Object) (long) i));
        List<List<Object>> withRepeat = rows(100, 400, i -> row(i == 399 ? 7L : i));

        assertFails(SqlState.NOT_NULL_VIOLATION, () -> db.insert(table, withNull), "\"c0\"", "\"Things\"");
        assertFails(SqlState.UNIQUE_VIOLATION, () -> db.insert(table, withRepeat), "(c0)=(7)", "\"Things\"");

        assertThat(db.memory.reservedBytes()).isEqualTo(reserved);
        assertThat(db.scan(table)).isEqualTo(numbers(0, 100));
        assertThat(db.insert(table, numbers(100, 400))).isEqualTo(300);
    }

    @Test
    void aRowThatOutgrowsTheBudgetFailsCleanly() {
        try (Database small = new Database("arrow", 1000, 100_000)) {
            TableDefinition table = small.create(List.of(), Type.VARCHAR);
            List<List<Object>> large = rows(0, 1, i -> row("x".repeat(200_000)));
            assertFails(SqlState.OUT_OF_MEMORY, () -> small.insert(table, large), "table \"Things\"", "memory_limit");
            assertThat(small.memory.reservedBytes()).isZero();
        }
    }

    @Test
    void rowsForADroppedTableDoNotReachItsSuccessor() {
        TableDefinition table = db.create(List.of(), Type.BIGINT);
        try (Insertion insertion = db.insertInto(table)) {
            feed(insertion, table);
            drop(Definition.Kind.TABLE, List.of("things"), false, false);
            TableDefinition successor = db.create(List.of(), Type.BIGINT);
            assertFails(SqlState.SERIALIZATION_FAILURE, insertion::commit, "Things");
            assertThat(db.scan(successor)).isEmpty();
        }
    }

    @Test
    void aTableMadeFromAQueryAppearsWithItsRows() {
        TableDefinition table = new TableDefinition(QualifiedName.inPublic("made"), Database.schema(Type.BIGINT));
        try (Insertion aborted = catalog.createTableAs(table, IfExists.FAIL);
                Insertion committed = catalog.createTableAs(table, IfExists.FAIL);
                Insertion late = catalog.createTableAs(table, IfExists.FAIL)) {
            feed(aborted, table);
            feed(committed, table);
            feed(late, table);
            assertThat(names()).isEmpty();
            assertThat(committed.commit()).isEqualTo(100);
            assertFails(SqlState.DUPLICATE_TABLE, late::commit, "made");
        }
        assertThat(db.scan(table)).isEqualTo(numbers(0, 100));
    }

    private static void feed(Insertion insertion, TableDefinition table) {
        Sink sink = insertion.newSink();
        sink.accept(Database.batch(table.schema(), numbers(0, 100)));
        sink.finish();
    }

    @Test
    void concurrentAppendsAreAllKeptWhole() throws InterruptedException {
        TableDefinition table = db.create(List.of(), Type.BIGINT, Type.VARCHAR);
        race(4, writer -> {
            for (int i = 0; i < 600; i += 3) {
                db.insert(table, rows(i, i + 3, n -> row((long) n, "writer " + writer)));
                assertThat(i % 60 > 0 || db.scan(table).size() % 3 == 0).isTrue();
            }
        });
        List<List<Object>> all = db.scan(table);
        assertThat(all).hasSize(2400);
        for (int writer = 0; writer < 4; writer++) {
            String name = "writer " + writer;
            assertThat(all.stream().filter(cells -> cells.get(1).equals(name)))
                    .containsExactlyElementsOf(rows(0, 600, n -> row((long) n, name)));
        }
    }

    @Test
    void ofEqualKeysInsertedConcurrentlyOneWins() throws InterruptedException {
        TableDefinition table = db.create(List.of(0), Type.BIGINT);
        AtomicInteger refused = new AtomicInteger();
        race(4, writer -> {
            for (int key = 0; key < 300; key++) {
                try {
                    db.insert(table, numbers(key, key + 1));
                } catch (TufaException e) {
                    assertThat(e.state()).isEqualTo(SqlState.UNIQUE_VIOLATION);
                    refused.incrementAndGet();
                }
            }
        });
        assertThat(db.scan(table)).isEqualTo(numbers(0, 300));
        assertThat(refused).hasValue(900);
    }

    @Test
    void aWriterThatWaitsForItsTurnCanBeCancelled() {
        Cancellation cancelled = new Cancellation();
        cancelled.cancel();
        Runnable waiting =
                () -> assertFails(SqlState.QUERY_CANCELED, () -> catalog.exclusively(cancelled, () -> 0), "cancel");
        catalog.exclusively(new Cancellation(), () -> {
            CompletableFuture.runAsync(waiting).join();
            return 0;
        });
    }

    private static void race(int writers, IntConsumer work) throws InterruptedException {
        Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
        List<Thread> threads = IntStream.range(0, writers)
                .mapToObj(writer -> new Thread(() -> work.accept(writer)))
                .toList();
        for (Thread thread : threads) {
            thread.setUncaughtExceptionHandler((failed, failure) -> failures.add(failure));
            thread.start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(failures).isEmpty();
    }
}
