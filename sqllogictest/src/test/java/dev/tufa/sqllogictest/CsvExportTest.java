package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvExportTest extends CsvTestBase {
    private static final ImmutableList<String> TEXTS = ImmutableList.of(
            "''",
            "NULL",
            "' a'",
            "'a '",
            "'a'",
            "' '",
            "'a,b;c|d'",
            "'\"'",
            "'a\"b\\'",
            "chr(10)",
            "'x' || chr(13)",
            "chr(9)",
            "'NA'",
            "'# x'",
            "chr(65279)",
            "'é😀'",
            "'sep=;'");

    private List<String> duckDbRows(String... statements) throws SQLException {
        try (Connection duckDb = Databases.openDuckDb()) {
            for (int index = 0; index < statements.length - 1; index++) {
                Databases.execute(duckDb, withPath(statements[index]));
            }
            return ExactRows.of(duckDb, withPath(statements[statements.length - 1]));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            BOOLEAN        | true
            TINYINT        | -128
            BIGINT         | '-9223372036854775808'
            REAL           | 0.1
            DOUBLE         | '-0.0'
            DOUBLE         | '-Infinity'
            DOUBLE         | 'NaN'
            DOUBLE         | '0.30000000000000004'
            DOUBLE         | '1.7976931348623157e308'
            DECIMAL(10,3)  | 1.234
            DECIMAL(38,4)  | -9999999999999999999999999999999999.9999
            BYTEA          | ''
            BYTEA          | 'a,b'
            UUID           | 'ffffffff-0000-0000-0000-000000000001'
            DATE           | '0001-01-01'
            DATE           | '12345-01-01'
            TIME           | '23:59:59.999999'
            TIMESTAMP      | '1969-12-31 23:59:59.999999'
            TIMESTAMPTZ    | '2024-03-31 02:30:00+02'
            INTERVAL       | '14 months -40 days 25:00:00.001'
            INTEGER[]      | [1, NULL]
            VARCHAR[]      | ['a,"b', '', NULL, 'NULL', ' c''d]']
            ROW(a INTEGER, b VARCHAR) | {'a': NULL, 'b': 'x, y'}
            MAP(VARCHAR, DOUBLE[])    | MAP {'k=': [1.5]}
            ROW(r ROW(s VARCHAR), b BYTEA, d DATE[])[] | [{'r': {'s': '}\\'}, 'b': 'a,b'::BYTEA, 'd': [DATE '2024-01-31']}]
            """)
    void eachTypeIsReadBackByUsAndByDuckDb(String type, String value) throws SQLException {
        run("CREATE TABLE t (i INTEGER, v %s); CREATE TABLE u (i INTEGER, v %<s)".formatted(type));
        run("INSERT INTO t VALUES (1, CAST(%s AS %s)), (2, NULL); COPY t TO $; COPY u FROM $".formatted(value, type));
        assertThat(rows("SELECT * FROM u")).isEqualTo(rows("SELECT * FROM t"));
        String written =
                "CREATE TABLE t AS FROM read_csv($, columns = {'i': 'INTEGER', 'v': '%s'}, header = true, allow_quoted_nulls = false)";
        assertThat(duckDbRows(written.formatted(type), "SELECT v::VARCHAR FROM t"))
                .isEqualTo(duckDbRows("SELECT CAST(%s AS %s)::VARCHAR UNION ALL SELECT NULL".formatted(value, type)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"HEADER", "DELIMITER ';'", "NULL 'NA'", "QUOTE '''', ESCAPE '\\'", "DELIMITER ' ', HEADER false"
            })
    void everyPairOfTextsIsReadBack(String options) throws SQLException {
        run("CREATE TABLE v AS SELECT * FROM (VALUES (%s)) AS v(s)".formatted(String.join("), (", TEXTS)));
        run("CREATE TABLE t AS SELECT x.s AS a, y.s AS b FROM v x, v y; CREATE TABLE u (a VARCHAR, b VARCHAR)");
        run("COPY t TO $ (%s); COPY u FROM $ (%<s)".formatted(options));
        List<String> expected = rows("SELECT * FROM t");
        assertThat(rows("SELECT * FROM u")).isEqualTo(expected);
        if (options.equals("HEADER")) {
            assertThat(rows("SELECT * FROM $")).isEqualTo(expected);
            assertThat(duckDbRows("SELECT * FROM read_csv($, allow_quoted_nulls = false)"))
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "[%s]", "{'a': %s}"})
    void bytesAsDuckDbWritesThemAreReadExactly(String shape) throws SQLException {
        String query = "SELECT %s AS v FROM (VALUES ('0061'), ('006162'), ('6122'), ('5c7a')) AS t(s)";
        duckDbRows("COPY (%s) TO $".formatted(query.formatted(shape.formatted("unhex(s)"))), "SELECT 1");
        String values = query.formatted(shape.formatted("decode(s, 'hex')"));
        run("CREATE TABLE t AS %s; CREATE TABLE u AS FROM t LIMIT 0; COPY u FROM $ (HEADER)".formatted(values));
        assertThat(rows("SELECT v::VARCHAR FROM u")).isEqualTo(rows("SELECT v::VARCHAR FROM t"));
    }

    @Test
    void aLastRowNamedTotalIsReadBack() throws SQLException {
        run("COPY (SELECT * FROM (VALUES ('north', 2), ('Total', 2)) AS t(region, n)) TO $");
        assertThat(rows("SELECT * FROM $")).containsExactly("'north' | 2", "'Total' | 2");
    }

    @Test
    void oneColumnKeepsItsNulls() throws SQLException {
        run("COPY (SELECT * FROM (VALUES (NULL), (''), (' '), (NULL)) AS t(s)) TO $");
        assertThat(rows("SELECT * FROM $")).containsExactly("null", "''", "' '", "null");
    }

    @Test
    void aSpreadsheetGetsNoFormulas() throws SQLException, IOException {
        run("""
                COPY (SELECT * FROM (VALUES ('=1+1', -1.5), ('+x', NULL), ('-x', 1), ('@x', 2), (' =x', 3), ('a=', 4))
                AS t("=a", b)) TO $ (SPREADSHEET)""");
        assertThat(Files.readString(path)).isEqualTo("\uFEFF" + """
                "'=a","b"
                "'=1+1",-1.5
                "'+x",
                "'-x",1.0
                "'@x",2.0
                "' =x",3.0
                "a=",4.0
                """.replace("\n", "\r\n"));
    }

    @Test
    void optionsChangeTheSpelling() throws SQLException {
        run("""
                COPY (SELECT 1.5 AS n, DATE '2024-01-31' AS d, 'x' AS s, 7 AS i) TO $
                (DECIMAL_SEPARATOR ',', DATEFORMAT '%d.%m.%Y', FORCE_QUOTE (s))""");
        assertThat(path).hasContent("n,d,s,i\n\"1,5\",31.01.2024,\"x\",7\n");
        assertFails("COPY (SELECT 1 AS n) TO $ (FORCE_QUOTE (m))", "22023", "force_quote");
        assertFails("COPY (SELECT 1 AS n) TO $ (NULL 'a,b')", "22023", "nullstr");
    }
}
