package dev.tufa.jdbc;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.column.Backend;
import dev.tufa.jdbc.TransactionModel.Row;
import dev.tufa.jdbc.TransactionModel.Version;
import dev.tufa.jdbc.api.TufaConnection;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Interleaves random transactions on several connections, and compares each outcome with {@link TransactionModel}'s. */
class TransactionModelTest {
    private static final int STEPS = 500;

    private final TransactionModel model = new TransactionModel();
    private Version committed = new Version(Set.of(), 0, 0);
    private Random random = new Random(0);
    private int keyRange;
    private int greatestKey;
    private boolean ascending;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("tufa.transactionSeeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithTheModel(long seed, @TempDir Path folder) throws SQLException {
        random = new Random(seed);
        keyRange = seed % 3 == 0 ? 30 : 300;
        boolean durable = seed % 7 % 3 == 1;
        String url = "jdbc:tufa:%s;internal.segment_rows=%d;backend=%s"
                .formatted(durable ? folder : "mem:model", seed % 4 < 2 ? 8 : 1000, seed % 2 == 0 ? "heap" : "arrow");
        Backend backend;
        try (Connection a = DriverManager.getConnection(url);
                Connection b = DriverManager.getConnection(url);
                Connection c = DriverManager.getConnection(url)) {
            backend = a.unwrap(TufaConnection.class).backend();
            List<Client> clients = List.of(new Client(a), new Client(b), new Client(c));
            clients.get(0).run("CREATE TABLE t (k INTEGER PRIMARY KEY, v INTEGER)", "");
            for (int step = 0; step < STEPS; step++) {
                // Keys that ascend are checked without an index.
                ascending = seed % 5 == 1 && step < STEPS / 2;
                clients.get(random.nextInt(clients.size())).step();
            }
        }
        assertThat(backend.allocatedBytes()).isZero();
        if (durable) {
            try (Connection reopened = DriverManager.getConnection(url)) {
                new Client(reopened).step();
            }
        }
    }

    private int nextKey() {
        return ascending ? ++greatestKey : random.nextInt(keyRange);
    }

    private final class Client {
        private final Statement statement;
        /** The snapshot, then each savepoint's version. Empty outside a transaction. */
        private final List<Version> marks = new ArrayList<>();

        private Version own = committed;

        Client(Connection connection) throws SQLException {
            statement = connection.createStatement();
        }

        void step() throws SQLException {
            own = marks.isEmpty() ? committed : own;
            int choice = random.nextInt(100);
            if (choice < 2) {
                run("CHECKPOINT", "");
            } else if (choice < 25) {
                control();
            } else if (choice < 65) {
                insert();
            } else if (choice < 98) {
                change();
            } else {
                boolean truncates = random.nextInt(4) == 0;
                write(
                        truncates ? "TRUNCATE t" : "ALTER TABLE t ALTER v SET DEFAULT " + random.nextInt(9),
                        model.redefine(own, truncates ? Set.of() : own.rows()));
            }
            assertThat(JdbcTestBase.lines(statement.executeQuery("SELECT k, v FROM t ORDER BY k")))
                    .isEqualTo((marks.isEmpty() ? committed : own).lines());
        }

        private void control() {
            int choice = random.nextInt(10);
            if (marks.isEmpty() || choice < 3) {
                run((marks.isEmpty() ? "BEGIN; " : "") + "SAVEPOINT s" + marks.size(), "");
                marks.add(own);
            } else if (choice < 5) {
                int mark = random.nextInt(marks.size());
                run("ROLLBACK TO s" + mark, "");
                own = marks.get(mark);
                marks.subList(mark + 1, marks.size()).clear();
            } else if (choice < 6) {
                run("ROLLBACK", "");
                marks.clear();
            } else {
                Version merged = model.commit(marks.get(0), own, committed);
                run("COMMIT", merged == null ? "40001" : "");
                committed = merged == null ? committed : merged;
                marks.clear();
            }
        }

        private void insert() {
            List<Row> rows = IntStream.rangeClosed(0, random.nextInt(random.nextInt(8) == 0 ? 25 : 3))
                    .map(i -> nextKey())
                    .distinct()
                    .mapToObj(key -> model.row(key, random.nextInt(100)))
                    .toList();
            String sql = rows.stream()
                    .map(row -> "(" + row.key() + ", " + row.value() + ")")
                    .collect(Collectors.joining(", ", "INSERT INTO t VALUES ", ""));
            switch (random.nextInt(4)) {
                case 0 -> {
                    List<Row> fresh =
                            rows.stream().filter(row -> !own.has(row.key())).toList();
                    write(
                            sql + " ON CONFLICT DO NOTHING",
                            model.touched(requireNonNull(model.write(own, List.of(), fresh))));
                }
                case 1 -> {
                    List<Row> old = rowsWhere(row -> rows.stream().anyMatch(other -> other.key() == row.key()));
                    write(sql + " ON CONFLICT (k) DO UPDATE SET v = excluded.v", model.write(own, old, rows));
                }
                default -> write(sql, model.write(own, List.of(), rows));
            }
        }

        private void change() {
            int low = random.nextInt(keyRange);
            int high = low + random.nextInt(keyRange / (random.nextInt(10) == 0 ? 2 : 15));
            String where = " WHERE k BETWEEN " + low + " AND " + high;
            List<Row> old = rowsWhere(row -> row.key() >= low && row.key() <= high);
            int choice = random.nextInt(ascending ? 4 : 5);
            if (choice < 2) {
                write("DELETE FROM t" + where, model.write(own, old, List.of()));
                return;
            }
            int shift = choice == 4 ? 1 : 0;
            List<Row> changed = old.stream()
                    .map(row -> model.row(row.key() + shift, row.value() + 1))
                    .toList();
            write("UPDATE t SET v = v + 1" + ", k = k + 1".repeat(shift) + where, model.write(own, old, changed));
        }

        private List<Row> rowsWhere(Predicate<Row> condition) {
            return own.rows().stream().filter(condition).toList();
        }

        private void write(String sql, @Nullable Version after) {
            run(sql, after == null ? "23505" : "");
            own = after == null ? own : after;
            committed = marks.isEmpty() ? own : committed;
        }

        void run(String sql, String expectedState) {
            try {
                statement.execute(sql);
                assertThat(expectedState).as("%s must fail", sql).isEmpty();
            } catch (SQLException e) {
                if (!expectedState.equals(e.getSQLState())) {
                    throw new AssertionError(sql, e);
                }
            }
        }
    }
}
