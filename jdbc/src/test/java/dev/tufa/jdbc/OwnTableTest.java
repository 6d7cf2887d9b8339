package dev.tufa.jdbc;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tufa.exec.backend.ArrowBackend;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.jdbc.api.BatchStream;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The scan interface, as an application's table sees it. */
class OwnTableTest extends JavaApiTestBase {
    private static final Schema SCHEMA = Schema.of(
            new Field("n", Type.INTEGER),
            new Field("s", Type.VARCHAR),
            new Field("price", Type.decimal(9, 2)),
            new Field("d", Type.DOUBLE),
            new Field("day", Type.DATE),
            new Field("flag", Type.BOOLEAN),
            new Field("id", Type.UUID),
            new Field("span", Type.INTERVAL));

    private static final List<List<@Nullable Object>> ROWS = List.of(
            Arrays.asList(
                    1,
                    "a",
                    new BigDecimal("1.50"),
                    -0.0,
                    LocalDate.of(2024, 1, 1),
                    true,
                    new UUID(1, 0),
                    new Interval(1, 0, 0)),
            Arrays.asList(
                    2,
                    "\uFFFD",
                    new BigDecimal("2.00"),
                    Double.NaN,
                    LocalDate.of(2024, 1, 2),
                    false,
                    new UUID(-1, 0),
                    new Interval(0, 30, 0)),
            Arrays.asList(
                    3,
                    "😀",
                    new BigDecimal("-3.25"),
                    1.5,
                    LocalDate.of(2024, 1, 3),
                    true,
                    new UUID(0, -1),
                    new Interval(0, 0, 5)),
            Arrays.asList(new Object[SCHEMA.size()]));

    private final List<ScanRequest> requests = new ArrayList<>();

    private record Own(Schema schema, Statistics statistics, Function<ScanRequest, Split> split) implements Table {
        @Override
        public List<Split> splits(ScanRequest request) {
            return List.of(split.apply(request));
        }
    }

    /** Registers a table that obeys every hint. */
    private void registerObedient() throws SQLException {
        tufa().register("t", new Own(SCHEMA, Statistics.UNKNOWN, request -> {
            requests.add(request);
            List<List<@Nullable Object>> rows = ROWS.stream()
                    .filter(row ->
                            request.filters().stream().allMatch(filter -> filter.accepts(row.get(filter.column()))))
                    .limit(request.limit().orElse(Long.MAX_VALUE))
                    .map(row -> Lists.transform(request.columns(), row::get))
                    .toList();
            return backend ->
                    BatchReader.of(() -> MaterializedBatch.fromRows(SCHEMA.select(request.columns()), rows, backend));
        }));
    }

    private String hints(String sql, Object... parameters) throws SQLException {
        try (BatchStream stream = tufa().query(sql, parameters)) {
            for (MaterializedBatch batch = stream.next(); batch != null; batch = stream.next()) {
                batch.close();
            }
        }
        ScanRequest request = requests.get(requests.size() - 1);
        return Stream.concat(
                        request.filters().stream()
                                .map(filter -> SCHEMA.name(filter.column()) + " " + filter.test() + filter.values())
                                .sorted(),
                        request.limit().stream().mapToObj(limit -> "limit " + limit))
                .collect(Collectors.joining(", "));
    }

    @Test
    void filtersArriveAsValuesOfTheColumnsType() throws SQLException {
        registerObedient();
        assertThat(hints("SELECT d FROM t WHERE s = ? AND 2 < n", "a")).isEqualTo("n GREATER[2], s EQUAL[a]");
        assertThat(hints("SELECT d FROM t WHERE price IN (1.5, 2) AND day IS NULL"))
                .isEqualTo("day IS_NULL[], price IN[1.50, 2.00]");
        assertThat(hints("SELECT d FROM t WHERE n < 2.5")).isEqualTo("n LESS_OR_EQUAL[2]");
        assertThat(hints("SELECT d FROM t WHERE n < 10000000000 AND s LIKE '%a'"))
                .isEmpty();
        assertThat(requests.get(0).columns()).containsExactly(0, 1, 3);
    }

