package dev.tufa.sqllogictest.process;

import static dev.tufa.sqllogictest.process.Remote.DONE;
import static dev.tufa.sqllogictest.process.Sql.READ_ONLY;
import static dev.tufa.sqllogictest.process.Sql.number;
import static dev.tufa.sqllogictest.process.Sql.open;
import static dev.tufa.sqllogictest.process.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tufa.exec.disk.Child;
import dev.tufa.exec.disk.ClassPathCopy;
import dev.tufa.jdbc.api.TufaConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One folder, opened by several connections, class loaders and processes. */
final class SharedFolderTest {
    private static final String IN_USE = "55006";

    /** About 2.4 MB that do not compress, in several files. */
    private static final String BIG =
            "CREATE TABLE big AS SELECT n, random() AS r FROM generate_series(1, 300000) t(n)";

    private static final long BIG_BYTES = 2_000_000;
    private static final String READ_BIG = "SELECT sum(n) FROM big WHERE r < 2";
    private static final long BIG_SUM = 300_000L * 300_001 / 2;

    private static Child other;

    @TempDir
    Path parent;

    private Path folder;

    @BeforeAll
    static void startOtherProcess() throws IOException {
        other = Child.start(Remote.class);
    }

    @AfterAll
    static void stopOtherProcess() {
        other.close();
    }

    @BeforeEach
    void makeDatabase() throws SQLException {
        folder = parent.resolve("db");
        try (Connection connection = open(folder, "")) {
            run(connection, "CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (1)");
        }
    }

    @AfterEach
    void leavesTheFolderUnlocked() throws IOException {
        other.ask("close");
        assertThat(other.ask("open " + folder)).isEqualTo(DONE);
        other.ask("close");
    }

    @Test
    void aReaderInAnotherProcessSeesEachCommitAndKeepsItsTransactionsSnapshot() throws Exception {
        try (Connection writer = open(folder, "")) {
            assertThat(other.ask("open " + folder + READ_ONLY)).isEqualTo(DONE);
            for (int n = 2; n <= 20; n++) {
                run(writer, "INSERT INTO t VALUES (" + n + ")" + (n % 5 == 0 ? "; CHECKPOINT" : ""));
                assertThat(other.ask("SELECT max(n) FROM t")).isEqualTo("[" + n + "]");
            }
            assertThat(other.ask("BEGIN; SELECT 1 FROM t")).isEqualTo(DONE);
            run(writer, "ALTER TABLE t RENAME TO u; DELETE FROM u WHERE n > 3; CHECKPOINT");
            assertThat(other.ask("SELECT sum(n) FROM t")).isEqualTo("[210]");
            assertThat(other.ask("COMMIT")).isEqualTo(DONE);
            assertThat(other.ask("SELECT sum(n) FROM t")).startsWith("42P01");
            assertThat(other.ask("SELECT sum(n) FROM u")).isEqualTo("[6]");
            assertThat(other.ask("DELETE FROM u")).startsWith("25006");
        }
    }

    @Test
    void aSecondWriterIsToldTheWayOut() throws Exception {
        assertThat(other.ask("open " + folder)).isEqualTo(DONE);
        assertFails(IN_USE, () -> open(folder, ""), folder.toRealPath().toString(), "read_only=true");
        try (Connection reader = open(folder, READ_ONLY)) {
            assertFails(IN_USE, () -> open(folder, ""), "another process");
            assertThat(other.ask("INSERT INTO t VALUES (2)")).isEqualTo(DONE);
            other.ask("close");
            try (Connection writer = open(folder, "")) {
                run(writer, "INSERT INTO t VALUES (4)");
            }
            assertThat(number(reader, "SELECT sum(n) FROM t")).isEqualTo(7);
        }
    }

    @Test
    void theLockGoesWithTheLastWritingConnection() throws Exception {
        Connection writer = open(folder, "");
        try (Connection reader = open(folder, READ_ONLY)) {
            try (writer) {
                open(folder, "").close();
                run(writer, BIG);
                assertLocked();
                assertFails("25006", () -> run(reader, "DELETE FROM t"));
            }
            assertThat(other.ask("open " + folder)).isEqualTo(DONE);
            assertThat(other.ask("INSERT INTO t VALUES (2); CHECKPOINT")).isEqualTo(DONE);
            assertThat(number(reader, "SELECT sum(n) FROM t")).isEqualTo(3);
            assertThat(number(reader, READ_BIG)).isEqualTo(BIG_SUM);
        }
    }

