package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttachH2Test extends AttachContract {
    @Override
    String newDatabase() {
        return "jdbc:h2:mem:" + UUID.randomUUID();
    }

    @Override
    String defaultSchema() {
        return "PUBLIC";
    }

    @Override
    String endless() {
        return "SELECT x AS n FROM system_range(1, 1000000000000)";
    }

    @Override
    String caseBlindText() {
        return "VARCHAR_IGNORECASE";
    }

    @Test
    void readsAndComparesEachType() throws SQLException {
        there("""
                CREATE TABLE kinds (id TINYINT, b BOOLEAN, r REAL, f FLOAT(10), d DOUBLE, n NUMERIC(30, 2), df DECFLOAT,
                    c CHAR(4), u UUID, dt DATE, ts TIMESTAMP, tz TIMESTAMP WITH TIME ZONE, t TIME(6), bin VARBINARY)""");
        there("""
                INSERT INTO kinds VALUES
                    (1, TRUE, 0.1, 0.5, 'NaN', 1234567890123456789012345678.91, 0.125, 'ab',
                        'f0000000-0000-0000-0000-000000000001', '1582-10-10', '2024-03-31 02:30:00.000001',
                        '2024-01-01 01:00:00+01', '23:59:59.5', X'00ff'),
                    (2, FALSE, 0.3, 1, 0.1, -1, 1e20, 'ab c', '00000000-0000-0000-0000-000000000001', '10000-01-01',
                        '0001-01-01 00:00:00', '2023-12-31 23:30:00-01', '00:00', X'')""");
        there("INSERT INTO kinds (id) VALUES (3)");
        statement.execute("SET time_zone = 'UTC'");
        assertThat(String.join(", ", types("db.kinds")))
                .isEqualTo("TINYINT, BOOLEAN, REAL, REAL, DOUBLE, DECIMAL(30,2), DECIMAL(38,10), VARCHAR, UUID, DATE,"
                        + " TIMESTAMP, TIMESTAMP WITH TIME ZONE, TIME, VARBINARY");
        assertThat(query("SELECT * FROM db.kinds WHERE id = 1"))
                .containsExactly("1 true 0.1 0.5 NaN 1234567890123456789012345678.91 0.1250000000 ab"
                        + " f0000000-0000-0000-0000-000000000001 1582-10-10 2024-03-31 02:30:00.000001"
                        + " 2024-01-01 00:00:00+00 23:59:59.5 \\x00ff");
        assertThat(query("SELECT * FROM db.kinds WHERE id = 3")).containsExactly("3" + " null".repeat(13));
        for (String column : List.of("b", "r", "d", "n", "df", "c", "u", "dt", "ts", "tz")) {
            assertFiltersAgree("kinds", column);
        }
    }

    @Test
    void refusesWhatItCannotHoldExactlyUnlessReadAsText() throws SQLException {
        there("CREATE TABLE odd (id INT, n NUMERIC(50), ts TIMESTAMP(9), t TIME(9), list INT ARRAY, e ENUM('x'))");
        there("INSERT INTO odd VALUES (1, 1e40, '2020-01-01 00:00:00.000000001', '23:59:59.999999999', ARRAY[1], 'x')");
        assertThat(fails("22003", "SELECT n FROM db.odd").getMessage())
                .contains("db.PUBLIC.ODD", "1" + "0".repeat(40), "(TEXT_COLUMNS 'ODD.N')");
        fails("22008", "SELECT ts FROM db.odd");
        fails("22008", "SELECT t FROM db.odd");
        assertThat(fails("0A000", "SELECT list FROM db.odd").getMessage()).contains("INTEGER ARRAY");
        assertThat(query("SELECT id, e FROM db.odd WHERE e <> 'no such label'")).containsExactly("1 x");
        statement.execute("ATTACH '" + url + "' AS txt (TEXT_COLUMNS 'odd.n, odd.t,odd.list')");
        assertThat(query("SELECT n, t, list FROM txt.odd"))
                .containsExactly("1" + "0".repeat(40) + " 23:59:59.999999999 [1]");
    }

    @Test
    void tellsApartSchemasTablesAndNamesThatDifferInCase() throws SQLException {
        there("CREATE SCHEMA people; CREATE TABLE people.people AS SELECT 7 AS id");
        assertThat(query("SELECT count(*), max(b.id) FROM db.people a, db.people.people b"))
                .containsExactly("4 7");
        there("CREATE TABLE \"people\" AS SELECT 8 AS id; CREATE TABLE twins AS SELECT 1 AS \"a\", 2 AS \"A\"");
        assertThat(query("SELECT max(a.id), max(b.id) FROM db.\"people\" a, db.\"PEOPLE\" b"))
                .containsExactly("8 4");
        fails("42P09", "SELECT * FROM db.People");
        fails("0A000", "SELECT * FROM db.twins");
    }

    @Test
    void failsIfATypeChangesBetweenPlanAndScan() {
        spy.beforePrepare = sql -> {
            if (sql.startsWith("SELECT t.")) {
                there("ALTER TABLE people ALTER COLUMN id SET DATA TYPE DOUBLE");
            }
        };
        fails("40001", "SELECT id FROM spy.people");
    }

    @Test
    void asksOnlyAboutExactNumbersOfAProductThatItDoesNotKnow() throws SQLException {
        spy.answers.put("getDatabaseProductName", "Other");
        statement.execute("DETACH spy; ATTACH '" + spy.url + "' AS spy");
        assertThat(query("SELECT id FROM spy.people WHERE id > 1 AND name = 'bob'"))
                .containsExactly("2");
        assertThat(spy.lastQuery()).isEqualTo("select id, name from people t where id > ?");
        assertThat(query("SELECT id FROM spy.people WHERE id > 1 LIMIT 2")).containsExactly("2", "3");
        assertThat(spy.rowsRead).hasValue(2);
    }

    @Test
    void widensUnsignedIntegers() throws SQLException {
        there("CREATE TABLE counts (a TINYINT, b SMALLINT, c INT, d BIGINT)");
        spy.answers.put("isSigned", false);
        assertThat(types("spy.counts")).containsExactly("SMALLINT", "INTEGER", "BIGINT", "DECIMAL(20,0)");
    }

    @Test
    void makesNoFileForAWrongPath(@TempDir Path folder) {
        fails("08001", "ATTACH 'jdbc:h2:" + folder.resolve("missing") + "' AS other");
        assertThat(folder).isEmptyDirectory();
    }
}
