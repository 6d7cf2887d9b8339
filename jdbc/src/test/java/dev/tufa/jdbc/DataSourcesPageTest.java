package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the examples of a page on files in order, in an empty folder. A comment gives the rows of its query. */
class DataSourcesPageTest extends JdbcTestBase {
    private static final Pattern BLOCK = Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL);
    private static final Pattern EXAMPLE = Pattern.compile("(.*); *(?:-- (.*))?");
    private static final Pattern PATH = Pattern.compile("'(?=by_year|[\\w?]+\\.[a-z.]+')");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "data-sources.md",
                "csv.md",
                "parquet.md",
                "json.md",
                "arrow.md",
                "transactions.md",
                "settings.md"
            })
    void examplesHold(String name, @TempDir Path folder) throws IOException, SQLException {
        String page = Files.readString(Path.of(Files.isDirectory(Path.of("docs")) ? "docs" : "../docs", name));
        List<String> lines = BLOCK.matcher(page)
                .results()
                .flatMap(block -> block.group(1).lines())
                .toList();
        assertThat(lines).isNotEmpty();
        for (String line : lines) {
            MatchResult example = EXAMPLE.matcher(line).results().findFirst().orElseThrow();
            String sql = PATH.matcher(example.group(1)).replaceAll(Matcher.quoteReplacement("'" + folder + "/"));
            assertThat(statement.execute(sql) ? text(statement.getResultSet()) : null)
                    .as(line)
                    .isEqualTo(example.group(2));
        }
    }

    private static String text(ResultSet result) throws SQLException {
        StringJoiner rows = new StringJoiner(" | ");
        while (result.next()) {
            StringJoiner row = new StringJoiner(", ");
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                row.add(Objects.toString(result.getString(column), "NULL"));
            }
            rows.add(row.toString());
        }
        return rows.toString();
    }
}
