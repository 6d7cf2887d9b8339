package dev.tufa.bench;

import static com.google.common.base.Preconditions.checkState;

import dev.tufa.jdbc.api.Appender;
import dev.tufa.jdbc.api.ScalarFunction;
import dev.tufa.jdbc.api.TufaConnection;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Random;
import java.util.function.Function;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * Times the Java API beside what DuckDB's driver offers for the same job. Its arguments are the numbers of rows to try.
 * Each job returns a checksum, on which the engines must agree.
 */
public final class JavaApiRace {
    private static final int RUNS = 7;
    private static final long WARM_UP_NANOS = 300_000_000;
    private static final String COLUMNS = "(id BIGINT, quantity INTEGER, price DOUBLE, city VARCHAR, day DATE)";
    private static final String SUMMARY =
            "SELECT sum(n * length(city)) FROM (SELECT city, sum(quantity) AS n FROM %s GROUP BY city) AS t";

    private record Sale(long id, int quantity, double price, String city, LocalDate day) {}

    private interface Job {
        long run() throws SQLException, IOException;
    }

    private final TufaConnection tufa;
    private final DuckDBConnection duck;
    private final List<Sale> sales = new ArrayList<>();

    private JavaApiRace(Connection tufa, Connection duck, int rows) throws SQLException {
        this.tufa = tufa.unwrap(TufaConnection.class);
        this.duck = duck.unwrap(DuckDBConnection.class);
        Random random = new Random(1);
        for (int id = 0; id < rows; id++) {
            LocalDate day = LocalDate.ofEpochDay(19_000 + random.nextInt(1000));
            sales.add(new Sale(id, random.nextInt(50), random.nextDouble(), "city " + random.nextInt(200), day));
        }
    }

    public static void main(String[] args) throws SQLException, IOException {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        System.out.println("| Job | Rows | Tufa, ms | DuckDB, ms |\n|---|---|---|---|");
        for (String rows : args) {
            try (Connection tufa = DriverManager.getConnection("jdbc:tufa:");
                    Connection duck = DriverManager.getConnection("jdbc:duckdb:", offline)) {
                JavaApiRace race = new JavaApiRace(tufa, duck, Integer.parseInt(rows));
                race.appending();
                race.tables();
                race.results();
                race.functions();
            }
        }
    }

    private void appending() throws SQLException, IOException {
        Job duckAppender = () -> load(duck, () -> {
            try (DuckDBAppender appender = duck.createAppender("sales")) {
                for (Sale sale : sales) {
                    appender.beginRow()
                            .append(sale.id())
                            .append(sale.quantity())
                            .append(sale.price())
                            .append(sale.city())
                            .append(sale.day())
                            .endRow();
                }
            }
            return sales.size();
        });
        race("Append records", () -> load(tufa, () -> tufa.append("sales", Sale.class, sales)), duckAppender);
        race("Append row by row", () -> load(tufa, this::appendRows), duckAppender);
    }

    private long appendRows() throws SQLException {
        try (Appender appender = tufa.appender("sales")) {
            for (Sale sale : sales) {
                appender.add(sale.id())
                        .add(sale.quantity())
                        .add(sale.price())
                        .add(sale.city())
                        .add(sale.day())
                        .endRow();
            }
            return appender.commit();
        }
    }

