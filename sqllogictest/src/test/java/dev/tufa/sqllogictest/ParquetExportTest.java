package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The types, encodings, statistics and checksums of the Parquet files that Tufa writes, as DuckDB sees them. */
class ParquetExportTest {
    private Connection tufa;
    private Connection duckDb;
    private Path path;

    @BeforeEach
    void connect(@TempDir Path folder) throws SQLException {
        tufa = DriverManager.getConnection("jdbc:tufa:");
        duckDb = Databases.openDuckDb();
        path = folder.resolve("out.parquet");
    }

    @AfterEach
    void disconnect() throws SQLException {
        tufa.close();
        duckDb.close();
    }

    private void export(String query) throws SQLException {
        Databases.execute(tufa, "COPY (%s) TO '%s'".formatted(query, path));
    }

    private List<String> read(String query) throws SQLException {
        return ExactRows.of(duckDb, query.replace("$", "'" + path + "'"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "true",
                "(-128)::TINYINT",
                "(-32768)::SMALLINT",
                "(-2147483648)::INTEGER",
                "9223372036854775807",
                "'-0.0'::REAL",
                "'-Infinity'::DOUBLE",
                "(-9999999.99)::DECIMAL(9,2)",
                "(-9999999999999999.99)::DECIMAL(18,2)",
                "(-9999999999999999999999999999999999.9999)::DECIMAL(38,4)",
                "''",
                "'é'::BYTEA",
                "'ffffffff-0000-0000-0000-000000000001'::UUID",
                "DATE '0001-01-01'",
                "TIME '23:59:59.999999'",
                "TIMESTAMP '1969-12-31 23:59:59.999999'",
                "TIMESTAMPTZ '2024-03-31 02:30:00+02'",
                "INTERVAL '14 months 40 days 25:00:00.001'",
                "[[1, NULL], NULL, [3]]",
                "{'a': {'b': NULL::INTEGER}, 'c': [true, false]}",
                "MAP {1: [{'x': 1.5}], 2: NULL}"
            })
    void eachTypeKeepsItsTypeAndValue(String value) throws SQLException {
        String rows = "SELECT CASE WHEN i <> 1 THEN %s END AS v FROM range(3) AS t(i)".formatted(value);
        export(rows);
        String shown = "SELECT typeof(v), v::VARCHAR FROM ";
        assertThat(read(shown + "$")).isEqualTo(read(shown + "(" + rows.replace("'é'::BYTEA", "encode('é')") + ")"));
    }

    @Test
    void dictionariesGiveWayInMidChunkAndRowsKeepTheirOrder() throws SQLException {
        String rows = """
                SELECT i, i % 3 = 0 AS flag, (i - i % 3) AS thirds, 'text ' || (i - i % 4) AS quarters,
                  CASE WHEN i > 50000 THEN i % 70 END AS late, CASE WHEN i % 1000 < 40 THEN 7 ELSE i % 5 END AS runs,
                  CASE WHEN i % 9 = 0 THEN [i, NULL, i % 4] END AS items
                FROM range(260000) AS t(i)""";
        export(rows);
        assertThat(read("SELECT count(*) FROM $ a POSITIONAL JOIN (" + rows + ") b WHERE a IS DISTINCT FROM b"))
                .containsExactly("0");
        assertThat(read("""
                        SELECT path_in_schema, encodings LIKE '%DICTIONARY%' FROM parquet_metadata($)
                        WHERE row_group_id = 0 AND column_id IN (0, 2, 4) ORDER BY column_id""")).containsExactly("'i' | false", "'thirds' | true", "'late' | true");
    }

    @Test
    void statisticsAreTrueBoundsAndNanLeavesNone() throws SQLException {
        export("""
                SELECT nullif(i, 5) - 10 AS n, CASE i WHEN 7 THEN 'é' WHEN 8 THEN 'A' ELSE 'b' || i END AS s,
                  (i - 30000)::DECIMAL(38,1) AS wide, i::DOUBLE AS d,
                  CASE i WHEN 25000 THEN 'NaN'::DOUBLE ELSE 1 END AS nan
                FROM range(50000) AS t(i)""");
        assertThat(read("SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata($)"))
                .containsExactly(
                        "'-10' | '49989' | 1",
                        "'A' | 'é' | 0",
                        "'-30000.0' | '19999.0' | 0",
                        "'-0.0' | '49999.0' | 0",
                        "null | null | null");
        assertThat(read("SELECT count(*) FROM $ WHERE nan > 2")).containsExactly("1");
    }

    @Test
    void noRowsAndRepeatedNamesGiveAValidFile() throws SQLException {
        export("SELECT 1 AS a, 'x' AS A WHERE false");
        assertThat(read("SELECT column_name FROM (DESCRIBE FROM $)")).containsExactly("'a'", "'A_1'");
        assertThat(read("FROM $")).isEmpty();
    }

    @Test
    void aChangedByteFailsItsPagesChecksum() throws SQLException, IOException {
        Databases.execute(
                tufa,
                "COPY (SELECT 'needle' || i AS s FROM range(2000) t(i)) TO '%s' (COMPRESSION none)".formatted(path));
        String bytes = Files.readString(path, StandardCharsets.ISO_8859_1);
        Files.writeString(path, bytes.replace("needle1234", "noodle1234"), StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> ExactRows.of(tufa, "SELECT * FROM '" + path + "'"))
                .hasMessageContaining("checksum");
    }
}
