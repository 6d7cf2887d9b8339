package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What must hold for every product. Each test has an empty database, attached directly as db and watched as spy. */
abstract class AttachContract extends JdbcTestBase {
    Connection remote;
    SpyDriver spy;
    String url;

    /** Returns the URL of an empty database. */
    abstract String newDatabase() throws SQLException;

    abstract String defaultSchema();

    /** Returns a query that gives the numbers from 1 in a column n, practically without end. */
    abstract String endless();

    /** Returns a text type under which 'a' equals 'A'. */
    abstract String caseBlindText() throws SQLException;

    @BeforeEach
    void attach() throws SQLException {
        url = newDatabase();
        remote = DriverManager.getConnection(url);
        there("CREATE TABLE people (id INTEGER, name VARCHAR(20), score DOUBLE PRECISION)");
        there("INSERT INTO people VALUES (1, 'Ann', 1.5), (2, 'bob', NULL), (3, NULL, -2), (4, 'O''Neil', 0)");
        spy = SpyDriver.register(url);
        statement.execute("ATTACH '" + url + "' AS db; ATTACH '" + spy.url + "' AS spy");
    }

    @AfterEach
    void detach() throws SQLException {
        statement.execute("DETACH IF EXISTS db; DETACH IF EXISTS spy");
        assertThat(spy.openConnections()).isZero();
        spy.close();
        remote.close();
    }

    void there(String sql) throws SQLException {
        try (Statement other = remote.createStatement()) {
            other.execute(sql);
        }
    }

    List<String> query(String sql) throws SQLException {
        return lines(statement.executeQuery(sql));
    }

    List<String> types(String table) throws SQLException {
        return lines(statement.executeQuery("DESCRIBE " + table), "column_type");
    }

    SQLException fails(String state, String sql) {
        return assertFails(state, () -> {
            if (statement.execute(sql)) {
                lines(statement.getResultSet());
            }
        });
    }

    /** Checks every comparison with each of the table's values, and some more, against a stored copy of the table. */
    void assertFiltersAgree(String table, String column, String... more) throws SQLException {
        statement.execute("CREATE OR REPLACE TABLE stored AS SELECT id, %s FROM db.%s".formatted(column, table));
        String type = types("stored").get(1);
        List<String> values = new ArrayList<>(List.of(more));
        for (String text :
                query("SELECT DISTINCT %1$s::varchar FROM stored WHERE %1$s IS NOT NULL".formatted(column))) {
            values.add("CAST('%s' AS %s)".formatted(text.replace("'", "''"), type));
        }
        List<String> tests =
                new ArrayList<>(List.of("IS NULL", "IS NOT NULL", "IN (" + String.join(", ", values) + ")"));
        for (String value : values) {
            Stream.of("=", "<>", "<", ">=").forEach(operator -> tests.add(operator + " " + value));
        }
        String each = IntStream.range(0, tests.size())
                .mapToObj(i -> "SELECT " + i + ", id FROM @ WHERE " + column + " " + tests.get(i))
                .collect(Collectors.joining(" UNION ALL "));
        assertThat(query(each.replace("@", "db." + table)))
                .as("%s %s", column, tests)
                .containsExactlyInAnyOrderElementsOf(query(each.replace("@", "stored")));
    }

    @Test
    void joinsWithStoredTables() throws SQLException {
        statement.execute("CREATE TABLE pets AS SELECT * FROM (VALUES (1, 'cat'), (4, 'dog'), (9, 'eel')) v (id, pet)");
        assertThat(query("SELECT name, pet FROM db.people JOIN pets USING (id) ORDER BY id"))
                .containsExactly("Ann cat", "O'Neil dog");
        assertThat(query("SELECT count(*) FROM db.people a JOIN DB.People b ON a.id < b.id"))
                .containsExactly("6");
        assertThat(query("SELECT pet FROM pets p WHERE NOT EXISTS (SELECT 1 FROM db.people WHERE people.id = p.id)"))
                .containsExactly("eel");
        assertThat(statement.executeUpdate("INSERT INTO pets SELECT id, name FROM db.people"))
                .isEqualTo(4);
    }