    @Test
    void everySpellingOfAFolderIsOneDatabase() throws Exception {
        Path link = Files.createSymbolicLink(parent.resolve("link"), parent);
        Path relative = Path.of("").toAbsolutePath().relativize(folder);
        try (Connection first = open(folder, ";memory_limit=64MB")) {
            for (Object spelling : List.of(link.resolve("db"), relative, folder + "/", folder + "/../db/.")) {
                try (Connection second = open(spelling, "")) {
                    run(second, "INSERT INTO t VALUES (1)");
                }
                assertFails("55P02", () -> open(spelling, READ_ONLY + ";memory_limit=65MB"));
            }
            assertThat(number(first, "SELECT count(*) FROM t")).isEqualTo(5);
            assertLocked();
        }
        try (Connection first = open(link.resolve("new"), "");
                Connection second = open(parent.resolve("new"), "")) {
            run(first, "CREATE TABLE made AS SELECT 7 AS n");
            assertThat(number(second, "SELECT n FROM made")).isEqualTo(7);
        }
    }

    @Test
    void anotherClassLoaderMayReadAndNeverDropsTheLock() throws Exception {
        Driver copy = (Driver)
                ClassPathCopy.load(dev.tufa.jdbc.Driver.class).getConstructor().newInstance();
        try (Connection writer = open(folder, "")) {
            run(writer, BIG);
            assertFails(IN_USE, () -> copy.connect("jdbc:tufa:" + folder, null), "class loader");
            try (Connection reader = copy.connect("jdbc:tufa:" + folder + READ_ONLY, null)) {
                run(reader, "BEGIN; SELECT n FROM t");
                run(writer, "DROP TABLE big; INSERT INTO t VALUES (2); CHECKPOINT");
                assertThat(number(reader, READ_BIG)).isEqualTo(BIG_SUM);
                run(reader, "COMMIT");
                assertThat(number(reader, "SELECT sum(n) FROM t")).isEqualTo(3);
            }
            System.gc();
            assertLocked();
        }
    }

    @Test
    void sqlNeitherOpensTheLockFileNorWritesIntoTheFolder() throws Exception {
        Path lock = folder.resolve("tufa.lock");
        Path link = Files.createSymbolicLink(parent.resolve("link.csv"), lock);
        try (Connection writer = open(folder, "")) {
            for (Object path : List.of(lock, link, folder + "/*.lock")) {
                for (String reader : List.of("read_csv", "read_json", "read_parquet")) {
                    assertThatThrownBy(() -> run(writer, "SELECT * FROM " + reader + "('" + path + "')"))
                            .isInstanceOf(SQLException.class);
                }
            }
            assertFails("42809", () -> run(writer, "COPY t FROM '" + link + "'"), "lock files");
            for (Path path : List.of(lock, link, folder.resolve("tufa.manifest"), folder.resolve("t.csv"))) {
                assertFails("42501", () -> run(writer, "COPY t TO '" + path + "' (FORMAT csv)"));
            }
            String partitions = "COPY (SELECT n, 1 AS p FROM t) TO '%s' (FORMAT csv, PARTITION_BY (p), OVERWRITE)";
            assertFails("42501", () -> run(writer, partitions.formatted(folder)));
            assertLocked();
        }
    }

    @Test
    void filesWaitForAReadersSnapshotButNotForAnIdleOrDeadReader() throws Exception {
        try (Connection writer = open(folder, "");
                Child reader = Child.start(Remote.class)) {
            run(writer, BIG);
            assertThat(reader.ask("open " + folder + READ_ONLY)).isEqualTo(DONE);
            assertThat(reader.ask("BEGIN; SELECT n FROM t")).isEqualTo(DONE);
            run(writer, "DROP TABLE big; CHECKPOINT; INSERT INTO t VALUES (2); CHECKPOINT");
            assertThat(reader.ask(READ_BIG)).isEqualTo("[" + BIG_SUM + "]");
            assertThat(reader.ask("COMMIT")).isEqualTo(DONE);
            run(writer, "CHECKPOINT");
            assertThat(Sql.bytesIn(folder)).isLessThan(BIG_BYTES);

            run(writer, BIG);
            assertThat(reader.ask("BEGIN; SELECT n FROM t")).isEqualTo(DONE);
            run(writer, "DROP TABLE big; CHECKPOINT");
            assertThat(Sql.bytesIn(folder)).isGreaterThan(BIG_BYTES);
            reader.kill();
            run(writer, "CHECKPOINT");
            assertThat(Sql.bytesIn(folder)).isLessThan(BIG_BYTES);
        }
    }

