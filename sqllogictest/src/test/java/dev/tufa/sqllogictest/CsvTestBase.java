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
import org.junit.jupiter.api.io.TempDir;

/** A connection and one CSV file, which {@code $} stands for in SQL. */
abstract class CsvTestBase {
    Connection tufa;
    Path folder;
    Path path;
    private int files;

    @BeforeEach
    void connect(@TempDir Path temporary) throws SQLException {
        tufa = DriverManager.getConnection("jdbc:tufa:;time_zone=UTC");
        folder = temporary;
        path = folder.resolve("out.csv");
    }

    @AfterEach
    void disconnect() throws SQLException {
        tufa.close();
    }

    void write(String content) throws IOException {
        write(".csv", content.getBytes(StandardCharsets.UTF_8));
    }

    void write(String extension, byte[] content) throws IOException {
        path = Files.write(folder.resolve("f" + files++ + extension), content);
    }

    String withPath(String sql) {
        return sql.replace("$", "'" + path + "'");
    }

    void run(String sql) throws SQLException {
        Databases.execute(tufa, withPath(sql));
    }

    List<String> rows(String sql) throws SQLException {
        return ExactRows.of(tufa, withPath(sql));
    }

    void assertFails(String sql, String state, String... fragments) {
        assertThatThrownBy(() -> run(sql))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        e -> assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo(state))
                .hasMessageContainingAll(fragments);
    }
}
