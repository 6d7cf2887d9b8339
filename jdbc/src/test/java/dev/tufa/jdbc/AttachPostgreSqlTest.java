package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs in databases of its own, on the server that {@code .ci/with-postgresql} starts or the variable names. */
@EnabledIfEnvironmentVariable(named = "TUFA_POSTGRESQL_URL", matches = ".+")
class AttachPostgreSqlTest extends AttachContract {
    private static final String SERVER = Strings.nullToEmpty(System.getenv("TUFA_POSTGRESQL_URL"));
    private static final List<String> DATABASES = new ArrayList<>();

    private static String shared = "";

    @BeforeAll
    static void createDatabase() throws SQLException {
        shared = create("UTF8");
    }

    private static String create(String encoding) throws SQLException {
        String name = "tufa_" + UUID.randomUUID().toString().replace("-", "");
        run(SERVER, "CREATE DATABASE " + name + " TEMPLATE template0 LOCALE 'C' ENCODING " + encoding);
        DATABASES.add(name);
        return SERVER.replaceFirst("(//[^/]*/)[^?]*", "$1" + name);
    }

    @AfterAll
    static void dropDatabases() throws SQLException {
        for (String name : DATABASES) {
            run(SERVER, "DROP DATABASE " + name + " WITH (FORCE)");
        }
    }

    private static void run(String url, String sql) throws SQLException {
        try (Connection server = DriverManager.getConnection(url);
                Statement command = server.createStatement()) {
            command.execute(sql);
        }
    }

    @Override
    String newDatabase() throws SQLException {
        run(shared, "DROP SCHEMA public CASCADE; CREATE SCHEMA public");
        return shared;
    }

    @Override
    String defaultSchema() {
        return "public";
    }

    @Override
    String endless() {
        return "SELECT generate_series(1, 1000000000000) AS n";
    }

