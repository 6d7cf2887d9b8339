package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.tufa.planner.function.Operators;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** {@code docs/functions.md} lists every scalar function, and its examples give what it says. */
final class FunctionsPageTest {
    private static final Pattern CODE = Pattern.compile("`([^`]+)`");

    /** A name, or in {@code a ~ b} the operator. */
    private static final Pattern NAME = Pattern.compile("(?:[a-z]+ (?=\\W))?([a-z_0-9]+|[^\\w ]+)");

    /** A row of a table. An example that calls the first name is tried with each of the others too. */
    private record Entry(List<String> names, String example, String result) {
        Stream<String> examples() {
            String first = "\\b" + Pattern.quote(names.get(0)) + "\\(";
            return names.stream()
                    .map(name -> example.replaceFirst(first, name + "("))
                    .distinct();
        }
    }

    private static List<Entry> entries() throws IOException {
        Path page = Path.of("docs", "functions.md");
        List<Entry> entries = new ArrayList<>();
        for (String line :
                Files.readAllLines(Files.exists(page) ? page : Path.of("..").resolve(page))) {
            if (line.startsWith("| `")) {
                List<String> cells = Splitter.on(" | ").splitToList(line);
                assertThat(cells).as(line).hasSize(4);
                List<String> names = code(cells.get(0)).stream()
                        .map(form -> NAME.matcher(form)
                                .results()
                                .findFirst()
                                .orElseThrow()
                                .group(1))
                        .toList();
                entries.add(new Entry(
                        names, code(cells.get(2)).get(0), code(cells.get(3)).get(0)));
            }
        }
        return entries;
    }

    private static List<String> code(String cell) {
        return CODE.matcher(cell)
                .results()
                .map(span -> span.group(1).replace("\\|", "|"))
                .toList();
    }

    @Test
    void everyFunctionIsListed() throws IOException {
        Set<String> listed =
                entries().stream().flatMap(entry -> entry.names().stream()).collect(Collectors.toSet());
        // A name with a space in it is the planner's own.
        assertThat(Operators.scalarNames())
                .filteredOn(name -> !name.contains(" ") && !listed.contains(name))
                .isEmpty();
    }

    @TestFactory
    Stream<DynamicTest> examplesHold() throws IOException {
        return entries().stream()
                .flatMap(entry -> entry.examples()
                        .map(example -> DynamicTest.dynamicTest(
                                example,
                                () -> assertThat(evaluate(example)).as(example).isEqualTo(entry.result()))));
    }

    private static String evaluate(String expression) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:;time_zone=UTC");
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT CAST((" + expression + ") AS VARCHAR)")) {
            assertThat(row.next()).isTrue();
            return Objects.toString(row.getString(1), "NULL");
        }
    }
}
