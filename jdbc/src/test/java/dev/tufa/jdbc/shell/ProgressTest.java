package dev.tufa.jdbc.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.jdbc.api.ScalarFunction;
import dev.tufa.jdbc.api.TufaConnection;
import dev.tufa.jdbc.internal.connection.Sessions;
import dev.tufa.planner.session.Session;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void aScanRisesSteadilyToItsEnd() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:;threads=1")) {
            Session session = Sessions.of(connection);
            session.execute("CREATE TABLE t AS SELECT * FROM range(200000) AS r(i)");
            Cancellation statement = new Cancellation();
            Map<Long, Double> seen = new TreeMap<>();
            connection.unwrap(TufaConnection.class).defineFunction("note", ScalarFunction.ofLongs(row -> {
                if (row % 50_000 == 0) {
                    seen.put(row, statement.progress().current().fraction());
                }
                return row;
            }));
            assertThat(statement.progress().current().number()).isZero();
            session.execute("CREATE TABLE u AS SELECT note(i) AS i FROM t", List.of(), statement);
            assertThat(seen).hasSize(4);
            seen.forEach((row, fraction) -> assertThat(fraction).isBetween(row / 200e3, (row + 2048) / 200e3));
            assertThat(statement.progress().current().fraction()).isEqualTo(1);
        }
    }
}
