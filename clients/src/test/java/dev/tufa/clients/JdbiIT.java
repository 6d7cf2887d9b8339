package dev.tufa.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.junit.jupiter.api.Test;

class JdbiIT extends ShopTestBase {
    public record Customer(int id, String name, LocalDate joined) {}

    @Test
    void bindsAndMapsValues() {
        try (Handle handle = Jdbi.open(shop.url())) {
            assertThat(handle.createQuery("SELECT * FROM customers WHERE joined < :day OR id IN (<ids>) ORDER BY id")
                            .bind("day", LocalDate.of(2025, 1, 1))
                            .bindList("ids", 3, 4)
                            .map(ConstructorMapper.of(Customer.class))
                            .list())
                    .containsExactly(new Customer(1, "Ada", LocalDate.of(2024, 2, 29)), new Customer(3, "千代", null));
            assertThat(handle.createQuery("SELECT array_agg(name ORDER BY id) FROM customers WHERE id = ANY(:ids)")
                            .bindArray("ids", Integer.class, 1, 2)
                            .mapTo(String[].class)
                            .one())
                    .containsExactly("Ada", "Björn");
            Instant instant = Instant.parse("2025-10-26T00:30:00.000001Z");
            assertThat(handle.select("SELECT ?", instant).mapTo(Instant.class).one())
                    .isEqualTo(instant);
            UUID id = new UUID(1, 2);
            assertThat(handle.select("SELECT ?", id).mapTo(UUID.class).one()).isEqualTo(id);
        }
    }

    @Test
    void aBatchCommitsWithItsTransactionOrNotAtAll() throws SQLException {
        Jdbi jdbi = Jdbi.create(shop.url());
        jdbi.useTransaction(handle -> insert(handle, 100));
        assertThatThrownBy(() -> jdbi.useTransaction(handle -> {
                    insert(handle, 2000);
                    handle.execute("INSERT INTO orders (id, customer_id) VALUES (10, 1)");
                }))
                .hasCauseInstanceOf(SQLException.class);
        assertThat(value("SELECT count(*) FROM orders")).isEqualTo("1003");
    }

    private static void insert(Handle handle, int firstId) {
        try (PreparedBatch batch = handle.prepareBatch("INSERT INTO orders (id, customer_id) VALUES (:id, 1)")) {
            IntStream.range(firstId, firstId + 1000)
                    .forEach(id -> batch.bind("id", id).add());
            assertThat(batch.execute()).hasSize(1000).containsOnly(1);
        }
    }
}