    @Test
    void aLimitIsGivenOnlyWhenTheFiltersAreTheWholeCondition() throws SQLException {
        registerObedient();
        assertThat(hints("SELECT n + 1 FROM t LIMIT 2 OFFSET 1")).isEqualTo("limit 3");
        assertThat(hints("SELECT s FROM t WHERE flag LIMIT ?", 1)).isEqualTo("flag EQUAL[true], limit 1");
        assertThat(hints("SELECT s FROM t WHERE flag AND n % 3 = 0 LIMIT 1")).isEqualTo("flag EQUAL[true]");
        assertThat(hints("SELECT s FROM t ORDER BY n LIMIT 1")).isEmpty();
        assertThat(hints("SELECT DISTINCT flag FROM t LIMIT 2")).isEmpty();
    }

    @Test
    void obeyingTheHintsNeverChangesAnAnswer() throws SQLException {
        registerObedient();
        statement.execute("CREATE TABLE kept AS SELECT * FROM t");
        List<String> conditions = new ArrayList<>(List.of(
                "flag",
                "NOT flag",
                "n IS NULL",
                "s IS NOT NULL",
                "n IN (1, NULL)",
                "n NOT IN (1, NULL)",
                "n NOT IN (1, 2)",
                "s NOT IN ('a', 'b')",
                "price IN (1.5, 2.001)",
                "price NOT IN (1.5, 2.001)",
                "n = 1 OR n = 3",
                "n BETWEEN 1.5 AND 2.5",
                "d IN (0, 1.5)"));
        for (String operator : List.of("=", "<>", "<", "<=", ">", ">=")) {
            for (String pair : List.of(
                    "n|2",
                    "n|2.5",
                    "n|-1e30",
                    "n|10000000000",
                    "n|NULL",
                    "s|'\uFFFD'",
                    "price|2",
                    "price|1.505",
                    "price|-3.251",
                    "price::INTEGER|2",
                    "d|0",
                    "d|'NaN'",
                    "day|DATE '2024-01-02'",
                    "day|TIMESTAMP '2024-01-02 12:00:00'",
                    "flag|true",
                    "id|'00000000-0000-0001-0000-000000000000'",
                    "span|INTERVAL '30 days'")) {
                int bar = pair.indexOf('|');
                conditions.add(pair.substring(0, bar) + operator + " " + pair.substring(bar + 1));
            }
        }
        for (String condition : conditions) {
            assertThat(query("SELECT n FROM t WHERE " + condition + " LIMIT 2"))
                    .as(condition)
                    .isEqualTo(query("SELECT n FROM kept WHERE " + condition + " LIMIT 2"));
        }
    }

    @Test
    void aBatchThatDoesNotMatchTheSchemaIsRefused() throws SQLException {
        assertThat(failureOf("42804", Type.INTEGER, Type.VARCHAR, "a"))
                .contains("\"t\"", "\"x\"", "VARCHAR", "INTEGER");
        failureOf("42804", Type.decimal(9, 2), Type.decimal(9, 1), 1);
        failureOf("42804", Type.varchar(1), Type.VARCHAR, "ab");
        failureOf("23502", Type.INTEGER.notNull(), Type.INTEGER, null);
        tufa().register(
                        "t",
                        new Own(
                                SCHEMA,
                                Statistics.UNKNOWN,
                                request -> backend ->
                                        BatchReader.of(() -> MaterializedBatch.fromRows(SCHEMA, ROWS, backend))));
        assertFails("42804", () -> query("SELECT s FROM t"));
    }

