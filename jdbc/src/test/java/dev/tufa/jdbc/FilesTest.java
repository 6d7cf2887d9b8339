package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What statements do to the file system, and how they notice what others have done to it. */
class FilesTest extends JdbcTestBase {
    private static final String FAILS_LATE = "SELECT i % 7 AS k, 1 / (i - 600000) AS v FROM range(700000) AS t(i)";

    @TempDir
    Path folder;

    private int run(String sql) throws SQLException {
        return statement.executeUpdate(sql.replace("$", folder.toString()));
    }

    private List<String> query(String sql) throws SQLException {
        return lines(statement.executeQuery(sql.replace("$", folder.toString())));
    }

    /** Returns every file, and every folder that is empty. */
    private List<String> files() throws IOException {
        try (Stream<Path> paths = Files.walk(folder).skip(1)) {
            return paths.filter(
                            path -> !Files.isDirectory(path) || path.toFile().list().length == 0)
                    .map(path -> folder.relativize(path).toString().replace('\\', '/'))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void aFailedExportLeavesEverythingAsItWas() throws Exception {
        run("COPY (SELECT 1 AS k, 2 AS v) TO '$/old.parquet'");
        run("COPY (SELECT 1 AS k, 2 AS v) TO '$/parts' (FORMAT parquet, PARTITION_BY k)");
        for (String target : List.of(
                "'$/old.parquet'",
                "'$/new.parquet'",
                "'$/parts' (FORMAT parquet, PARTITION_BY k, OVERWRITE)",
                "'$/new' (FORMAT parquet, PARTITION_BY k)")) {
            assertFails("22012", () -> run("COPY (" + FAILS_LATE + ") TO " + target));
        }
        assertThat(files()).containsExactly("old.parquet", "parts/k=1/data_0.parquet");
        assertThat(query("SELECT v FROM '$/old.parquet' UNION ALL SELECT v FROM '$/parts/*/*.parquet'"))
                .containsExactly("2", "2");
    }

    @Test
    void aCancelledExportLeavesNothing() throws Exception {
        statement.setQueryTimeout(1);
        assertFails("57014", () -> run("COPY (SELECT i % 2 FROM range(1000000000000) AS t(i)) TO '$/endless.parquet'"));
        assertThat(files()).isEmpty();
    }

    @Test
    void theTargetMayBeAnInput() throws Exception {
        run("COPY (SELECT i % 2 AS k, i FROM range(300000) AS t(i)) TO '$/a.parquet'");
        assertThat(run("COPY (SELECT k, i + 1 AS i FROM '$/*.parquet') TO '$/a.parquet'"))
                .isEqualTo(300_000);
        run("COPY (SELECT * FROM '$/a.parquet') TO '$/p' (FORMAT parquet, PARTITION_BY k)");
        run("COPY (SELECT k + 1 AS k, i FROM '$/p/*/*.parquet') TO '$/p' (FORMAT parquet, PARTITION_BY k, OVERWRITE)");
        assertThat(query("SELECT k, min(i), count(*) FROM '$/p/*/*.parquet' GROUP BY k ORDER BY k"))
                .containsExactly("1 1 150000", "2 2 150000");
    }

    @Test
    void overwriteReplacesPartitionsAndNothingElse() throws Exception {
        String export = "COPY (SELECT %d AS k, 0 AS v) TO '$' (FORMAT parquet, PARTITION_BY k, OVERWRITE %s)";
        run(export.formatted(1, false));
        assertThat(assertFails("58P02", () -> run(export.formatted(2, false))).getMessage())
                .contains("OVERWRITE");
        Files.writeString(folder.resolve("source.csv"), "a\n");
        Files.createDirectory(folder.resolve("photos"));
        Path notes = Files.writeString(folder.resolve("k=1/notes.txt"), "mine");
        assertThat(assertFails("58P02", () -> run(export.formatted(2, true))).getMessage())
                .contains("notes.txt");
        Files.delete(notes);
        run(export.formatted(2, true));
        assertThat(files()).containsExactly("k=2/data_0.parquet", "photos", "source.csv");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void linksAndPermissionsSurvive() throws Exception {
        Path real = Files.writeString(folder.resolve("real.parquet"), "");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link.parquet"), real);
        run("COPY (SELECT 5 AS v) TO '$/link.parquet'");
        assertThat(link).isSymbolicLink();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-------");

        Files.createSymbolicLink(Files.createDirectory(folder.resolve("p")).resolve("k=1"), folder);
        assertFails(
                "58P02",
                () -> run("COPY (SELECT 1 AS k, 2 AS v) TO '$/p' (FORMAT parquet, PARTITION_BY k, OVERWRITE)"));
        assertThat(query("SELECT v FROM '$/**/real.parquet'")).containsExactly("5");
    }

    @Test
    void partitionValuesStayTextInPaths() throws Exception {
        run("""
                COPY (SELECT 0 AS v, k AS "../k" FROM (VALUES ('..'), ('../../x'), ('a=b'), (''), (NULL), ('50%'), ('é *')) t(k))
                TO '$/p' (FORMAT parquet, PARTITION_BY "../k")""");
        assertThat(files())
                .containsExactlyInAnyOrderElementsOf(Stream.of(
                                ".%2E",
                                "..%2F..%2Fx", "a%3Db", "", "__HIVE_DEFAULT_PARTITION__", "50%25", "%C3%A9%20%2A")
                        .map(value -> "p/%2E.%2Fk=" + value + "/data_0.parquet")
                        .toList());
    }

    @Test
    void manyPartitionsNeedLittleMemory() throws Exception {
        try (Connection small = DriverManager.getConnection("jdbc:tufa:;memory_limit=8MB");
                Statement export = small.createStatement()) {
            export.execute(("COPY (SELECT i %% 500 AS k, i, repeat('x', 50) || i AS s FROM range(200000) AS t(i))"
                            + " TO '%s' (FORMAT parquet, PARTITION_BY k)")
                    .formatted(folder));
        }
        assertThat(files()).hasSize(500);
        assertThat(query("SELECT count(*), sum(i) FROM '$/*/*.parquet' WHERE k = i % 500"))
                .containsExactly("200000 19999900000");
        assertThat(query("SELECT i FROM '$/*/*.parquet' WHERE k = 7 LIMIT 3")).containsExactly("7", "507", "1007");
    }

    @Test
    void aPreparedStatementNoticesNewChangedAndRemovedFiles() throws Exception {
        run("COPY (SELECT 1 AS v) TO '$/a.parquet'");
        try (PreparedStatement sum = connection.prepareStatement("SELECT sum(v) FROM '" + folder + "/*.parquet'")) {
            assertThat(lines(sum.executeQuery())).containsExactly("1");
            run("COPY (SELECT 20 AS v) TO '$/b.parquet'");
            assertThat(lines(sum.executeQuery())).containsExactly("21");
            run("COPY (SELECT 0.5 AS v) TO '$/a.parquet'");
            assertThat(lines(sum.executeQuery())).containsExactly("20.5");
            Files.delete(folder.resolve("a.parquet"));
            assertThat(lines(sum.executeQuery())).containsExactly("20");
            Files.delete(folder.resolve("b.parquet"));
            assertFails("58P01", sum::executeQuery);
        }
    }

    @Test
    void gzipOfManyMembersIsOneStream() throws Exception {
        run("COPY (SELECT i FROM range(900000) AS t(i)) TO '$/a.csv.gz' (HEADER false)");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve("a.csv.gz")))) {
            String expected =
                    IntStream.range(0, 900_000).mapToObj(i -> i + "\n").collect(Collectors.joining());
            assertThat(new String(in.readAllBytes(), StandardCharsets.UTF_8).equals(expected))
                    .isTrue();
        }
    }