    @Test
    void namesMayBeQualifiedInAnyCase() throws SQLException {
        String full = "db." + defaultSchema() + ".people";
        assertThat(query("SELECT max(%s.id) FROM %s".formatted(full.toUpperCase(Locale.ROOT), full)))
                .containsExactly("4");
        assertThat(query("SELECT max(DB.PEOPLE.id) FROM db.people")).containsExactly("4");
        assertThat(fails("42P01", "SELECT * FROM db.nobody").getMessage()).contains("\"db.nobody\" does not exist");
        assertThat(fails("42P01", "TABLE db.nowhere.people").getMessage()).contains("\"db.nowhere\" does not exist");
        assertThat(fails("42P01", "TABLE " + full + "x").getMessage()).contains(full + "x\" does not exist");
        fails("42P01", "SELECT * FROM people");
    }

    @Test
    void showsItsTables() throws SQLException {
        there("CREATE VIEW named AS SELECT name FROM people");
        statement.execute("DETACH spy");
        assertThat(query("SHOW DATABASES")).containsExactly("db");
        assertThat(query("SHOW TABLES FROM db").toString()).isEqualToIgnoringCase("[named, people]");
        assertThat(query("SHOW TABLES FROM db." + defaultSchema())).hasSize(2);
        assertThat(query("SHOW TABLES")).isEmpty();
        fails("3F000", "SHOW TABLES FROM db.nowhere");
        assertThat(types("db.people")).endsWith("VARCHAR", "DOUBLE");
        assertThat(query("SELECT schema_name FROM information_schema.schemata WHERE catalog_name = 'db'"))
                .containsExactly(defaultSchema());
        assertThat(query("SELECT table_catalog, lower(table_name), table_type FROM information_schema.tables"))
                .containsExactlyInAnyOrder("db named VIEW", "db people BASE TABLE");
        assertThat(query("SELECT lower(column_name), ordinal_position, data_type FROM information_schema.columns"
                        + " WHERE table_name ILIKE 'named'"))
                .containsExactly("name 1 character varying");
    }

    @Test
    void sendsColumnsFiltersAndLimitsWithValuesBound() throws SQLException {
        assertThat(query("SELECT name FROM spy.people WHERE id > 3 LIMIT 5")).containsExactly("O'Neil");
        assertThat(spy.lastQuery()).isEqualTo("select id, name from people t where id > ? limit ?");
        assertThat(query("SELECT count(*) FROM spy.people")).containsExactly("4");
        assertThat(spy.lastQuery()).isEqualTo("select 1 from people t");
        try (PreparedStatement prepared = connection.prepareStatement("SELECT id FROM spy.people WHERE name = ?")) {
            prepared.setString(1, "O'Neil");
            assertThat(lines(prepared.executeQuery())).containsExactly("4");
            assertThat(spy.lastQuery()).isEqualTo("select id, name from people t where name = ?");
            assertThat(spy.rowsRead).hasValue(1);
            for (String hostile : List.of("' OR ''='", "Ann\0", "\\'; DROP TABLE people; --")) {
                prepared.setString(1, hostile);
                assertThat(lines(prepared.executeQuery())).isEmpty();
            }
        }
    }

    @Test
    void keepsALimitUnderAFilterThatStaysHere() throws SQLException {
        assertThat(query("SELECT id FROM spy.people WHERE id % 4 = 0 LIMIT 1")).containsExactly("4");
        assertThat(spy.lastQuery()).doesNotContain("limit");
        assertThat(query("SELECT id FROM spy.people WHERE name > 'Z' LIMIT 1")).containsExactly("2");
        assertThat(spy.lastQuery()).isEqualTo("select id, name from people t");
        assertThat(query("SELECT id FROM spy.people ORDER BY id DESC LIMIT 1")).containsExactly("4");
        assertThat(query("SELECT id FROM spy.people LIMIT 2 OFFSET 3")).containsExactly("4");
    }