    @Test
    void aSnapshotOutlivesItsWriterAndTheNextOne() throws Exception {
        Connection writer = open(folder, "");
        run(writer, BIG);
        writer.close();
        writer = open(folder, "");
        try (Connection reader = open(folder, READ_ONLY)) {
            run(reader, "BEGIN; SELECT n FROM t");
            run(writer, "DROP TABLE big; CHECKPOINT");
            writer.close();
            assertThat(other.ask("open " + folder)).isEqualTo(DONE);
            assertThat(other.ask("INSERT INTO t VALUES (2); CHECKPOINT")).isEqualTo(DONE);
            assertThat(number(reader, READ_BIG)).isEqualTo(BIG_SUM);
        }
    }

    @Test
    void aReaderKeepsItsLoadedChunksOverCommitsAndCheckpoints() throws Exception {
        assertThat(other.ask("open " + folder)).isEqualTo(DONE);
        assertThat(other.ask(BIG)).isEqualTo(DONE);
        try (Connection reader = open(folder, READ_ONLY + ";backend=arrow")) {
            assertThat(number(reader, READ_BIG)).isEqualTo(BIG_SUM);
            for (String change : List.of("INSERT INTO big VALUES (0, 0)", "CHECKPOINT", "CHECKPOINT")) {
                assertThat(other.ask(change)).isEqualTo(DONE);
                assertThat(number(reader, "SELECT n FROM t")).isEqualTo(1);
                assertThat(reader.unwrap(TufaConnection.class).backend().allocatedBytes())
                        .as(change)
                        .isGreaterThan(BIG_BYTES);
            }
        }
    }

    @Test
    void aReaderFollowsAFolderThatIsDeletedAndLoadedAgain() throws Exception {
        try (Connection reader = open(folder, READ_ONLY)) {
            assertThat(number(reader, "SELECT n FROM t")).isEqualTo(1);
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            assertThat(other.ask("open " + folder)).isEqualTo(DONE);
            assertThat(other.ask("CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (2)"))
                    .isEqualTo(DONE);
            assertThat(number(reader, "SELECT n FROM t")).isEqualTo(2);
        }
    }

    @Test
    void aReadOnlyOpenCreatesNothingAndNeedsNoLockFile() throws Exception {
        assertThatThrownBy(() -> open(parent.resolve("missing"), READ_ONLY)).hasMessageContaining("missing");
        assertThat(parent.resolve("missing")).doesNotExist();
        Files.delete(folder.resolve("tufa.lock"));
        String[] before = folder.toFile().list();
        try (Connection reader = open(folder, READ_ONLY)) {
            assertThat(number(reader, "SELECT n FROM t")).isEqualTo(1);
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(before);
    }

    @Test
    void anInterruptStopsOneStatementAndClosesNoFile() throws Exception {
        try (Connection loader = open(folder, "")) {
            run(loader, BIG);
        }
        try (Connection first = open(folder, "");
                Connection second = open(folder, "");
                Statement scan = first.createStatement();
                ResultSet rows = scan.executeQuery("SELECT * FROM big, generate_series(1, 1000) t(i)")) {
            assertThat(rows.next()).isTrue();
            Thread.currentThread().interrupt();
            assertFails("57014", () -> run(first, "INSERT INTO t VALUES (2)"));
            assertFails("57014", () -> run(first, "CHECKPOINT"));
            assertFails("57014", () -> {
                while (rows.next()) {
                    assertThat(rows.getInt(1)).isPositive();
                }
            });
            assertThat(Thread.interrupted()).isTrue();
            run(second, "INSERT INTO t VALUES (4); CHECKPOINT");
            assertThat(number(second, "SELECT sum(n) FROM t")).isEqualTo(5);
            assertThat(number(first, READ_BIG)).isEqualTo(BIG_SUM);
            assertLocked();
        } finally {
            Thread.interrupted();
        }
    }

    private void assertLocked() throws IOException {
        assertThat(other.ask("open " + folder)).startsWith(IN_USE);
    }

    private static void assertFails(String state, ThrowingCallable call, String... words) {
        assertThatThrownBy(call).isInstanceOfSatisfying(SQLException.class, failure -> {
            assertThat(failure.getSQLState()).as(failure.getMessage()).isEqualTo(state);
            Arrays.stream(words)
                    .forEach(word -> assertThat(failure.getMessage()).contains(word));
        });
    }
}
