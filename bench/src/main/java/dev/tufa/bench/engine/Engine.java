package dev.tufa.bench.engine;

import dev.tufa.bench.answer.Answer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** One database, empty at first, and the connection to it. */
public abstract sealed class Engine implements AutoCloseable permits Tufa, DuckDb {
    private final String name;
    final Connection connection;

    Engine(String name, Connection connection) {
        this.name = name;
        this.connection = connection;
    }

    /** An answer, and the time from {@code executeQuery} until its last cell was read. */
    public record Run(Answer answer, double millis) {}

    /** The name in reports. */
    public String name() {
        return name;
    }

    /** Runs the statements that create and fill tables. */
    public void load(List<String> statements) throws SQLException {
        for (String sql : statements) {
            execute(sql);
        }
    }

    /** Runs a query and reads its whole result. */
    public Run run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            long start = System.nanoTime();
            try (ResultSet result = statement.executeQuery(sql)) {
                Answer answer = Answer.read(result);
                return new Run(answer, (System.nanoTime() - start) / 1e6);
            }
        }
    }

    /** A reading of the memory in use. Only the difference between two readings has a meaning. */
    public abstract long memoryBytes() throws SQLException;

    @Override
    public void close() throws SQLException, IOException {
        connection.close();
    }

    /** Runs a statement that gives no rows. */
    public final void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