    @Override
    String caseBlindText() throws SQLException {
        there("CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
        return "text COLLATE blind";
    }

    @Override
    void assertRemoteIsIdle() throws SQLException {
        String busy = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND state <> 'idle'"
                + " AND backend_type = 'client backend' AND pid <> pg_backend_pid()";
        try (Statement other = remote.createStatement()) {
            while (!lines(other.executeQuery(busy)).isEmpty()) {
                pause();
            }
        }
    }

    @Test
    void readsAndComparesEachTypeInAnyZone() throws SQLException {
        there("""
                CREATE TABLE kinds (id serial, b bool, s int2, r float4, d float8, n numeric(30, 2), free numeric,
                    c char(4), u uuid, dt date, ts timestamp, tz timestamptz, t time, bin bytea)""");
        there("""
                INSERT INTO kinds VALUES
                    (1, TRUE, -32768, 0.1, 'NaN', 1234567890123456789012345678.91, 0.125, 'ab',
                        'f0000000-0000-0000-0000-000000000001', '1582-10-10', '2024-03-31 02:30:00.000001',
                        '2024-01-01 01:00:00+01', '24:00', '\\x00ff'),
                    (2, FALSE, 1, 'NaN', '-0', -1, 1e20, 'ab c', '00000000-0000-0000-0000-000000000001', '10000-01-01',
                        '2024-03-31 03:00:00', '1800-10-27 00:30:00+00', '00:00', '')""");
        there("INSERT INTO kinds (id) VALUES (3)");
        statement.execute("SET time_zone = 'UTC'");
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Paris")); // It has no 02:30 on that day.
        try {
            statement.execute("DETACH db; ATTACH '" + url + "' AS db");
            assertThat(String.join(", ", types("db.kinds")))
                    .isEqualTo("INTEGER, BOOLEAN, SMALLINT, REAL, DOUBLE, DECIMAL(30,2), DECIMAL(38,10), VARCHAR, UUID,"
                            + " DATE, TIMESTAMP, TIMESTAMP WITH TIME ZONE, TIME, VARBINARY");
            assertThat(query("SELECT * FROM db.kinds WHERE id = 1"))
                    .containsExactly("1 true -32768 0.1 NaN 1234567890123456789012345678.91 0.1250000000 ab"
                            + " f0000000-0000-0000-0000-000000000001 1582-10-10 2024-03-31 02:30:00.000001"
                            + " 2024-01-01 00:00:00+00 24:00:00 \\x00ff");
            assertThat(query("SELECT * FROM db.kinds WHERE id = 3")).containsExactly("3" + " null".repeat(13));
            for (String column : List.of("b", "s", "d", "n", "free", "u", "dt", "ts", "tz")) {
                assertFiltersAgree("kinds", column);
            }
            assertFiltersAgree("kinds", "r", "0.1", "0.1::double");
            assertFiltersAgree("kinds", "c", "'ab  '");
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void readsOtherTypesAsTheirText() throws SQLException {
        there("CREATE TYPE mood AS ENUM ('sad', 'ok'); CREATE TYPE pair AS (a int, b int)");
        there("CREATE TABLE others (m mood, j jsonb, a int[], p pair, cash money, bits bit(2), z timetz, at point)");
        there("INSERT INTO others VALUES ('ok', '{\"a\":1}', '{1,2}', '(,)', 1.5, '10', '01:00+02', '(1,2)')");
        for (int run = 0; run < 7; run++) { // By default the driver goes over to a binary form at the sixth.
            assertThat(query("SELECT * FROM db.others WHERE m IN ('ok', 'none') AND p IS NOT NULL"))
                    .containsExactly("ok {\"a\": 1} {1,2} (,) $1.50 10 01:00:00+02 (1,2)");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "numeric, 0.33333333333333333333, 22003",
        "numeric, NaN, 22000",
        "numeric, Infinity, 22000",
        "'numeric(50)', 1000000000000000000000000000000000000000, 22003",
        "date, infinity, 22008",
        "date, 0044-03-15 BC, 22008",
        "timestamp, -infinity, 22008",
        "timestamptz, infinity, 22008"
    })
    void refusesWhatItCannotHoldExactlyUnlessReadAsText(String type, String value, String state) throws SQLException {
        there("CREATE TABLE odd AS SELECT CAST('" + value + "' AS " + type + ") AS v");
        assertThat(fails(state, "SELECT v FROM db.odd").getMessage()).contains(value, "(TEXT_COLUMNS 'odd.v')");
        statement.execute("DETACH db; ATTACH '" + url + "' AS db (TEXT_COLUMNS 'odd.v')");
        assertThat(query("SELECT v FROM db.odd")).containsExactly(value);
    }

    @Test
    void readsInAReadOnlyTransaction() throws SQLException {
        there("CREATE SEQUENCE numbers; CREATE VIEW writing AS SELECT nextval('numbers')");
        assertThat(fails("HV000", "SELECT * FROM db.writing").getMessage()).contains("25006");
    }

    @Test
    void needsOnlyTheColumnsThatItReads() throws SQLException {
        there("GRANT USAGE ON SCHEMA public TO pg_monitor; GRANT SELECT (id) ON people TO pg_monitor");
        statement.execute("DETACH db; ATTACH '" + url + "&options=-c%20role=pg_monitor' AS db");
        assertThat(query("SELECT sum(id) FROM db.people")).containsExactly("10");
        assertThat(fails("HV000", "SELECT name FROM db.people").getMessage()).contains("permission denied");
    }

    @Test
    void readsEveryKindOfRelation() throws SQLException {
        there("""
                CREATE MATERIALIZED VIEW frozen AS SELECT 1 AS n; CREATE TABLE parted (n int) PARTITION BY LIST (n);
                CREATE TABLE part PARTITION OF parted DEFAULT; INSERT INTO parted VALUES (2)""");
        assertThat(query("SELECT * FROM db.frozen, db.parted")).containsExactly("1 2");
        assertThat(query("SELECT relkind FROM db.pg_catalog.pg_class WHERE relname = 'frozen'"))
                .containsExactly("m");
    }

    @Test
    void findsNothingForTextThatTheServerCannotEncode() throws SQLException {
        String latin = create("LATIN1");
        run(latin, "CREATE TABLE words AS SELECT 'é' AS word");
        statement.execute("DETACH db; ATTACH '" + latin + "' AS db");
        assertThat(query("SELECT word FROM db.words WHERE word IN ('é', '日本')")).containsExactly("é");
    }

    @Test
    void keepsAWrongPasswordOutOfTheError() {
        String wrong = url.replaceFirst("\\?.*", "?user=nobody_here&password=hunter2");
        assertThat(Throwables.getStackTraceAsString(fails("08001", "ATTACH '" + wrong + "' AS other")))
                .contains("nobody_here")
                .doesNotContain("hunter2");
    }
}
