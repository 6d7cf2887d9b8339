package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.backend.ArrowBackend;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.jdbc.api.Appender;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Appending records, batches and single rows. */
class AppendTest extends JavaApiTestBase {
    private record Sale(int id, @Nullable BigDecimal unitPrice) {}

    private void createSales() throws SQLException {
        statement.execute("""
                CREATE TABLE sales (id BIGINT PRIMARY KEY, unit_price DECIMAL(5, 2) NOT NULL CHECK (unit_price > 0),
                                    channel VARCHAR(4) DEFAULT 'shop')""");
    }

    private static List<Sale> sales(int count) {
        return IntStream.range(0, count)
                .mapToObj(id -> new Sale(id, new BigDecimal("1.5")))
                .toList();
    }

    @Test
    void recordsKeepTheirOrderAndGetDefaults() throws SQLException {
        reconnect(TINY);
        createSales();
        assertThat(tufa().append("PUBLIC.\"sales\"", Sale.class, sales(500))).isEqualTo(500);
        assertThat(tufa().append("sales", Sale.class, List.of())).isZero();
        assertThat(query("SELECT * FROM sales"))
                .isEqualTo(IntStream.range(0, 500)
                        .mapToObj(id -> id + " 1.50 shop")
                        .toList());
    }

    @Test
    void oneBadRowLeavesTheTableAsItWas() throws SQLException {
        reconnect(TINY);
        createSales();
        Map<String, Sale> bad = Map.of(
                "23505", new Sale(3, BigDecimal.ONE),
                "23502", new Sale(-1, null),
                "23514", new Sale(-1, BigDecimal.ZERO),
                "22003", new Sale(-1, new BigDecimal("1000")));
        bad.forEach((state, last) -> assertFails(
                state,
                () -> tufa().append(
                                "sales",
                                Sale.class,
                                Stream.concat(sales(500).stream(), Stream.of(last))
                                        .toList())));
        assertThat(query("SELECT count(*) FROM sales")).containsExactly("0");
    }

    @Test
    void aWrongTableOrColumnIsNamed() throws SQLException {
        record Other(int id, int cost) {}
        record Dated(LocalDate id) {}
        createSales();
        assertFails("42P01", () -> tufa().append("sale", Sale.class, sales(1)));
        assertFails("42601", () -> tufa().append("sales; DROP TABLE sales", Sale.class, sales(1)));
        assertThat(assertFails("42703", () -> tufa().append("sales", Other.class, List.of()))
                        .getMessage())
                .contains("cost", "unit_price");
        assertFails("42804", () -> tufa().append("sales", Dated.class, List.of()));
        assertFails("42701", () -> tufa().appender("sales", "id", "ID"));
        connection.setReadOnly(true);
        assertFails("25006", () -> tufa().append("sales", Sale.class, sales(1)));
        assertFails("25006", () -> tufa().appender("sales"));
    }

    @Test
    void batchesAreMatchedByName() throws SQLException {
        createSales();
        Schema schema = Schema.of(new Field("unit_price", Type.INTEGER), new Field("id", Type.INTEGER));
        try (MaterializedBatch batch =
                MaterializedBatch.fromRows(schema, List.of(List.of(5, 1), List.of(6, 2)), new ArrowBackend())) {
            assertThat(tufa().appendBatches("sales", List.of(batch.withSelection(SelectionVector.of(1)))))
                    .isEqualTo(1);
        }
        assertThat(tufa().appendBatches("sales", List.of())).isZero();
        assertThat(query("SELECT * FROM sales")).containsExactly("2 6.00 shop");
    }

    @Test
    void anAppenderShowsNothingButWhatItCommits() throws SQLException {
        createSales();
        try (Appender appender = tufa().appender("sales", "unitPrice", "id")) {
            for (int id = 0; id < 20_000; id++) {
                appender.add(0.25).add(id).endRow();
            }
            assertThat(query("SELECT count(*) FROM sales")).containsExactly("0");
            assertThat(tufa().reservedBytes()).isPositive();
            assertThat(appender.commit()).isEqualTo(20_000);
            appender.addRow(BigDecimal.TEN, -1);
            assertThat(appender.commit()).isEqualTo(1);
            assertThat(appender.commit()).isZero();
            appender.addRow(1, -2);
        }
        assertThat(query("SELECT count(*), sum(unit_price), min(id), max(channel) FROM sales"))
                .containsExactly("20001 5010.00 -1 shop");
    }

    private interface Mistake {
        void make(Appender appender) throws SQLException;
    }

    @Test
    void anAppenderCommitsNothingAfterAMistake() throws SQLException {
        createSales();
        assertThat(spoil("22003", appender -> appender.add(2).add(1.005))).contains("row 2", "unit_price", "1.005");
        spoil("42804", appender -> appender.add("2"));
        spoil("22001", appender -> appender.addRow(2, 1, "online"));
        spoil("22023", appender -> appender.addRow(2, 1));
        spoil("22023", appender -> appender.addRow(2, 1, "web", 4));
        spoil("22023", appender -> appender.add(2).commit());
        spoil("23505", appender -> {
            appender.addRow(1, 1, null);
            appender.commit();
        });
        assertThat(query("SELECT count(*) FROM sales")).containsExactly("0");
    }

    private String spoil(String state, Mistake mistake) throws SQLException {
        try (Appender appender = tufa().appender("sales")) {
            appender.addRow(1, 1, "web");
            SQLException failure = assertFails(state, () -> mistake.make(appender));
            assertFails("55000", appender::commit);
            return String.valueOf(failure.getMessage());
        }
    }

    @Test
    void anAppendersRowsCountInTheBudgetAndGoWithTheConnection() throws SQLException {
        reconnect("backend=arrow;memory_limit=8MB");
        statement.execute("CREATE TABLE t (s VARCHAR)");
        Backend backend = tufa().backend();
        String page = "x".repeat(100_000);
        Appender greedy = tufa().appender("t");
        assertFails("53200", () -> {
            for (int i = 0; i < 200; i++) {
                greedy.addRow(page + i);
            }
        });
        Appender forgotten = tufa().appender("t");
        for (int i = 0; i < 20; i++) {
            forgotten.addRow(page + i);
        }
        connection.close();
        assertThat(backend.allocatedBytes()).isZero();
        assertFails("08003", forgotten::commit);
    }
}
