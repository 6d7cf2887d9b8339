package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The files of csv-spectrum and of W3C's csvw tests, in the folder {@code csv} under TUFA_FORMAT_FILES. */
@EnabledIfEnvironmentVariable(named = "TUFA_FORMAT_FILES", matches = ".+")
class PublicCsvFilesTest extends CsvTestBase {
    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(System.getenv("TUFA_FORMAT_FILES"), "csv"))) {
            return files.filter(file -> file.toString().endsWith(".csv"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void givesItsPublishedValues(Path file) throws IOException, SQLException {
        path = file;
        ObjectMapper json = new ObjectMapper();
        JsonNode answer = json.readTree(
                Path.of(file.toString().replaceAll("csv$", "json")).toFile());
        List<JsonNode> expected = new ArrayList<>();
        if (answer.isArray()) {
            answer.forEach(expected::add);
        } else {
            answer.at("/tables/0/row").forEach(row -> expected.add(row.at("/describes/0")));
        }
        assertThat(cells().stream().map(json::<JsonNode>valueToTree).toList()).isEqualTo(expected);
        assertThat(rows("SELECT * FROM $")).hasSameSizeAs(expected);
    }

    /** Returns each row's cells by name, without the NULLs. */
    private List<Map<String, String>> cells() throws SQLException {
        List<Map<String, String>> rows = new ArrayList<>();
        try (Statement statement = tufa.createStatement();
                ResultSet result = statement.executeQuery(withPath("SELECT * FROM read_csv($, all_varchar = true)"))) {
            while (result.next()) {
                Map<String, String> row = new HashMap<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    if (result.getString(column) != null) {
                        row.put(result.getMetaData().getColumnLabel(column), result.getString(column));
                    }
                }
                rows.add(row);
            }
        }
        return rows;
    }
}
