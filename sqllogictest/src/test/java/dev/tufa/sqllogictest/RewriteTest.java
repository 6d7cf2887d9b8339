package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.planner.optimize.Rewrite;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No optional rewrite of the optimiser changes an answer. */
class RewriteTest {
    private static final RandomQueries GENERATOR = new RandomQueries(1);
    private static final List<String> TABLES = GENERATOR.tables();
    private static final List<String> QUERIES = Stream.concat(
                    Stream.generate(GENERATOR::nested)
                            .filter(sql -> sql.length() < 1000)
                            .limit(200),
                    Stream.generate(GENERATOR::star).limit(50))
            .toList();

    /** The answers when every rewrite is off. */
    private static final Map<String, List<String>> PLAIN = new LinkedHashMap<>();

    @BeforeAll
    static void answerWithoutRewrites() throws SQLException {
        PLAIN.putAll(answers(Rewrite.values()));
    }

    @Test
    void answersAgreeWithEveryRewriteOn() throws SQLException {
        assertAgree(answers());
    }

    @ParameterizedTest
    @EnumSource
    void answersAgreeWithOneRewriteOff(Rewrite rewrite) throws SQLException {
        assertAgree(answers(rewrite));
    }

    private static void assertAgree(Map<String, List<String>> answers) {
        PLAIN.forEach((sql, rows) -> assertThat(answers.get(sql)).as(sql).isEqualTo(rows));
    }

    private static Properties without(Rewrite... rewrites) {
        Properties properties = new Properties();
        properties.setProperty(
                "internal.disabled_rewrites",
                Stream.of(rewrites)
                        .map(rewrite -> rewrite.name().toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining(",")));
        return properties;
    }

    private static Map<String, List<String>> answers(Rewrite... disabled) throws SQLException {
        Map<String, List<String>> answers = new LinkedHashMap<>();
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:", without(disabled));
                Statement statement = connection.createStatement()) {
            for (String sql : TABLES) {
                statement.execute(sql);
            }
            for (String sql : QUERIES) {
                answers.put(sql, sortedRows(statement, sql));
            }
        }
        return answers;
    }

    private static List<String> sortedRows(Statement statement, String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                StringJoiner row = new StringJoiner(" ");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(String.valueOf(result.getString(column)));
                }
                rows.add(row.toString());
            }
        }
        Collections.sort(rows);
        return rows;
    }
}
