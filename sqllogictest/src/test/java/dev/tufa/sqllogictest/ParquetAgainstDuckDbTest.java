package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.jdbc.api.TufaConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parquet files that DuckDB writes give the same answers in Tufa as in DuckDB. */
class ParquetAgainstDuckDbTest {
    private static final String ROWS = """
            SELECT i AS id, i % 3 = 0 AS flag, (i % 255 - 127)::TINYINT AS tiny, nullif(i % 7, 3)::SMALLINT AS small,
              (hash(i) % 4294967296)::BIGINT - 2147483648 AS spread, (hash(i) >> 1)::BIGINT * (i % 3 - 1) AS big,
              (i % 256)::UTINYINT AS u8, (i * 31 % 65536)::USMALLINT AS u16, (hash(i) >> 32)::UINTEGER AS u32,
              hash(i) AS u64, (i * 0.25)::REAL AS single,
              CASE i % 500 WHEN 1 THEN 'NaN' WHEN 2 THEN '-0.0' WHEN 3 THEN NULL ELSE sqrt(i) END::DOUBLE AS root,
              (i % 90 * 0.5)::DECIMAL(4, 1) AS d4, (i * -1.25)::DECIMAL(15, 2) AS d15,
              hash(i)::DECIMAL(38, 4) * (i % 5 - 2) AS d38, DATE '1969-06-01' + (i // 5)::INTEGER AS day,
              make_timestamp(i * 86400123457 - 10000000000000) AS micros,
              make_timestamp(i * 1000 - 5000)::TIMESTAMP_MS AS millis, make_timestamp(i * 7 - 99)::TIMESTAMP_NS AS nanos,
              to_timestamp(i * 3600) AS instant, TIME '00:00' + to_microseconds(i * 1234567) AS clock,
              CASE WHEN i % 11 <> 0 THEN ['ant', 'bée', '', '猫'][1 + i % 4] END AS label,
              CASE WHEN i NOT BETWEEN 2000 AND 4500 THEN 'é' || i || repeat('x', i % 200) END AS note,
              ['red', 'green'][1 + i % 2]::ENUM('red', 'green') AS colour, unhex(md5(i::VARCHAR)) AS digest,
              md5((i % 50)::VARCHAR)::UUID AS token, NULL::INTEGER AS absent,
              to_months((i % 14)::INTEGER) + to_days((i % 40)::INTEGER) + to_milliseconds(i) AS span,
              CASE WHEN i % 13 <> 0 THEN list_transform(range(i % 4), lambda x: nullif(x + i % 3, 2)) END AS numbers,
              CASE WHEN i % 5 <> 0 THEN {'a': nullif(i % 3, 1), 'b': [['p' || i % 9, NULL], [], NULL]} END AS pair,
              CASE i % 3 WHEN 0 THEN MAP {'k': [{'x': i}], 'l': NULL} WHEN 1 THEN MAP {} END AS lookup
            FROM range(7000) AS t(i)""";
    private static final List<String> QUERIES = List.of(
            "SELECT * EXCLUDE (span), (day + span)::TIMESTAMP FROM $ WHERE id % 17 = 0 OR id BETWEEN 2040 AND 2060",
            "SELECT count(*) FROM $",
            "SELECT id, note, numbers, pair, lookup, d38, label FROM $ WHERE id % 3001 = 2900",
            "SELECT sum(d15), min(big), max(u32), count(note), sum(length(note)), max(day), count(pair) FROM $",
            "SELECT label, count(*), sum(d4) FROM $ WHERE small IN (1, 4) GROUP BY label ORDER BY label",
            "SELECT count(*) FROM $ WHERE label = 'bée' AND colour <> 'red' AND day >= DATE '1971-01-01' AND d4 < 7",
            "SELECT count(*) FROM $ WHERE label IS NULL OR note LIKE '%77x%'",
            "SELECT count(*), min(id) FROM $ WHERE note IS NULL",
            "SELECT count(*) FROM $ WHERE root > 1000",
            "SELECT count(*) FROM $ WHERE u64 > 18440000000000000000 AND u32 > 2147483648",
            "SELECT id FROM $ WHERE note = 'é6800'",
            "SELECT id, small FROM $ ORDER BY small DESC, id DESC LIMIT 3",
            "SELECT id, note FROM $ ORDER BY id DESC LIMIT 2",
            "SELECT a.id, a.note, b.label FROM $ a JOIN $ b ON a.id = b.id + 1 WHERE b.u16 = 62 OR b.u16 = 93 ORDER BY 1",
            "SELECT a.token, count(*) FROM $ a JOIN $ b ON a.label = b.label AND b.id = 5 GROUP BY 1 ORDER BY 2, min(a.id)");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "snappy, V1, 100000, DEFAULT",
        "snappy, V2, 2048, ARROW_SPILL",
        "uncompressed, V1, 2048, HEAP_TINY",
        "zstd, V2, 100000, THIRD_PARTY",
        "gzip, V1, 4096, ARROW",
        "lz4_raw, V2, 4096, HEAP_SPILL",
        "brotli, V1, 100000, HEAP"
    })
    void answersAgree(String codec, String version, int groupRows, Configuration configuration) throws SQLException {
        String file = "'" + folder.resolve("all.parquet") + "'";
        try (Connection duckDb = Databases.openDuckDb();
                Connection tufa = DriverManager.getConnection("jdbc:tufa:", configuration.properties())) {
            Databases.execute(
                    duckDb,
                    "COPY (%s) TO %s (COMPRESSION %s, PARQUET_VERSION %s, ROW_GROUP_SIZE %d)"
                            .formatted(ROWS, file, codec, version, groupRows));
            for (String query : QUERIES) {
                String sql = query.replace("$", file);
                assertThat(ExactRows.of(tufa, sql)).as(query).isEqualTo(ExactRows.of(duckDb, sql));
            }
            assertThat(tufa.unwrap(TufaConnection.class).reservedBytes()).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "snappy, 100000, DEFAULT",
        "zstd, 1000, ARROW_SPILL",
        "uncompressed, 2048, HEAP_TINY",
        "gzip, 4096, THIRD_PARTY",
        "lz4, 500, ARROW"
    })
    void duckDbReadsWhatTufaWrites(String codec, int groupRows, Configuration configuration) throws SQLException {
        String original = "'" + folder.resolve("original.parquet") + "'";
        String copy = "'" + folder.resolve("copy.parquet") + "'";
        try (Connection duckDb = Databases.openDuckDb();
                Connection tufa = DriverManager.getConnection("jdbc:tufa:", configuration.properties())) {
            Databases.execute(duckDb, "COPY (%s) TO %s".formatted(ROWS, original));
            Databases.execute(
                    tufa,
                    "COPY (SELECT * FROM %s) TO %s (COMPRESSION %s, ROW_GROUP_SIZE %d)"
                            .formatted(original, copy, codec, groupRows));
            for (String query : QUERIES) {
                List<String> expected = ExactRows.of(duckDb, query.replace("$", original));
                assertThat(ExactRows.of(duckDb, query.replace("$", copy)))
                        .as(query)
                        .isEqualTo(expected);
                assertThat(ExactRows.of(tufa, query.replace("$", copy)))
                        .as(query)
                        .isEqualTo(expected);
            }
            assertThat(ExactRows.of(duckDb, "SELECT id FROM (FROM %s EXCEPT ALL FROM %s)".formatted(original, copy)))
                    .isEmpty();
        }
    }

    /** The last row group is overwritten, so a query can succeed only by skipping it. */
    @Test
    void filtersJoinsAndBoundsSkipRowGroups() throws SQLException, IOException {
        Path path = folder.resolve("groups.parquet");
        String file = "'" + path + "'";
        try (Connection duckDb = Databases.openDuckDb();
                Connection tufa = DriverManager.getConnection("jdbc:tufa:;threads=1")) {
            Databases.execute(
                    duckDb,
                    "COPY (SELECT i, 'v' || i AS s FROM range(6000) t(i)) TO " + file + " (ROW_GROUP_SIZE 2048)");
            byte[] bytes = Files.readAllBytes(path);
            for (String offset : ExactRows.of(
                    duckDb, "SELECT data_page_offset FROM parquet_metadata(" + file + ") WHERE row_group_id = 2")) {
                bytes[Integer.parseInt(offset)] = 0;
            }
            Files.write(path, bytes);
            assertThat(Answer.of(tufa, "SELECT max(s) FROM " + file, true).error())
                    .startsWith("XX001");
            for (String rest : List.of(
                    "WHERE i = 0",
                    "WHERE s IN ('u', 'v0')",
                    "JOIN (VALUES (0), (-5)) AS v(n) ON i = n",
                    "ORDER BY i LIMIT 1",
                    "LIMIT 1")) {
                assertThat(ExactRows.of(tufa, "SELECT s FROM " + file + " " + rest))
                        .as(rest)
                        .containsExactly("'v0'");
            }
        }
    }

    /** A key that ascends is grouped as it streams by. One that falls anywhere, or has a NULL, must not be. */
    @ParameterizedTest
    @CsvSource({"-1, 0", "2048, 5", "2140, 5", "2150, 5", "4999, 5", "4999, NULL", "4999, -9223372036854775800"})
    void groupingOnAKeyThatNearlyAscends(int row, String key) throws SQLException {
        String file = "'" + folder.resolve("keys.parquet") + "'";
        try (Connection duckDb = Databases.openDuckDb();
                Connection tufa =
                        DriverManager.getConnection("jdbc:tufa:;internal.batch_rows=92;internal.segment_rows=300")) {
            Databases.execute(
                    duckDb,
                    "COPY (SELECT if(i = %d, %s, i // 3) AS k, i FROM range(5000) t(i)) TO %s (ROW_GROUP_SIZE 2048)"
                            .formatted(row, key, file));
            String sql = "SELECT k, count(*), sum(i) FROM " + file + " GROUP BY k ORDER BY k";
            assertThat(ExactRows.of(tufa, sql)).isEqualTo(ExactRows.of(duckDb, sql));
        }
    }

    /** DuckDB makes one page of each of these columns, several times larger than the memory limit. */
    @ParameterizedTest
    @CsvSource({"snappy, V1", "zstd, V1", "uncompressed, V2"})
    void hugeRowGroupNeedsLittleMemory(String codec, String version) throws SQLException {
        String file = "'" + folder.resolve("huge.parquet") + "'";
        try (Connection duckDb = Databases.openDuckDb();
                Connection tufa = DriverManager.getConnection("jdbc:tufa:;memory_limit=4MB")) {
            Databases.execute(
                    duckDb,
                    ("COPY (SELECT i, 'row number ' || nullif(i, 7) AS s FROM range(1200000) t(i)) TO %s"
                                    + " (COMPRESSION %s, PARQUET_VERSION %s, ROW_GROUP_SIZE 10000000)")
                            .formatted(file, codec, version));
            assertThat(ExactRows.of(tufa, "SELECT sum(i), count(s), max(s) FROM " + file))
                    .containsExactly("719999400000 | 1199999 | 'row number 999999'");
        }
    }
}
