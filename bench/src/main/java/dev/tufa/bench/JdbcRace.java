package dev.tufa.bench;

import static com.google.common.base.Preconditions.checkState;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.function.IntFunction;

/** Times what an application does through JDBC. Each job returns a checksum, on which Tufa and DuckDB must agree. */
final class JdbcRace {
    private static final int ROWS_AT_SCALE_1 = 1_500_000;
    private static final int RUNS = 5;
    private static final int CALLS = 500;
    private static final int BATCH_ROWS = 1000;
    private static final int SMALL_ROWS = 1000;

    /** DuckDB's batches are so slow that it is given fewer rows. Times are compared for each row. */
    private static final int DUCKDB_BATCH_ROWS = 3000;

    private static final String COLUMNS = "(id BIGINT%s, quantity INTEGER, price DOUBLE, city VARCHAR)";

    /** Some units of work. Rounds differ in their keys and texts, and the same round gives the same checksum. */
    private interface Job {
        long run(Connection connection, int round, int units) throws SQLException;
    }

    /** A job, and how many units each engine does in a round. */
    private record Event(String name, int tufaUnits, int duckUnits, Job job) {}

    /** The microseconds that each engine takes for one unit of a job. */
    record Outcome(String name, double tufaMicros, double duckMicros) {}

    private final int rows;
    private final long warmUpNanos;

    JdbcRace(int rows, long warmUpNanos) {
        this.rows = rows;
        this.warmUpNanos = warmUpNanos;
    }

