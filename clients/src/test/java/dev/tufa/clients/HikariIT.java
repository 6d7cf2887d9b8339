package dev.tufa.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class HikariIT extends ShopTestBase {
    private HikariConfig config() {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(shop.url());
        config.setMaximumPoolSize(3);
        return config;
    }

    @Test
    void threadsShareOneDatabase() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(6);
        try (HikariDataSource pool = new HikariDataSource(config())) {
            List<Callable<Integer>> inserts = new ArrayList<>();
            for (int id = 100; id < 160; id++) {
                String sql = "INSERT INTO orders (id, customer_id) VALUES (" + id + ", 3)";
                inserts.add(() -> update(pool, sql));
            }
            for (Future<Integer> insert : threads.invokeAll(inserts)) {
                assertThat(insert.get()).isOne();
            }
        } finally {
            threads.shutdown();
        }
        assertThat(value("SELECT count(*) FROM orders")).isEqualTo("63");
    }

    @Test
    void aReadOnlyPoolReadsAndCannotWrite() throws SQLException {
        HikariConfig config = config();
        config.setReadOnly(true);
        config.setSchema("public");
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        try (HikariDataSource pool = new HikariDataSource(config);
                Connection connection = pool.getConnection()) {
            assertThat(Shop.value(connection, "SELECT count(*) FROM orders")).isEqualTo("3");
            assertThatThrownBy(() -> update(pool, "DELETE FROM orders"))
                    .hasFieldOrPropertyWithValue("SQLState", "25006");
        }
    }

    @Test
    void aReturnedConnectionIsRolledBackAndAnErrorDoesNotEvictIt() throws SQLException {
        HikariConfig config = config();
        config.setAutoCommit(false);
        config.setMaximumPoolSize(1);
        try (HikariDataSource pool = new HikariDataSource(config)) {
            Connection first;
            try (Connection connection = pool.getConnection()) {
                first = connection.unwrap(Connection.class);
            }
            assertThat(update(pool, "DELETE FROM orders")).isEqualTo(3);
            assertThatThrownBy(() -> update(pool, "DELETE FROM nowhere")).isInstanceOf(SQLException.class);
            try (Connection connection = pool.getConnection()) {
                assertThat(connection.unwrap(Connection.class)).isSameAs(first);
                assertThat(Shop.value(connection, "SELECT count(*) FROM orders"))
                        .isEqualTo("3");
            }
        }
    }

    private static int update(HikariDataSource pool, String sql) throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            return statement.executeUpdate(sql);
        }
    }
}
