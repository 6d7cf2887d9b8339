package dev.tufa.bench.engine;

import dev.tufa.bench.answer.Answer;
import dev.tufa.bench.answer.Reading;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** An engine in this process, and the connection to it. */
public abstract sealed class Connected extends Engine permits Tufa, DuckDb {
    final Connection connection;

    Connected(String name, Connection connection) {
        super(name);
        this.connection = connection;
    }

    @Override
    public final Run run(String sql, Reading reading) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            long start = System.nanoTime();
            try (ResultSet result = statement.executeQuery(sql)) {
                Answer answer = reading.read(result);
                return new Run(answer, (System.nanoTime() - start) / 1e6);
            }
        }
    }

    @Override
    public final void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException, IOException {
        connection.close();
    }
}