    /** Runs every job, and prints a table. */
    static void print(double scale) throws SQLException {
        JdbcRace race = new JdbcRace(Math.max(1, (int) (ROWS_AT_SCALE_1 * scale)), 2_000_000_000L);
        System.out.println("| Job | Tufa, µs | DuckDB, µs | Ratio |\n|---|---|---|---|");
        for (Outcome outcome : race.run()) {
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.3g | %.3g | %.1f |%n",
                    outcome.name(),
                    outcome.tufaMicros(),
                    outcome.duckMicros(),
                    outcome.duckMicros() / outcome.tufaMicros());
        }
    }

    List<Outcome> run() throws SQLException {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        try (Connection tufa = DriverManager.getConnection("jdbc:tufa:");
                Connection duck = DriverManager.getConnection("jdbc:duckdb:", offline)) {
            load(tufa);
            load(duck);
            List<Outcome> outcomes = new ArrayList<>();
            for (Event event : events()) {
                outcomes.add(race(event, tufa, duck));
            }
            return outcomes;
        }
    }

    private List<Event> events() {
        int calls = Math.min(rows, CALLS);
        IntFunction<String> byLiteral = n ->
                "SELECT city, sum(quantity) FROM small WHERE quantity > %s AND id <> %s GROUP BY city".formatted(45, n);
        IntFunction<String> byName =
                n -> "SELECT city AS c%s, sum(quantity) FROM small WHERE quantity > 45 GROUP BY city".formatted(n);
        return List.of(
                new Event(
                        "Fetch a row with getObject",
                        rows,
                        rows,
                        (connection, round, units) -> checksum(connection, "SELECT * FROM sales")),
                new Event("Fetch a row with typed getters", rows, rows, JdbcRace::fetchTyped),
                new Event("Prepared lookup, keys stored in order", calls, calls, lookUpIn("sales")),
                new Event("Prepared lookup, keys stored in no order", calls, calls, lookUpIn("shuffled")),
                new Event("New text, a lookup", calls, calls, texts(n -> "SELECT * FROM sales WHERE id = " + key(n))),
                new Event("New text, a grouping with other literals", calls, calls, texts(byLiteral)),
                new Event("New text, a grouping with other names", calls, calls, texts(byName)),
                new Event("Insert a row with executeBatch", rows, Math.min(rows, DUCKDB_BATCH_ROWS), JdbcRace::insert));
    }

    private void load(Connection connection) throws SQLException {
        String fill = "INSERT INTO %s SELECT i, i %% 50, i * 0.25, 'city ' || CAST(i %% 200 AS VARCHAR)"
                + " FROM range(%s) AS t(i) ORDER BY %s";
        try (Statement statement = connection.createStatement()) {
            for (String table : List.of("sales", "shuffled", "small")) {
                statement.execute("CREATE TABLE " + table + COLUMNS.formatted(" PRIMARY KEY"));
                String order = table.equals("shuffled") ? "i * 2654435761 % 4294967291" : "i";
                statement.execute(fill.formatted(table, table.equals("small") ? SMALL_ROWS : rows, order));
            }
        }
    }

    /** Walks the keys in a scattered order, with none twice before all have come. */
    private long key(int call) {
        return call * 2_654_435_761L % rows;
    }

    private static long fetchTyped(Connection connection, int round, int units) throws SQLException {
        long sum = 0;
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT * FROM sales")) {
            while (result.next()) {
                sum += result.getLong(1) + result.getInt(2) + (long) result.getDouble(3);
                sum += result.getString(4).length();
            }
        }
        return sum;
    }

    private Job lookUpIn(String table) {
        return (connection, round, units) -> {
            long sum = 0;
            try (PreparedStatement query = connection.prepareStatement("SELECT * FROM " + table + " WHERE id = ?")) {
                for (int call = 0; call < units; call++) {
                    query.setLong(1, key(round * units + call));
                    sum += checksum(query.executeQuery());
                }
            }
            return sum;
        };
    }

    private static Job texts(IntFunction<String> sql) {
        return (connection, round, units) -> {
            long sum = 0;
            for (int call = 0; call < units; call++) {
                sum += checksum(connection, sql.apply(round * units + call));
            }
            return sum;
        };
    }

    /** Inserts in one transaction, with a batch for every thousand rows. */
    private static long insert(Connection connection, int round, int units) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE OR REPLACE TABLE loaded " + COLUMNS.formatted(""));
        }
        connection.setAutoCommit(false);
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO loaded VALUES (?, ?, ?, ?)")) {
            for (int row = 1; row <= units; row++) {
                insert.setLong(1, row);
                insert.setInt(2, row % 50);
                insert.setDouble(3, row * 0.25);
                insert.setString(4, "city " + row % 200);
                insert.addBatch();
                if (row % BATCH_ROWS == 0 || row == units) {
                    insert.executeBatch();
                }
            }
        }
        connection.commit();
        connection.setAutoCommit(true);
        return checksum(connection, "SELECT count(*), sum(id), sum(quantity), sum(price), min(city) FROM loaded");
    }

    private static long checksum(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return checksum(statement.executeQuery(sql));
        }
    }

    /** Reads every cell and closes the result. The order of rows and the classes of numbers do not count. */
    private static long checksum(ResultSet result) throws SQLException {
        try (result) {
            int columns = result.getMetaData().getColumnCount();
            long sum = 0;
            while (result.next()) {
                for (int column = 1; column <= columns; column++) {
                    Object cell = result.getObject(column);
                    sum += column * (cell instanceof Number number ? number.longValue() : cell.hashCode());
                }
            }
            return sum;
        }
    }

    private Outcome race(Event event, Connection tufa, Connection duck) throws SQLException {
        Job job = event.job();
        checkState(
                job.run(tufa, 0, event.duckUnits()) == job.run(duck, 0, event.duckUnits()),
                "the engines disagree on: %s",
                event.name());
        return new Outcome(event.name(), micros(job, tufa, event.tufaUnits()), micros(job, duck, event.duckUnits()));
    }

    private double micros(Job job, Connection connection, int units) throws SQLException {
        int round = 1;
        for (long start = System.nanoTime(); System.nanoTime() - start < warmUpNanos; ) {
            job.run(connection, round++, units);
        }
        double[] micros = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            job.run(connection, round++, units);
            micros[run] = (System.nanoTime() - start) / 1e3 / units;
        }
        Arrays.sort(micros);
        return micros[RUNS / 2];
    }
}
