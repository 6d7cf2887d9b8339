package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.registry.Registry;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The registry's functions give DuckDB's answers, except where PostgreSQL has the function and decides otherwise. */
final class FunctionsAgainstDuckDbTest {
    private static final int ROWS = 25;

    /** PostgreSQL's function gives other values. The scripts in {@code slt/function} hold its answers. */
    private static final Set<String> DIFFERENT = Set.of(
            "->",
            "->>",
            "<<",
            ">>",
            "~",
            "levenshtein",
            "regexp_replace",
            "reverse",
            "to_hex",
            "regexp_split_to_array",
            "string_to_array");

    /** Differences that the reference states. */
    private static final List<String> STATED = List.of(
            // PostgreSQL refuses what is outside the function's domain.
            "(a?(sin|cos|tan|cot)h?|log2?|chr|overlay|split_part|json_array_length)\\(.* not an error",
            // PostgreSQL adds nothing where the filler is empty.
            "[lr]pad\\(.*'' AS VARCHAR\\)\\) should give an error.*",
            // In PostgreSQL a negative length repeats text.
            "overlay\\(.*CAST\\('-.*",
            // Our types hold no such value.
            ".*(\\(BC\\).*|give '\\d{6}-.*| age\\(.*) not an error",
            // DuckDB takes a NULL group for no match.
            "regexp_extract\\(.*NULL AS INTEGER.* not NULL");

    @Test
    void functionsAgree() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("autoinstall_known_extensions", "false");
        try (Connection tufa = DriverManager.getConnection("jdbc:tufa:");
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", properties)) {
            for (Connection connection : List.of(tufa, duckDb)) {
                try (Statement statement = connection.createStatement()) {
                    statement.execute("SET TIME ZONE 'America/New_York'");
                }
            }
            FunctionComparison comparison = new FunctionComparison(tufa, duckDb, ROWS);
            for (String name : Registry.names()) {
                if (!DIFFERENT.contains(name)) {
                    comparison.compare(name);
                }
            }
            assertThat(comparison.differences())
                    .filteredOn(difference -> STATED.stream().noneMatch(known -> difference.matches("(?s)" + known)))
                    .isEmpty();
            assertThat(comparison.compared()).contains("lpad", "regexp_extract", "json_extract", "strftime", "&");
        }
    }
}