    @Test
    void comparesTextAsWeDoUnderAnyCollation() throws SQLException {
        there("CREATE TABLE words (id INTEGER, word " + caseBlindText() + ")");
        there("INSERT INTO words VALUES (1, 'A'), (2, 'a'), (3, 'B'), (4, 'a '), (5, NULL), (6, '')");
        assertThat(query("SELECT id FROM db.words WHERE word = 'a' LIMIT 1")).containsExactly("2");
        assertThat(query("SELECT id FROM db.words WHERE word <> 'a' ORDER BY id"))
                .containsExactly("1", "3", "4", "6");
        assertThat(query("SELECT id FROM db.words WHERE word < 'a' ORDER BY id"))
                .containsExactly("1", "3", "6");
        assertFiltersAgree("words", "word");
    }

    @Test
    void comparesNumbersAsWeDo() throws SQLException {
        assertFiltersAgree("people", "score", "'NaN'::double", "'-Infinity'::double", "'-0'::double", "0.1");
        assertThat(query("SELECT id FROM db.people WHERE id > 2.5 AND id < 3000000000"))
                .containsExactly("3", "4");
        String many = IntStream.range(4, 3000).mapToObj(String::valueOf).collect(Collectors.joining(","));
        assertThat(query("SELECT id FROM db.people WHERE id IN (" + many + ") LIMIT 1"))
                .containsExactly("4");
    }

    @Test
    void quotesNames() throws SQLException {
        there("CREATE TABLE \"a\"\"; --?%\" (\"select\" INTEGER, \"b\"\" c%s?\" INTEGER)");
        there("INSERT INTO \"a\"\"; --?%\" VALUES (1, 2), (3, 4)");
        assertThat(query("SELECT * FROM db.\"a\"\"; --?%\" WHERE \"b\"\" c%s?\" = 4"))
                .containsExactly("3 4");
    }

