package dev.tufa.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.rowset.SqlRowSet;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

class SpringIT extends ShopTestBase {
    private DataSource source;
    private JdbcTemplate jdbc;

    record Order(long id, BigDecimal total, LocalDateTime placed, boolean paid) {}

    @BeforeEach
    void connect() {
        source = new DriverManagerDataSource(shop.url());
        jdbc = new JdbcTemplate(source);
    }

    @Test
    void bindsAndMapsValues() {
        String sql = "SELECT * FROM orders WHERE placed < ? AND total > ?";
        assertThat(jdbc.query(sql, new DataClassRowMapper<>(Order.class), LocalDate.of(2025, 4, 1), 19.5))
                .containsExactly(new Order(
                        10, new BigDecimal("19.99"), LocalDateTime.parse("2025-03-30T02:30:00.123456"), true));
        assertThat(new NamedParameterJdbcTemplate(jdbc)
                        .queryForList(
                                "SELECT name FROM customers WHERE id IN (:ids) ORDER BY id",
                                Map.of("ids", List.of(2, 3)),
                                String.class))
                .containsExactly("Björn", "千代");
        SqlRowSet cached = jdbc.queryForRowSet("SELECT * FROM revenue ORDER BY total");
        assertThat(cached.last()).isTrue();
        assertThat(cached.getBigDecimal("total")).isEqualTo("100.00");
    }

    @Test
    void insertsInBatchesAndFromMetadata() throws SQLException {
        List<Object[]> rows = List.of(new Object[] {4, "Dee", LocalDate.of(2025, 5, 5)}, new Object[] {5, "Eli", null});
        assertThat(jdbc.batchUpdate("INSERT INTO customers VALUES (?, ?, ?)", rows))
                .containsExactly(1, 1);
        new SimpleJdbcInsert(jdbc).withTableName("customers").execute(Map.of("id", 6, "name", "Fay"));
        assertThat(value("SELECT count(*) || ' ' || max(joined) FROM customers"))
                .isEqualTo("6 2025-05-05");
    }

    @Test
    void translatesErrors() {
        assertThatThrownBy(() -> jdbc.update("INSERT INTO customers (id, name) VALUES (1, 'Twin')"))
                .isInstanceOf(DuplicateKeyException.class);
        assertThatThrownBy(() -> jdbc.update("INSERT INTO customers (id) VALUES (9)"))
                .isInstanceOf(DataIntegrityViolationException.class);
        assertThatThrownBy(() -> jdbc.queryForList("SELECT nothing FROM orders"))
                .isInstanceOf(BadSqlGrammarException.class);
        jdbc.setQueryTimeout(1);
        assertThatThrownBy(() -> jdbc.queryForList("SELECT sum(i % 7) FROM range(1000000000000) AS t(i)"))
                .isInstanceOf(QueryTimeoutException.class);
    }

    @Test
    void aNestedTransactionRollsBackAlone() throws SQLException {
        TransactionTemplate transaction = new TransactionTemplate(new DataSourceTransactionManager(source));
        transaction.setPropagationBehavior(TransactionDefinition.PROPAGATION_NESTED);
        transaction.executeWithoutResult(outer -> {
            jdbc.update("DELETE FROM orders WHERE id = 10");
            transaction.executeWithoutResult(inner -> {
                jdbc.update("DELETE FROM orders");
                inner.setRollbackOnly();
            });
        });
        assertThat(value("SELECT count(*) FROM orders")).isEqualTo("2");
    }
}
