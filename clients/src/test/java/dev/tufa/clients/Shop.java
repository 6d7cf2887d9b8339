package dev.tufa.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;

/** A small database with keys, a view and the common types, shared in the JVM while this is open. */
final class Shop implements AutoCloseable {
    static final String SCRIPT = """
            CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR(40) NOT NULL UNIQUE, joined DATE);
            CREATE TABLE orders (
                id BIGINT PRIMARY KEY, customer_id INTEGER NOT NULL, total DECIMAL(10,2), placed TIMESTAMP,
                paid BOOLEAN DEFAULT false);
            CREATE VIEW revenue AS SELECT name, sum(total) AS total
                FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY name;
            INSERT INTO customers VALUES (1, 'Ada', '2024-02-29'), (2, 'Björn', '2025-01-01'), (3, '千代', NULL);
            INSERT INTO orders VALUES
                (10, 1, 19.99, '2025-03-30 02:30:00.123456', true), (11, 1, 5.01, '2025-04-01 00:00:00', false),
                (12, 2, 100, NULL, true);
            """;

    private static final AtomicInteger OPENED = new AtomicInteger();

    private final String url = "jdbc:tufa:mem:shop" + OPENED.incrementAndGet();
    private final Connection connection;

    Shop() throws SQLException {
        connection = DriverManager.getConnection(url);
        try (Statement statement = connection.createStatement()) {
            statement.execute(SCRIPT);
        }
    }

    String url() {
        return url;
    }

    Connection connection() {
        return connection;
    }

    /** Returns the one value of a query, as text. */
    static String value(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            assertThat(rows.next()).isTrue();
            return rows.getString(1);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
