package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The files of apache/parquet-testing, in the folder {@code parquet} under TUFA_FORMAT_FILES. */
@EnabledIfEnvironmentVariable(named = "TUFA_FORMAT_FILES", matches = ".+")
class PublicParquetFilesTest {
    /** The files that must be refused, with the SQLSTATE and the words that say why. */
    private static final Map<String, List<String>> REFUSED = Map.of(
            "datapage_v1-corrupt-checksum", List.of("XX001", "fails its checksum"),
            "rle-dict-uncompressed-corrupt-checksum", List.of("XX001", "fails its checksum"),
            "int96_from_spark", List.of("22008", "row 6", "years run from 1 to 99999"),
            "large_string_map.brotli", List.of("53200", "out of memory"));
    /** DuckDB cannot read these, so each has a test of its own. */
    private static final Set<String> NOT_FOR_DUCKDB = Set.of("byte_stream_split_extended.gzip", "map_no_value");

    private Connection tufa;

    @BeforeEach
    void connect() throws SQLException {
        tufa = DriverManager.getConnection("jdbc:tufa:;memory_limit=128MB;backend=heap");
    }

    @AfterEach
    void disconnect() throws SQLException {
        tufa.close();
    }

    private static Path folder() {
        return Path.of(System.getenv("TUFA_FORMAT_FILES"), "parquet");
    }

    private static String quoted(String stem) {
        return "'" + folder().resolve(stem + ".parquet") + "'";
    }

    static List<String> stems() throws IOException {
        try (Stream<Path> files = Files.list(folder())) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".parquet"))
                    .map(name -> name.substring(0, name.lastIndexOf('.')))
                    .filter(stem -> !NOT_FOR_DUCKDB.contains(stem))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("stems")
    void givesItsExpectedValues(String stem) throws SQLException {
        String query = "SELECT * FROM " + quoted(stem);
        if (REFUSED.containsKey(stem)) {
            assertThat(Answer.of(tufa, query, true).error()).contains(stem).contains(REFUSED.get(stem));
            return;
        }
        Path expected = folder().resolve(stem + "_expect.csv");
        try (Connection duckDb = Databases.openDuckDb()) {
            if (Files.exists(expected)) {
                assertThat(Answer.of(tufa, query, true))
                        .isEqualTo(Answer.of(duckDb, "FROM read_csv('" + expected + "', all_varchar = true)", true))
                        .matches(answer -> !answer.failed());
            } else {
                assertThat(ExactRows.of(tufa, query)).isEqualTo(ExactRows.of(duckDb, query));
            }
        }
    }

    /** Each type is there twice, once in the PLAIN encoding. */
    @Test
    void splitStreamsGiveThePlainValues() throws SQLException {
        for (String type : List.of("float16", "float", "double", "int32", "int64", "flba5", "decimal")) {
            String from = " FROM " + quoted("byte_stream_split_extended.gzip");
            assertThat(ExactRows.of(tufa, "SELECT " + type + "_byte_stream_split" + from))
                    .hasSize(200)
                    .isEqualTo(ExactRows.of(tufa, "SELECT " + type + "_plain" + from));
        }
    }

    @Test
    void mapWithoutValuesIsAListOfKeys() throws SQLException {
        assertThat(ExactRows.of(tufa, "SELECT * FROM " + quoted("map_no_value")))
                .containsExactly(
                        "{1=null, 2=null, 3=null} | [1, 2, 3] | [1, 2, 3]",
                        "{4=null, 5=null, 6=null} | [4, 5, 6] | [4, 5, 6]",
                        "{7=null, 8=null, 9=null} | [7, 8, 9] | [7, 8, 9]");
    }

    @Test
    void sparkTimestampsWithinRangeAreRead() throws SQLException {
        assertThat(ExactRows.of(
                        tufa, "SELECT epoch_us(a) FROM (SELECT a FROM " + quoted("int96_from_spark") + " LIMIT 5) t"))
                .containsExactly(
                        "1704141296123456", "1704070800000000", "253402225200000000", "1735599600000000", "null");
    }
}
