package dev.tufa.jdbc;

import static dev.tufa.jdbc.JdbcTestBase.assertFails;
import static dev.tufa.jdbc.JdbcTestBase.lines;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an application sees of its database's folder, at the default sizes of segments and files. */
class FolderTest {
    private static final String BIG =
            "CREATE TABLE big AS SELECT n, random() AS r, 'x' || n % 7 AS s FROM range(200000) t(n)";

    @TempDir
    Path folder;

    /** Opens the database, runs statements, and returns the first one's rows. */
    private List<String> run(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:" + folder);
                Statement statement = connection.createStatement()) {
            return statement.execute(sql) ? lines(statement.getResultSet()) : List.of();
        }
    }

    private List<File> dataFiles() {
        return Arrays.asList(requireNonNull(folder.toFile().listFiles((parent, name) -> name.startsWith("data-"))));
    }

    private long dataBytes() {
        return dataFiles().stream().mapToLong(File::length).sum();
    }

    @Test
    void damageFailsWhateverReadsItAndNamesTheFile() throws IOException, SQLException {
        run(BIG + "; CHECKPOINT");
        List<File> damaged = dataFiles();
        run("CREATE TABLE small AS SELECT 7 AS n");
        for (File file : damaged) {
            byte[] bytes = Files.readAllBytes(file.toPath());
            for (int at = 100; at < bytes.length; at += 100) {
                bytes[at]++;
            }
            Files.write(file.toPath(), bytes);
        }
        // The planner samples a table, workers scan it, and writers copy and index it.
        for (String sql : List.of(
                "SELECT sum(r) FROM big",
                "SELECT count(*) FROM big a, big b, small WHERE a.n = b.n AND a.n = small.n AND a.s LIKE '%3'",
                "UPDATE big SET r = r + 1 WHERE n % 2 = 0",
                "CREATE UNIQUE INDEX by_r ON big (r)",
                "CREATE TABLE copied AS SELECT * FROM big")) {
            assertThat(assertFails("XX001", () -> run(sql)).getMessage())
                    .as(sql)
                    .contains(folder.toRealPath().resolve("data-").toString());
        }
        run("INSERT INTO small VALUES (8); CHECKPOINT; DROP TABLE big; CHECKPOINT");
        assertThat(run("SELECT n FROM small")).containsExactly("7", "8");
        assertThat(dataFiles()).doesNotContainAnyElementsOf(damaged);
    }

    @Test
    void aDamagedManifestOrAStrangersFolderRefusesTheConnection() throws IOException, SQLException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
        assertThat(assertFails("08001", () -> run("SELECT 1")).getMessage()).contains("notes.txt");
        assertThat(folder.toFile().list()).containsExactly("notes.txt");
        Files.delete(notes);

        run("CREATE TABLE t AS SELECT 7 AS n");
        Path manifest = folder.resolve("tufa.manifest");
        byte[] sound = Files.readAllBytes(manifest);
        Files.write(manifest, Arrays.copyOf(sound, sound.length - 1));
        assertThat(assertFails("XX001", () -> run("SELECT 1")).getMessage()).contains("tufa.manifest");
        Files.write(manifest, sound);
        assertThat(run("SELECT n FROM t")).containsExactly("7");
    }

    @Test
    void anUpdateOfEveryRowWritesOnlyTheAssignedColumn() throws SQLException {
        run(BIG + "; CHECKPOINT");
        long before = dataBytes();
        String digest = "SELECT sum((r * 1e9)::BIGINT * (n % 100)) FROM big WHERE s = 'x' || n % 7";
        List<String> expected = run(digest);
        run("UPDATE big SET n = n + 7");
        assertThat(dataBytes()).isLessThan(before * 3 / 2);
        run("BEGIN; UPDATE big SET n = n + 7; UPDATE big SET n = n + 686; COMMIT");
        run("CHECKPOINT; UPDATE big SET n = n - 700; CHECKPOINT");
        assertThat(run(digest)).isEqualTo(expected);
    }

    @Test
    void deletedRowsGiveTheirSpaceBack() throws SQLException {
        run(BIG);
        long loaded = dataBytes();
        run("DELETE FROM big WHERE n % 4 = 0; CHECKPOINT");
        assertThat(dataBytes()).isLessThan(loaded * 8 / 10);
        assertThat(run("SELECT count(*), sum(n) FROM big")).containsExactly("150000 15000000000");
        run("DELETE FROM big; CHECKPOINT");
        assertThat(dataFiles()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"DROP TABLE big", "DELETE FROM big", "BEGIN; TRUNCATE big; COMMIT"})
    void theLastStatementGivesSpaceBackUnasked(String sql) throws SQLException {
        run(BIG.replace("200000", "700000"));
        run(sql);
        assertThat(dataFiles()).isEmpty();
    }

    /** No one process lasts long enough to make a checkpoint due by itself. */
    @Test
    void shortLivedWritersDoNotLetDeadRowsPileUp() throws SQLException {
        run(BIG);
        long loaded = dataBytes();
        for (int round = 0; round < 8; round++) {
            run("UPDATE big SET n = n + 1");
            assertThat(dataBytes()).isLessThan(loaded * 2 + (4 << 20));
        }
        assertThat(run("SELECT min(n), count(*) FROM big")).containsExactly("8 200000");
    }
}
