package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value far beyond the sample has its say in the types, whatever the statement. */
class CsvSampleTest extends CsvTestBase {
    private void writeWithLast(String usual, String last) throws IOException {
        write("id,v\n" + ("1," + usual + "\n").repeat(100_000) + "2," + last + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            7          | 1.75                 | 1.75
            7          | n/a                  | 'n/a'
            7          | 02134                | '02134'
            7          | 12345678901234567891 | 12345678901234567891
            1.5        | "1,234.25"           | 1234.25
            ``         | 5                    | 5
            2024-01-31 | 2024-02-01 10:30     | 2024-02-01T10:30
            01/02/2024 | 13/02/2024           | 2024-02-13
            "1,234"    | "1,234,567"          | 1234567
            """)
    void aLateValueIsReadAsItIs(String usual, String last, String expected) throws IOException, SQLException {
        writeWithLast(usual, last);
        assertThat(rows("SELECT v FROM $ WHERE id = 2")).containsExactly(expected);
        assertThat(rows("SELECT v FROM $ WHERE id = 2")).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT v FROM $ LIMIT 1                               | 7.00
            SELECT v / 2 FROM $ LIMIT 1                           | 3.5
            SELECT sum(v) FROM $                                  | 700001.75
            SELECT CASE WHEN true THEN max(id) ELSE max(v) END FROM $ | 2.00
            SELECT count(*) FROM $ WHERE 1 / (v / 8) > 0          | 100001
            SELECT (SELECT min(v) FROM $ WHERE id = a.id) FROM $ a LIMIT 1 | 7.00
            SELECT max(v) FROM (SELECT v FROM $ LIMIT 5)          | 7.00
            """)
    void aFirstQueryHasTheTypesOfTheWholeFile(String sql, String expected) throws IOException, SQLException {
        writeWithLast("7", "1.75");
        assertThat(rows(sql)).containsExactly(expected);
    }

    @Test
    void aQueryThatSuitsOnlyTheFinalTypesRuns() throws IOException, SQLException {
        writeWithLast("7", "x");
        assertThat(rows("SELECT count(*) FROM $ WHERE v = 'x'")).containsExactly("1");
        writeWithLast("7", "x");
        assertFails("SELECT v + 1 FROM $ LIMIT 1", "42883", "VARCHAR");
    }

    @Test
    void metadataHasTheFinalTypes() throws IOException, SQLException {
        writeWithLast("7", "x");
        try (PreparedStatement statement = tufa.prepareStatement(withPath("SELECT v FROM $ WHERE id = ?"))) {
            assertThat(statement.getMetaData().getColumnType(1)).isEqualTo(Types.VARCHAR);
        }
        writeWithLast("7", "x");
        try (Statement statement = tufa.createStatement();
                ResultSet result = statement.executeQuery(withPath("SELECT v FROM $ LIMIT 0"))) {
            assertThat(result.getMetaData().getColumnType(1)).isEqualTo(Types.VARCHAR);
        }
        writeWithLast("7", "x");
        assertThat(rows("DESCRIBE SELECT v FROM $").get(0)).contains("VARCHAR");
    }

    @Test
    void writesHappenOnceAndWithTheFinalTypes() throws IOException, SQLException {
        writeWithLast("7", "1.75");
        run("CREATE TABLE t AS SELECT * FROM $ LIMIT 2");
        writeWithLast("7", "1.75");
        run("INSERT INTO t SELECT * FROM $");
        assertThat(rows("SELECT count(*), min(v) FROM t")).containsExactly("100003 | 1.75");
        writeWithLast("7", "1.75");
        Path out = folder.resolve("out.csv");
        run("COPY (SELECT v FROM $ LIMIT 1) TO '" + out + "'");
        assertThat(out).hasContent("v\n7.00\n");
    }

    @Test
    void eachFileOfAPatternHasItsSay() throws IOException, SQLException {
        writeWithLast("7", "1.75");
        writeWithLast("7", "007");
        assertThat(rows("SELECT v FROM '" + folder + "/*.csv' WHERE id = 2")).containsExactly("'1.75'", "'007'");
    }

    @Test
    void copyNeverWidens() throws IOException, SQLException {
        writeWithLast("7", "1.75");
        run("CREATE TABLE t (id INTEGER, v INTEGER)");
        assertFails("COPY t FROM $", "22P02", "line 100002, column \"v\"", "1.75");
        assertThat(rows("SELECT count(*) FROM t")).containsExactly("0");
    }

    @Test
    void aLateRaggedRowIsAnErrorWithItsLine() throws IOException, SQLException {
        writeWithLast("7", "8,9");
        assertFails("SELECT count(*) FROM $", "22P04", "line 100002", "store_rejects");
        assertThat(rows("SELECT count(*) FROM read_csv($, store_rejects = true)"))
                .containsExactly("100000");
        assertThat(rows("SELECT line, csv_line FROM reject_errors")).containsExactly("100002 | '2,8,9'");
    }
}
