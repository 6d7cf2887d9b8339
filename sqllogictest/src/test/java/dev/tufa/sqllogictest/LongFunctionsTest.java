package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A function that would spend hours on one row stops when its statement is cancelled. */
final class LongFunctionsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT repeat('a', 60) ~ '^(a*)*(a*)*\\1\\2b'",
                "SELECT levenshtein(repeat('a', 3000000), repeat('b', 3000000))"
            })
    void stopsAtTheTimeout(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:");
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.executeQuery(sql).next())
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("57014"));
        }
    }
}
