package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttachSqliteTest extends AttachContract {
    @TempDir
    Path folder;

    @Override
    String newDatabase() {
        return "jdbc:sqlite:" + folder.resolve("test.db") + "?synchronous=OFF";
    }

    @Override
    String defaultSchema() {
        return "main";
    }

    @Override
    String endless() {
        return "WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up) SELECT n FROM up";
    }

    @Override
    String caseBlindText() {
        return "TEXT COLLATE NOCASE";
    }

    @Test
    void followsDeclaredTypesWhereTheValuesDo() throws SQLException {
        there("CREATE TABLE kinds (id TINYINT, r FLOAT, b BOOLEAN, n DECIMAL(10, 2), d DATE, ts DATETIME, bin BLOB)");
        there("""
                INSERT INTO kinds VALUES (1, 0.1, 1, 19.99, '2024-02-29', '2024-02-29 12:00:00.5', x'00ff'),
                    (5000000000, 9e999, 0, 3, '0001-01-01', '2024-03-01', x''), (3, NULL, NULL, NULL, NULL, NULL, NULL)""");
        assertThat(String.join(" ", types("db.kinds")))
                .isEqualTo("BIGINT DOUBLE BOOLEAN DECIMAL(10,2) DATE TIMESTAMP VARBINARY");
        assertThat(query("SELECT * FROM db.kinds"))
                .containsExactly(
                        "1 0.1 true 19.99 2024-02-29 2024-02-29 12:00:00.5 \\x00ff",
                        "5000000000 Infinity false 3.00 0001-01-01 2024-03-01 00:00:00 \\x",
                        "3" + " null".repeat(6));
        for (String column : List.of("r", "b", "n", "d", "ts")) {
            assertFiltersAgree("kinds", column);
        }
    }

    @Test
    void followsTheValuesWhereTheDeclaredTypeLeavesItOpen() throws SQLException {
        there("CREATE TABLE loose (id INTEGER, a, b, c, n DECIMAL(10, 2), ts TIMESTAMP, flag BOOLEAN, unset)");
        there("""
                INSERT INTO loose VALUES (1, 1, 1, 5, 0.1 + 0.2, 1700000000000, 2, NULL),
                    (2, 2, 2.5, 'x', 1, 0, 1, NULL), (3, 3, 3, '5', 1, 0, 1, NULL)""");
        assertThat(String.join(" ", types("db.loose")))
                .isEqualTo("BIGINT BIGINT DOUBLE VARCHAR DOUBLE BIGINT BIGINT VARCHAR");
        assertThat(query("SELECT n, ts, flag FROM db.loose WHERE id = 1"))
                .containsExactly("0.30000000000000004 1700000000000 2");
        assertThat(query("SELECT id FROM db.loose WHERE c = '5'")).containsExactly("1", "3");
        there("CREATE VIEW totals AS SELECT count(*) AS n, avg(b) AS mean, max(c) AS top FROM loose");
        assertThat(types("db.totals")).containsExactly("BIGINT", "DOUBLE", "VARCHAR");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INTEGER | 1.5                     | 22003
            INTEGER | 'abc'                   | 22000
            INTEGER | ''                      | 22000
            REAL    | 'n/a'                   | 22000
            TEXT    | x'00ff'                 | 22000
            TEXT    | CAST(x'41ff' AS TEXT)   | 22021
            """)
    void refusesAValueThatDoesNotFitItsColumn(String type, String value, String state) throws SQLException {
        there("CREATE TABLE odd (v " + type + ")");
        there("INSERT INTO odd VALUES (1), (" + value + ")");
        assertThat(fails(state, "SELECT v FROM db.odd").getMessage()).contains("column \"v\" of \"db.main.odd\"");
    }

    @Test
    void refusesALateMisfitUnlessReadAsText() throws SQLException {
        there("CREATE TABLE late (day DATE, n INTEGER)");
        there("INSERT INTO late SELECT '2024-01-01', n FROM (" + endless() + " LIMIT 2000)");
        there("INSERT INTO late VALUES ('2024-02-30', 0.1 + 0.2)");
        assertThat(fails("22000", "SELECT max(day) FROM db.late").getMessage())
                .contains("'2024-02-30' does not fit DATE", "(TEXT_COLUMNS 'late.day')");
        statement.execute("ATTACH '" + url + "' AS txt (TEXT_COLUMNS 'late.day, late.n')");
        assertThat(query("SELECT max(day), min(n) FROM txt.late")).containsExactly("2024-02-30 0.30000000000000004");
        statement.execute("DETACH txt");
    }

    @Test
    void readsTablesWithoutRowIdsOrWithComputedColumns() throws SQLException {
        there("CREATE TABLE keyed (k INTEGER PRIMARY KEY, twice AS (k * 2), note TEXT) WITHOUT ROWID");
        there("INSERT INTO keyed VALUES (4, char(65533))");
        assertThat(query("SELECT * FROM db.keyed")).containsExactly("4 8 \uFFFD");
    }

    @Test
    void opensOnlyADatabaseThatExists() throws IOException {
        fails("08001", "ATTACH 'jdbc:sqlite:" + folder.resolve("missing.db") + "' AS other");
        assertThat(folder.resolve("missing.db")).doesNotExist();
        Path text = Files.writeString(folder.resolve("text.db"), "This is not a database.\n".repeat(50));
        assertThatThrownBy(() -> statement.execute("ATTACH 'jdbc:sqlite:" + text + "' AS other"))
                .hasMessageContaining("not a database");
    }
}