    @Test
    void aFileThatIsNotGzipIsNamed() throws Exception {
        Files.writeString(folder.resolve("plain.csv.gz"), "a,b\n");
        assertThat(assertFails("XX001", () -> query("SELECT * FROM '$/*'")).getMessage())
                .contains("plain.csv.gz' is not valid gzip");
    }

    @Test
    void aPrunedTextFileCountsTowardsTheTypes() throws Exception {
        run("COPY (SELECT i % 2 AS k, i, 'x' AS s FROM range(600000) AS t(i)) TO '$' (PARTITION_BY k, HEADER)");
        Files.writeString(folder.resolve("k=0/data_0.csv"), "0.5,x\n", StandardOpenOption.APPEND);
        assertThat(query("SELECT max(i) FROM '$/**' WHERE k = 1")).containsExactly("599999.0");
        assertThat(query("SELECT i FROM '$/**' WHERE k = 1 UNION ALL SELECT i FROM '$/**' LIMIT 1"))
                .containsExactly("1.0");
    }

    @Test
    void aPathMayBeAParameter() throws Exception {
        try (PreparedStatement write = connection.prepareStatement("COPY (SELECT ? AS v) TO ?");
                PreparedStatement read = connection.prepareStatement("SELECT v + ? FROM read_parquet(?)")) {
            for (int v = 0; v < 2; v++) {
                String path = folder.resolve("it's " + v + ".parquet").toString();
                write.setInt(1, v);
                write.setString(2, path);
                write.execute();
                read.setInt(1, 10);
                read.setString(2, path);
                assertThat(lines(read.executeQuery())).containsExactly("1" + v);
            }
            read.setInt(2, 0);
            assertFails("42804", read::executeQuery);
        }
    }
}
