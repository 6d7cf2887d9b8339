package dev.tufa.adapter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.adapter.catalog.Insertion;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.fileset.FileSet;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.query.Query;
import dev.tufa.exec.type.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loads a file as COPY does: a parallel query that drains into an insertion. */
class LoadTest {
    private static final int ROWS = 60_000;

    @TempDir
    private Path folder;

    private String write(int badRow) throws IOException {
        List<String> lines = IntStream.range(0, ROWS)
                .mapToObj(i -> (i == badRow ? "oops" : i) + ",\"kind\n" + i / 1000 + "\"")
                .toList();
        return Files.write(folder.resolve("f.csv"), lines).toString();
    }

    private static long copy(Database db, TableDefinition table, String path) {
        FileSet file = db.find(path, Map.of(), table.schema());
        Plan plan =
                new Plan(new PlanNode.Scan(file, List.of(0, 1)), table.schema().names());
        Bindings none = Bindings.NONE;
        try (Insertion insertion = db.insertInto(table);
                Query query = Query.start(
                        plan, db.environment(), ref -> file.open(db.fileContext()), none, new Cancellation())) {
            query.drainTo(insertion::newSink);
            return insertion.commit();
        }
    }

    @ParameterizedTest
    @CsvSource({"heap,7", "arrow,2000"})
    void aSortedFileGivesASortedTableWithOneDictionary(String backend, int segmentRows) throws IOException {
        try (Database db = new Database(backend, segmentRows)) {
            TableDefinition table = db.create(List.of(0), Type.BIGINT, Type.VARCHAR);
            assertThat(copy(db, table, write(-1))).isEqualTo(ROWS);
            assertThat(db.scan(table)).isEqualTo(Database.rows(0, ROWS, i -> List.of((long) i, "kind\n" + i / 1000)));
            assertThat(StoredTableTest.dictionaries(db, 1)).doesNotContainNull().hasSize(1);
            try (Snapshot snapshot = db.catalog.snapshot()) {
                assertThat(snapshot.table(Database.THINGS).isSorted(0)).isTrue();
            }
        }
    }

    @Test
    void aLateBadValueLeavesNothingBehind() throws IOException {
        try (Database db = new Database("arrow", 2000)) {
            TableDefinition table = db.create(List.of(), Type.BIGINT, Type.VARCHAR);
            String path = write(50_000);
            Database.assertFails(
                    SqlState.INVALID_TEXT_REPRESENTATION, () -> copy(db, table, path), "line 100001", "\"oops\"");
            assertThat(db.scan(table)).isEmpty();
            assertThat(db.memory.reservedBytes()).isZero();
            assertThat(db.backend.allocatedBytes()).isZero();
        }
    }
}