    private static long load(Connection connection, Job append) throws SQLException, IOException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE OR REPLACE TABLE sales " + COLUMNS);
        }
        return append.run();
    }

    private void tables() throws SQLException, IOException {
        DuckDBFunctions.tableFunction()
                .withName("listed")
                .withFunction(new DuckSales())
                .register(duck);
        Job duckFunction = () -> number(duck, SUMMARY.formatted("listed()"));
        race(
                "Register records and group them",
                () -> {
                    tufa.register("registered", Sale.class, sales);
                    return number(tufa, SUMMARY.formatted("registered"));
                },
                duckFunction);
        tufa.defineTableFunction("listed", Sale.class, sales::stream);
        race("Group a table function's rows", () -> number(tufa, SUMMARY.formatted("listed()")), duckFunction);
        race(
                "Export to Arrow, register that and group it",
                () -> {
                    tufa.registerArrow("arrow", tufa.queryArrow("SELECT * FROM sales"));
                    return number(tufa, SUMMARY.formatted("arrow"));
                },
                null);
    }

    private void results() throws SQLException, IOException {
        race(
                "Read records",
                () -> tufa.queryRecords(Sale.class, "SELECT * FROM sales").size(),
                () -> {
                    List<Sale> read = new ArrayList<>();
                    try (Statement statement = duck.createStatement();
                            ResultSet rows = statement.executeQuery("SELECT * FROM sales")) {
                        while (rows.next()) {
                            read.add(new Sale(
                                    rows.getLong(1),
                                    rows.getInt(2),
                                    rows.getDouble(3),
                                    rows.getString(4),
                                    rows.getObject(5, LocalDate.class)));
                        }
                    }
                    return read.size();
                });
        race(
                "Read Arrow batches",
                () -> {
                    long rows = 0;
                    try (ArrowReader reader = tufa.queryArrow("SELECT * FROM sales")) {
                        while (reader.loadNextBatch()) {
                            rows += reader.getVectorSchemaRoot().getRowCount();
                        }
                    }
                    return rows;
                },
                null);
    }

    private void functions() throws SQLException, IOException {
        tufa.defineFunction("next_one", ScalarFunction.ofLongs(n -> n + 1));
        DuckDBFunctions.scalarFunction()
                .withName("next_one")
                .withVolatile()
                .withParameter(Long.class)
                .withReturnType(Long.class)
                .withLongFunction(n -> n + 1)
                .register(duck);
        raceQuery("Function on longs", "SELECT sum(next_one(id)) FROM sales");

        Function<String, String> tail = text -> text.substring(5);
        tufa.defineFunction("tail", ScalarFunction.of(String.class, String.class, tail));
        DuckDBFunctions.scalarFunction()
                .withName("tail")
                .withParameter(String.class)
                .withReturnType(String.class)
                .withVolatile()
                .withFunction(tail)
                .register(duck);
        raceQuery("Function on strings", "SELECT sum(length(tail(city))) FROM sales");

        tufa.defineAggregate("total", Long.class, Long::sum);
        race(
                "Aggregate, 1,000 groups",
                () -> number(tufa, "SELECT max(n) FROM (SELECT total(id) AS n FROM sales GROUP BY day) AS t"),
                null);
        race(
                "Aggregate over a moving window",
                () -> number(
                        tufa,
                        "SELECT max(n) FROM (SELECT total(quantity) OVER (ORDER BY id ROWS 99 PRECEDING) AS n FROM sales) AS t"),
                null);
    }

    private void raceQuery(String name, String sql) throws SQLException, IOException {
        race(name, () -> number(tufa, sql), () -> number(duck, sql));
    }

    private static long number(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            checkState(rows.next(), "no row");
            return rows.getLong(1);
        }
    }

    private void race(String name, Job ours, @Nullable Job theirs) throws SQLException, IOException {
        checkState(theirs == null || ours.run() == theirs.run(), "the engines disagree on: %s", name);
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %s | %s |%n",
                name,
                sales.size(),
                median(ours),
                theirs == null ? "" : median(theirs));
    }

    private static String median(Job job) throws SQLException, IOException {
        for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
            job.run();
        }
        double[] millis = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            job.run();
            millis[run] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        return String.format(Locale.ROOT, millis[RUNS / 2] < 10 ? "%.2f" : "%.0f", millis[RUNS / 2]);
    }

    /** DuckDB reads Java's objects through a table function. This one fills only the two columns that are asked for. */
    private final class DuckSales implements DuckDBTableFunction<Boolean, Iterator<Sale>, Boolean> {
        @Override
        public Boolean bind(DuckDBTableFunctionBindInfo info) {
            info.addResultColumn("quantity", Integer.class).addResultColumn("city", String.class);
            return true;
        }

        @Override
        public Iterator<Sale> init(DuckDBTableFunctionInitInfo info) {
            return sales.iterator();
        }

        @Override
        public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter out) {
            Iterator<Sale> rows = info.getInitData();
            DuckDBWritableVector quantities = out.vector(0);
            DuckDBWritableVector cities = out.vector(1);
            long count = 0;
            for (; count < out.capacity() && rows.hasNext(); count++) {
                Sale sale = rows.next();
                quantities.setInt(count, sale.quantity());
                cities.setString(count, sale.city());
            }
            return count;
        }
    }
}