    private String failureOf(String state, Type declared, Type given, @Nullable Object value) throws SQLException {
        Split split = backend -> BatchReader.of(() -> MaterializedBatch.fromRows(
                Schema.of(new Field("x", given)), List.of(Collections.singletonList(value)), backend));
        tufa().register("t", new Own(Schema.of(new Field("x", declared)), Statistics.UNKNOWN, request -> split));
        return String.valueOf(assertFails(state, () -> query("SELECT x FROM t")).getMessage());
    }

    @Test
    void theColumnsOfAnotherBackendAreCopiedAndItsBatchesClosed() throws SQLException {
        ArrowBackend other = new ArrowBackend();
        tufa().register(
                        "t",
                        new Own(
                                SCHEMA,
                                Statistics.UNKNOWN,
                                request -> backend ->
                                        BatchReader.of(3, i -> MaterializedBatch.fromRows(SCHEMA, ROWS, other))));
        try (BatchStream stream = tufa().query("SELECT * FROM t LIMIT 4");
                MaterializedBatch batch = requireNonNull(stream.next())) {
            assertThat(tufa().backend().owns(batch.column(1))).isTrue();
            assertThat(batch.toRows()).isEqualTo(ROWS);
        }
        assertThat(other.allocatedBytes()).isZero();
    }

    @Test
    void statisticsSteerThePlanAndNeverTheResult() throws SQLException {
        Schema one = Schema.of(new Field("x", Type.INTEGER));
        Split split = backend ->
                BatchReader.of(() -> MaterializedBatch.fromRows(one, List.of(List.of(1), List.of(2)), backend));
        Statistics.OfColumn wrong = new Statistics.OfColumn(100, "text", 0L, 1L << 40);
        for (String large : List.of("left_side", "right_side")) {
            for (String name : List.of("left_side", "right_side")) {
                tufa().register(
                                name,
                                new Own(
                                        one,
                                        new Statistics(name.equals(large) ? 1_000_000 : 0, Map.of(0, wrong)),
                                        request -> split));
            }
            String join = "SELECT count(*) FROM left_side a JOIN right_side b ON a.x = b.x";
            assertThat(query(join)).containsExactly("2");
            assertThat(query("EXPLAIN " + join).stream()
                            .filter(line -> line.contains("_side"))
                            .findFirst()
                            .orElseThrow())
                    .as("the larger table is probed, and so comes first")
                    .contains(large);
        }
    }

    @Test
    void aTablesExceptionIsTheCause() throws SQLException {
        RuntimeException thrown = new IllegalStateException("offline");
        tufa().register(
                        "t",
                        new Own(
                                SCHEMA,
                                Statistics.UNKNOWN,
                                request -> backend -> () -> {
                                    request.context().reserve().grow(1000);
                                    throw thrown;
                                }));
        assertThat(assertFails("38000", () -> query("SELECT * FROM t")).getCause())
                .isSameAs(thrown);
    }

    @Test
    void batchesOutliveTheirClosingUntilTheyAreUnregistered() throws SQLException {
        reconnect(TINY + ";backend=arrow");
        Backend backend = tufa().backend();
        try (MaterializedBatch own = MaterializedBatch.fromRows(SCHEMA, ROWS, backend);
                MaterializedBatch foreign = MaterializedBatch.fromRows(SCHEMA, ROWS, new ArrowBackend())) {
            tufa().registerBatches(
                            "t", List.of(own, foreign.withSelection(SelectionVector.of(2, 0)), own, own, own, own));
            assertFails(
                    "42804", () -> tufa().registerBatches("u", List.of(own, own.withColumn("more", own.column(0)))));
        }
        assertFails("22023", () -> tufa().registerBatches("u", List.of()));
        assertThat(query("SELECT n FROM t LIMIT 6")).containsExactly("1", "2", "3", "null", "3", "1");
        assertThat(query("SELECT count(*), sum(n) FROM t")).containsExactly("22 34");
        tufa().unregister("t");
        assertThat(backend.allocatedBytes()).isZero();
    }
}
