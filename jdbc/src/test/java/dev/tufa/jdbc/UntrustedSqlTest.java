package dev.tufa.jdbc;

import static dev.tufa.jdbc.JdbcTestBase.assertFails;
import static dev.tufa.jdbc.JdbcTestBase.lines;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.tufa.planner.session.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An owner with every right, and a guest with {@code file_access=false}, in one database. */
class UntrustedSqlTest {
    private static final List<String> FORMATS = List.of("csv", "parquet", "json", "arrow");

    @TempDir
    Path folder;

    private final String url = "jdbc:tufa:mem:" + UUID.randomUUID();
    private Connection owner;
    private Connection guest;
    private String file;

    @BeforeEach
    void connect() throws SQLException, IOException {
        owner = DriverManager.getConnection(url);
        guest = DriverManager.getConnection(url + ";file_access=false;time_zone=UTC");
        file = Files.writeString(folder.resolve("private.csv"), "hidden\n7\n").toString();
        run(owner, "CREATE TABLE t (a INTEGER); CREATE VIEW v AS SELECT * FROM '" + file + "'");
        run(owner, "CREATE VIEW above AS SELECT * FROM v");
    }

    @AfterEach
    void disconnect() throws SQLException {
        guest.close();
        owner.close();
    }

    private static List<String> run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(sql) ? lines(statement.getResultSet()) : List.of();
        }
    }

    /** Returns the message, having checked that a prepared statement fares no better. */
    private String refused(String sql) {
        assertFails("42501", () -> guest.prepareStatement(sql).execute());
        return assertFails("42501", () -> run(guest, sql)).getMessage();
    }

    /** Returns statements that read a table, each in its own way. */
    private static List<String> readersOf(String table) {
        return Stream.of(
                        "SELECT * FROM @",
                        "SELECT 1 FROM @ LIMIT 0",
                        "SELECT (SELECT count(*) FROM @)",
                        "WITH unused AS (SELECT * FROM @) SELECT 1",
                        "SELECT * FROM t, LATERAL (SELECT * FROM @) x WHERE false",
                        "EXPLAIN SELECT * FROM @",
                        "EXPLAIN ANALYZE SELECT * FROM @",
                        "DESCRIBE SELECT * FROM @",
                        "SUMMARIZE SELECT * FROM @",
                        "INSERT INTO t SELECT count(*) FROM @",
                        "UPDATE t SET a = (SELECT count(*) FROM @)",
                        "DELETE FROM t USING @ x",
                        "MERGE INTO t USING @ x ON false WHEN NOT MATCHED THEN INSERT VALUES (1)",
                        "CREATE OR REPLACE TABLE made AS SELECT * FROM @",
                        "CREATE OR REPLACE TEMP VIEW mine AS SELECT * FROM @")
                .map(sql -> sql.replace("@", table))
                .toList();
    }

    @Test
    void readsNoFileEvenWithTheOwnersPlan() throws SQLException {
        for (String table : List.of("'" + file + "'", "read_csv('" + file + "')", "v", "above")) {
            for (String sql : readersOf(table)) {
                run(owner, sql);
                refused(sql);
            }
        }
        refused("DESCRIBE '" + file + "'");
        assertThat(refused("DESCRIBE above")).doesNotContain("private", "hidden");
    }

    @Test
    void cannotTellWhichFilesExist() {
        Set<String> messages = new HashSet<>();
        for (String path : List.of(file, file + ".none", folder.toString(), folder + "/*.csv", folder + "/*.none")) {
            List<String> statements = new ArrayList<>(List.of("SELECT * FROM '@'", "COPY t FROM '@'", "COPY t TO '@'"));
            for (String format : FORMATS) {
                statements.add("SELECT * FROM read_" + format + "(['@'], no_such_option = 1)");
                statements.add("COPY t FROM '@' (FORMAT " + format + ")");
                statements.add("COPY (SELECT 1 AS a, 2 AS b) TO '@' (FORMAT " + format + ", PARTITION_BY (a))");
            }
            statements.forEach(sql ->
                    messages.add(refused(sql.replace("@", path)).replaceAll("^line \\d+, column \\d+: |(?s)\n.*", "")));
        }
        assertThat(messages).hasSize(1);
    }

    @Test
    void writesNoFile() throws SQLException, IOException {
        Path out = folder.resolve("out.json");
        String export = "COPY (SELECT 1 AS a) TO '" + out + "'";
        run(owner, export);
        Files.delete(out);
        refused(export);
        refused("COPY t TO '" + file + "'");
        assertThat(folder.toFile().list()).containsExactly("private.csv");
        assertThat(Path.of(file)).hasContent("hidden\n7\n");
    }

    @Test
    void aParameterIsNoWayIn() throws SQLException {
        for (String sql : List.of("SELECT * FROM read_csv(?)", "ATTACH ? AS other")) {
            assertFails("42501", () -> {
                PreparedStatement prepared = guest.prepareStatement(sql);
                prepared.setString(1, file);
                prepared.execute();
            });
        }
    }

    @Test
    void aStatementPreparedEarlierStopsWithTheSetting() throws SQLException {
        try (PreparedStatement read = owner.prepareStatement("SELECT * FROM v");
                PreparedStatement write = owner.prepareStatement("COPY t TO '" + folder.resolve("out.json") + "'")) {
            assertThat(lines(read.executeQuery())).containsExactly("7");
            write.execute();
            run(owner, "SET file_access = false");
            assertFails("42501", read::executeQuery);
            assertFails("42501", write::execute);
            assertFails("42501", () -> run(owner, "RESET file_access"));
        }
    }

    @Test
    void noDefaultOrCheckCanReadAFile() {
        for (String clause :
                List.of("DEFAULT (SELECT max(hidden) FROM v)", "CHECK (b IN (SELECT * FROM '" + file + "'))")) {
            for (Connection anyone : List.of(owner, guest)) {
                assertFails("0A000", () -> run(anyone, "CREATE TABLE u (b INTEGER " + clause + ")"));
                assertFails("0A000", () -> run(anyone, "ALTER TABLE t ADD COLUMN b INTEGER " + clause));
            }
        }
    }

    @Test
    void listingsShowNothingOfAFile() throws SQLException {
        String columns = "SELECT column_name FROM information_schema.columns ORDER BY 1";
        String views = "SELECT view_definition FROM information_schema.views WHERE table_name = 'v'";
        assertThat(run(owner, columns)).containsExactly("a", "hidden", "hidden");
        assertThat(run(owner, views).get(0)).contains(file);
        assertThat(run(guest, columns)).containsExactly("a");
        assertThat(run(guest, views)).containsExactly("null");
        assertThat(lines(guest.getMetaData().getColumns(null, "public", "%", "%"), "COLUMN_NAME"))
                .containsExactly("a");
    }

    @Test
    void seesNoAttachedDatabase() throws SQLException {
        String other = "jdbc:h2:mem:" + UUID.randomUUID();
        try (Connection remote = DriverManager.getConnection(other);
                SpyDriver spy = SpyDriver.register(other)) {
            run(remote, "CREATE TABLE r AS SELECT 1 AS x");
            run(owner, "ATTACH '" + spy.url + "' AS db; CREATE VIEW far AS SELECT * FROM db.r");
            for (String sql : Iterables.concat(readersOf("db.r"), readersOf("db.public.r"), readersOf("far"))) {
                run(owner, sql);
                spy.statements.clear();
                assertFails(sql.contains("far") ? "42501" : "42P01", () -> run(guest, sql));
                assertThat(spy.statements).isEmpty();
            }
            refused("ATTACH '" + spy.url + "' AS mine");
            refused("ATTACH IF NOT EXISTS '" + spy.url + "' AS db");
            refused("DETACH db");
            assertFails("3F000", () -> run(guest, "SHOW TABLES FROM db"));
            assertThat(run(guest, "SHOW DATABASES")).isEmpty();
            for (String listing : List.of("schemata", "tables", "columns")) {
                assertThat(run(guest, "TABLE information_schema." + listing)).allMatch(row -> row.startsWith("tufa "));
            }
            assertThat(spy.statements).isEmpty();
        }
    }

    @Test
    void cannotTakeOverTheNameOfAnAttachedDatabase() throws SQLException {
        String other = "jdbc:h2:mem:" + UUID.randomUUID();
        try (Connection remote = DriverManager.getConnection(other)) {
            run(remote, "CREATE TABLE r AS SELECT 1 AS x");
            run(owner, "ATTACH '" + other + "' AS db");
            assertFails("42501", () -> run(guest, "CREATE SCHEMA db"));
            assertThat(run(owner, "TABLE db.r")).containsExactly("1");
        }
    }

    @Test
    void setsOnlyTheTimeZone() throws SQLException {
        for (String name :
                Iterables.concat(Settings.names(), List.of("search_path", "internal.force_spill", "nothing"))) {
            if (!name.equals("time_zone")) {
                refused("SET " + name + " = true");
                refused("RESET " + name);
            }
        }
        refused("SET SCHEMA 'public'");
        String noon = "SELECT TIMESTAMPTZ '2024-01-01 12:00+00'";
        run(guest, "SET TIME ZONE 'Asia/Tokyo'");
        assertThat(run(guest, noon)).containsExactly("2024-01-01 21:00:00+09");
        run(guest, "RESET time_zone");
        assertThat(run(guest, noon)).containsExactly("2024-01-01 12:00:00+00");
    }

    @Test
    void readOnlyProtectsTheDatabaseAndCannotBeUndone() throws SQLException {
        run(owner, "INSERT INTO t VALUES (1); SET read_only = true");
        for (String sql : List.of(
                "SET read_only = false",
                "RESET read_only",
                "COPY t FROM '" + file + "'",
                "CREATE TEMP TABLE u (a INTEGER)")) {
            assertFails("25006", () -> run(owner, sql));
        }
        Path out = folder.resolve("out.json");
        run(owner, "COPY t TO '" + out + "'");
        assertThat(run(owner, "SELECT a FROM '" + out + "'")).containsExactly("1");
    }

    @Test
    void theManualsExampleRuns() throws IOException, SQLException {
        List<String> strings = Pattern.compile("\"(.*)\"")
                .matcher(Files.readString(Path.of("../docs/untrusted-sql.md")))
                .results()
                .map(found -> found.group(1).replace("examples/", "../examples/"))
                .toList();
        try (Connection loader = DriverManager.getConnection(strings.get(0));
                Connection user = DriverManager.getConnection(strings.get(2))) {
            run(loader, strings.get(1));
            int records = Files.readAllLines(Path.of("../examples/sales.csv")).size() - 1;
            assertThat(run(user, strings.get(3))).containsExactly(String.valueOf(records));
            assertFails("42501", () -> run(user, "SELECT * FROM '../examples/sales.csv'"));
            assertFails("25006", () -> run(user, "DROP TABLE sales"));
        }
    }
}