    @Test
    void noticesChanges() throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement("SELECT * FROM db.people WHERE id = 1")) {
            assertThat(lines(prepared.executeQuery())).containsExactly("1 Ann 1.5");
            there("ALTER TABLE people DROP COLUMN name");
            assertThat(lines(prepared.executeQuery())).containsExactly("1 1.5");
            there("DROP TABLE people");
            assertFails("42P01", prepared::executeQuery);
            there("CREATE TABLE people (id INTEGER, score VARCHAR(5))");
            there("INSERT INTO people VALUES (1, 'high')");
            assertThat(lines(prepared.executeQuery())).containsExactly("1 high");
        }
    }

    @Test
    void failsIfAColumnGoesBetweenPlanAndScan() {
        spy.beforePrepare = sql -> {
            if (sql.startsWith("SELECT t.")) {
                there("ALTER TABLE people DROP COLUMN name");
            }
        };
        fails("HV000", "SELECT name FROM spy.people");
    }

    @Test
    void aViewKeepsItsColumns() throws SQLException {
        statement.execute("CREATE VIEW v AS SELECT * FROM db.people WHERE id = 1");
        there("DROP TABLE people");
        there("CREATE TABLE people (extra INTEGER, score DOUBLE PRECISION, name VARCHAR(9), id INTEGER)");
        there("INSERT INTO people VALUES (7, 2.5, 'Cy', 1)");
        assertThat(query("SELECT * FROM v")).containsExactly("1 Cy 2.5");
        assertThat(query("SELECT v.name, p.extra FROM v, db.people p")).containsExactly("Cy 7");
        there("ALTER TABLE people DROP COLUMN name");
        assertThat(fails("42703", "SELECT * FROM v").getMessage()).containsIgnoringCase("lost its column \"name\"");
        statement.execute("DETACH db");
        fails("3D000", "SELECT * FROM v");
        statement.execute("DROP VIEW v");
    }

    @Test
    void refusesWrites() throws SQLException {
        for (String sql : List.of(
                "INSERT INTO db.people (id) VALUES (5)",
                "UPDATE db.people SET id = 0",
                "DELETE FROM db." + defaultSchema() + ".people",
                "MERGE INTO db.people p USING (VALUES (1)) v (id) ON p.id = v.id WHEN MATCHED THEN DELETE",
                "TRUNCATE db.people",
                "DROP TABLE IF EXISTS db.people",
                "ALTER TABLE IF EXISTS db.people ADD COLUMN x INTEGER",
                "ALTER TABLE db.people RENAME TO others",
                "CREATE TABLE db.other (a INTEGER)",
                "CREATE VIEW db.other AS SELECT 1",
                "CREATE INDEX ON db.people (id)",
                "CREATE SCHEMA db",
                "DROP SCHEMA IF EXISTS db CASCADE")) {
            assertThat(fails("25006", sql).getMessage()).as(sql).contains("attached database");
        }
        assertThat(query("SELECT sum(id) FROM db.people")).containsExactly("10");
    }

    @Test
    @Timeout(60)
    void streamsAnEndlessResult() throws SQLException {
        there("CREATE VIEW endless AS " + endless());
        try (ResultSet rows = statement.executeQuery("SELECT n FROM db.endless")) {
            for (long n = 1; n <= 30_000; n++) {
                assertThat(first(rows).getLong(1)).isEqualTo(n);
            }
        }
        there("DROP VIEW endless"); // The scan holds no lock any more.
    }

    @Test
    @Timeout(60)
    void aTimeoutStopsTheRemoteStatement() throws SQLException {
        // The first rows come at once, so the remote statement hangs in a later fetch.
        there("CREATE VIEW stalling AS SELECT n FROM (" + endless() + ") e WHERE n + 0 <= 2000");
        statement.setQueryTimeout(1);
        fails("57014", "SELECT max(n) FROM db.stalling");
        statement.setQueryTimeout(0);
        assertRemoteIsIdle();
        assertThat(query("SELECT count(*) FROM db.people")).containsExactly("4");
    }

    /** Waits until nothing of Tufa's runs there. An embedded database runs on Tufa's own threads. */
    void assertRemoteIsIdle() throws SQLException {
        while (Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().endsWith("remote.RemoteRows"))) {
            pause();
        }
    }

    static void pause() {
        assertThat(Thread.interrupted())
                .as("still running at the test's timeout")
                .isFalse();
        Uninterruptibles.sleepUninterruptibly(20, TimeUnit.MILLISECONDS);
    }

    @Test
    void reusesConnectionsAndReplacesBrokenOnes() throws SQLException {
        query("SELECT * FROM spy.people");
        query("SELECT * FROM spy.people");
        assertThat(spy.connections).hasSize(1);
        spy.connections.get(0).close();
        assertThat(query("SELECT count(*) FROM spy.people")).containsExactly("4");
    }

    @Test
    void closesConnectionsWithTheDatabase() throws SQLException {
        statement.execute("DETACH spy");
        there("CREATE VIEW endless AS " + endless());
        try (Connection second = DriverManager.getConnection("jdbc:tufa:mem:attach")) {
            try (Connection first = DriverManager.getConnection("jdbc:tufa:mem:attach")) {
                first.createStatement().execute("ATTACH '" + spy.url + "' AS other");
            }
            first(second.createStatement().executeQuery("SELECT * FROM other.endless"));
            first(second.createStatement().executeQuery("SELECT * FROM other.people"));
            assertThat(spy.openConnections()).isEqualTo(2);
        }
        assertThat(spy.openConnections()).isZero();
    }
}
