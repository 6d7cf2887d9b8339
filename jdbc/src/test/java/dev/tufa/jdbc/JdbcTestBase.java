package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tufa.jdbc.api.TufaConnection;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A private database for each test, and a check that the test leaves no memory reserved. */
abstract class JdbcTestBase {
    Connection connection;
    Statement statement;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:tufa:");
        statement = connection.createStatement();
    }

    @AfterEach
    void disconnect() throws SQLException {
        try (Connection closing = connection) {
            if (!closing.isClosed()) {
                statement.close();
                assertThat(closing.unwrap(TufaConnection.class).reservedBytes()).isZero();
            }
        }
    }

    /** Makes a table of the numbers 0 to 99,999. */
    void createNumbers() throws SQLException {
        statement.execute("CREATE TABLE digits (d INTEGER)");
        statement.execute("INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)");
        statement.execute("""
                CREATE TABLE numbers AS SELECT a.d + 10 * b.d + 100 * c.d + 1000 * d.d + 10000 * e.d AS n
                FROM digits a, digits b, digits c, digits d, digits e""");
    }

    /** Runs a query and moves to its first row. */
    ResultSet row(String sql) throws SQLException {
        return first(statement.executeQuery(sql));
    }

    static ResultSet first(ResultSet rows) throws SQLException {
        assertThat(rows.next()).isTrue();
        return rows;
    }

    /** Reads and closes a result, giving each row as the named columns, or all of them, joined by spaces. */
    static List<String> lines(ResultSet result, String... labels) throws SQLException {
        try (ResultSet rows = result) {
            int count = labels.length > 0 ? labels.length : rows.getMetaData().getColumnCount();
            List<String> lines = new ArrayList<>();
            while (rows.next()) {
                List<String> cells = new ArrayList<>();
                for (int i = 0; i < count; i++) {
                    cells.add(labels.length > 0 ? rows.getString(labels[i]) : rows.getString(i + 1));
                }
                lines.add(String.join(" ", cells));
            }
            return lines;
        }
    }

    static SQLException assertFails(String state, ThrowingCallable call) {
        SQLException failure = catchThrowableOfType(SQLException.class, call);
        assertThat((Throwable) failure).isNotNull();
        assertThat(failure.getSQLState()).as(failure.getMessage()).isEqualTo(state);
        assertThat(failure.getMessage()).isNotBlank().doesNotContainIgnoringCase("calcite", "avatica");
        return failure;
    }
}
