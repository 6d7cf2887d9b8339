package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.exec.type.Type;
import dev.tufa.jdbc.api.Aggregate;
import dev.tufa.jdbc.api.ScalarFunction;
import dev.tufa.jdbc.api.TufaConnection;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Scalar, aggregate and table functions that an application defines. */
class UserFunctionsTest extends JavaApiTestBase {
    private final AtomicInteger calls = new AtomicInteger();

    private void createRows() throws SQLException {
        statement.execute("""
                CREATE TABLE t AS SELECT n, n % 7 AS g, CASE WHEN n % 5 <> 0 THEN n % 11 END AS v, 's' || n % 3 AS s
                FROM generate_series(1, 300) AS x (n)""");
    }

    private void assertSame(String own, String builtIn) throws SQLException {
        assertThat(query(own)).as(own).isNotEmpty().isEqualTo(query(builtIn));
    }

    @Test
    void everyFormAgreesWithABuiltInFunction() throws SQLException {
        record Three(String text, int from, List<Integer> more) {}
        reconnect(TINY);
        createRows();
        tufa().defineFunction("seven", ScalarFunction.of(Integer.class, () -> 7));
        tufa().defineFunction("Shout", ScalarFunction.of(String.class, String.class, text -> text + "!"));
        tufa().defineFunction("times", ScalarFunction.of(String.class, int.class, String.class, String::repeat));
        tufa().defineFunction(
                        "three",
                        ScalarFunction.of(
                                Three.class,
                                String.class,
                                a -> a.text() + a.from() + a.more().size()));
        tufa().defineFunction("quotient", ScalarFunction.ofLongs((a, b) -> a / b));
        tufa().defineFunction("twice", ScalarFunction.ofLongs(a -> 2 * a));
        tufa().defineFunction("twice", ScalarFunction.ofDoubles(a -> 2 * a));
        tufa().defineFunction("larger", ScalarFunction.ofDoubles(Math::max));
        tufa().defineFunction(
                        "pair",
                        ScalarFunction.ofValues(
                                        List.of(Type.INTEGER, Type.INTEGER), Type.list(Type.INTEGER), row -> row)
                                .acceptsNulls());
        tufa().defineFunction(
                        "copy_of",
                        ScalarFunction.ofBatches(
                                List.of(Type.INTEGER), Type.INTEGER, (in, rows, out) -> out.append(in[0])));
        assertSame(
                "SELECT seven(), SHOUT(s || v), times(s, v), three(s, v, [1, n]), quotient(n, v + 1), twice(v), twice(n / 4.0), larger(n, 9.5), pair(v, g), copy_of(v) FROM t",
                "SELECT 7, s || v || '!', repeat(s, v), s || v || 2, n / (v + 1), 2 * v, n / 2.0, greatest(n::DOUBLE, 9.5), [v, g], v FROM t");
        assertThat(query("SELECT shout(NULL); SELECT twice('4'::INTEGER)")).containsExactly("8");
        assertThat(assertFails("42883", () -> query("SELECT shout(1, 2)")).getMessage())
                .contains("shout", "INTEGER, INTEGER");
        assertFails("42883", () -> query("SELECT three('a', 1, [DATE '2024-01-01'])"));
    }

    @Test
    void aSlowFunctionOfFewRowsGetsASecondThread() throws SQLException {
        reconnect("threads=2;internal.batch_rows=4;internal.segment_rows=2000");
        statement.execute("CREATE TABLE t AS SELECT n FROM generate_series(1, 2000) AS x (n)");
        statement.execute("INSERT INTO t SELECT n FROM t");
        Thread caller = Thread.currentThread();
        for (String sql : List.of("SELECT sum(slow(n)) FROM t", "SELECT n FROM t WHERE slow(n) = 7")) {
            CountDownLatch helped = new CountDownLatch(1);
            tufa().defineFunction("slow", ScalarFunction.ofLongs(n -> {
                if (Thread.currentThread() != caller) {
                    helped.countDown();
                }
                boolean unused = Uninterruptibles.awaitUninterruptibly(helped, Duration.ofMillis(5));
                return n;
            }));
            assertThat(query(sql)).isEqualTo(sql.contains("sum") ? List.of("4002000") : List.of("7", "7"));
            assertThat(helped.getCount()).as(sql).isZero();
        }
    }

    @Test
    void aFunctionWorksInEveryClause() throws SQLException {
        createRows();
        ScalarFunction negated = ScalarFunction.ofLongs(a -> -a);
        for (ScalarFunction function : List.of(negated, negated.deterministic())) {
            tufa().defineFunction("f", function);
            for (String sql : List.of(
                    "SELECT @(g), count(*) FROM t GROUP BY @(g) HAVING @(count(*)) < 0 ORDER BY @(g)",
                    "SELECT @(g) AS k, sum(@(n)) FROM t GROUP BY ALL ORDER BY k",
                    "SELECT DISTINCT @(g) FROM t ORDER BY @(g)",
                    "SELECT sum(n) OVER (PARTITION BY @(g) ORDER BY @(n)) FROM t ORDER BY n",
                    "SELECT count(*), count(b.n) FROM t a LEFT JOIN t b ON @(a.n) = @(b.v)",
                    "SELECT count(*), count(a.n) FROM t a FULL JOIN t b ON @(a.n) = @(b.v)",
                    "SELECT count(*) FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE @(b.v) = @(a.n))",
                    "SELECT count(*) FROM t WHERE @(n) IN (SELECT @(v) FROM t) AND @(g) BETWEEN -3 AND -1",
                    "SELECT n FROM t ORDER BY @(n) LIMIT @(-2)",
                    "SELECT * FROM generate_series(@(2), 0), (VALUES (@(1))) AS x (a)",
                    "WITH RECURSIVE r (a) AS (SELECT 1::BIGINT UNION SELECT @(a) FROM r) SELECT * FROM r ORDER BY a")) {
                assertSame(sql.replace("@", "f"), sql.replace("@", "-"));
            }
            statement.execute("CREATE OR REPLACE TABLE w (a BIGINT); INSERT INTO w VALUES (f(1)), (f(2))");
            statement.execute("UPDATE w SET a = f(a) WHERE f(a) > 1");
            assertThat(query("SELECT a FROM w ORDER BY a")).containsExactly("-1", "2");
        }
    }

    @Test
    void aDecimalArgumentKeepsItsScaleAndAResultIsNeverRounded() throws SQLException {
        tufa().defineFunction("plain", ScalarFunction.of(BigDecimal.class, String.class, BigDecimal::toPlainString));
        tufa().defineFunction("same", ScalarFunction.of(BigDecimal.class, BigDecimal.class, number -> number));
        assertThat(query("SELECT plain(1.50), plain(0.000000000000001), same(2.5)"))
                .containsExactly("1.50 0.000000000000001 2.5000000000");
        assertThat(assertFails("22003", () -> query("SELECT same(0.000000000000001)"))
                        .getMessage())
                .contains("same");
    }

    private ScalarFunction counting() {
        return ScalarFunction.of(String.class, Integer.class, text -> calls.incrementAndGet());
    }

    @Test
    void aFunctionIsCalledForEachRowUnlessItIsDeterministic() throws SQLException {
        createRows();
        tufa().defineFunction("counted", counting());
        query("EXPLAIN SELECT counted('a') FROM t");
        assertThat(calls).hasValue(0);
        assertThat(query("SELECT count(DISTINCT counted('a')), count(DISTINCT counted(s)) FROM t"))
                .containsExactly("300 300");
        assertThat(query("SELECT count(*) FROM t WHERE counted(s) = counted(s)"))
                .containsExactly("0");
        assertThat(query("SELECT count(*) FROM (SELECT counted(s) AS c FROM t) WHERE c - c = 0"))
                .containsExactly("300");
        calls.set(0);
        assertThat(query("SELECT count(*) FROM t, (VALUES (1), (2)) AS u (k) WHERE counted(s) > 0"))
                .containsExactly("600");
        assertThat(calls).hasValue(600);

        calls.set(0);
        tufa().defineFunction("counted", counting().deterministic());
        query("EXPLAIN SELECT counted('a') FROM t WHERE counted(s) > 0");
        assertThat(calls).hasValue(0);
        assertThat(query("SELECT count(DISTINCT counted('a')), count(DISTINCT counted(s)) FROM t"))
                .containsExactly("1 3");
    }

    @Test
    void aRecursionCallsAFunctionOnceForEachRowOfEachRound() throws SQLException {
        tufa().defineFunction("counted", counting());
        String steps = "WITH RECURSIVE r (i, c) AS (SELECT 0, 0 UNION ALL SELECT i + 1, counted('a') FROM r ";
        assertThat(query(steps + "WHERE i < 100) SELECT count(*) FROM r WHERE c = i"))
                .containsExactly("101");
        assertThat(calls).hasValue(100);

        // The last round is too large to run with the small ones before it.
        calls.set(0);
        assertThat(query(steps + "JOIN range(1000) AS n (k) ON k = 0 OR i = 50 WHERE i <= 50) SELECT max(c) FROM r"))
                .containsExactly("1050");
        assertThat(calls).hasValue(1050);
    }

    @Test
    void anExceptionIsTheCauseAndComesOnlyFromARowThatAsks() throws SQLException {
        createRows();
        RuntimeException thrown = new IllegalArgumentException("no");
        ScalarFunction picky = ScalarFunction.of(String.class, Integer.class, text -> {
            if (text.equals("s0")) {
                throw thrown;
            }
            return 1;
        });
        for (ScalarFunction function : List.of(picky, picky.deterministic())) {
            tufa().defineFunction("picky", function);
            SQLException failure = assertFails("38000", () -> query("SELECT picky(s) FROM t"));
            assertThat(failure.getCause()).isSameAs(thrown);
            assertThat(failure.getMessage()).contains("picky", "no");
            assertThat(query("SELECT sum(CASE WHEN n % 3 <> 0 THEN picky(s) END) FROM t"))
                    .containsExactly("200");
            assertThat(query("SELECT count(*) FROM t WHERE n % 3 <> 0 AND picky(s) = 1"))
                    .containsExactly("200");
            assertThat(query("SELECT count(CASE WHEN n < 0 THEN (SELECT max(picky(s)) FROM t) END) FROM t"))
                    .containsExactly("0");
            assertThat(query("SELECT picky('s0') FROM t WHERE n < 0")).isEmpty();
            assertThat(query("SELECT (SELECT picky(u.s) FROM t u WHERE u.n = t.n) FROM t WHERE n + g = 2"))
                    .containsExactly("1");
        }
    }

    @Test
    void aBatchOfTheWrongLengthOrRangeIsRefused() throws SQLException {
        tufa().defineFunction("none_at_all", ScalarFunction.ofBatches(List.of(), Type.INTEGER, (in, rows, out) -> {}));
        tufa().defineFunction(
                        "huge",
                        ScalarFunction.ofBatches(List.of(), Type.INTEGER, (in, rows, out) -> out.appendWord(1L << 40)));
        assertFails("42804", () -> query("SELECT none_at_all()"));
        assertFails("22003", () -> query("SELECT huge()"));
    }

    @Test
    void functionsBelongToTheirConnectionAndPlansFollowThem() throws SQLException {
        try (Connection first = DriverManager.getConnection("jdbc:tufa:mem:functions");
                Connection second = DriverManager.getConnection("jdbc:tufa:mem:functions")) {
            TufaConnection own = first.unwrap(TufaConnection.class);
            own.defineFunction("f", ScalarFunction.of(Integer.class, () -> 1));
            first.createStatement().execute("CREATE VIEW v AS SELECT f() AS x");
            PreparedStatement call = first.prepareStatement("SELECT * FROM v");
            assertThat(lines(call.executeQuery())).containsExactly("1");
            assertFails("42883", () -> second.createStatement().executeQuery("SELECT * FROM v"));
            assertFails("0A000", () -> first.createStatement().execute("CREATE TABLE c (x INTEGER CHECK (x > f()))"));
            assertFails("0A000", () -> first.createStatement().execute("CREATE TABLE c (x INTEGER DEFAULT f())"));
            own.defineFunction("F", ScalarFunction.of(String.class, () -> "two"));
            assertThat(lines(call.executeQuery())).containsExactly("two");
            own.defineTableFunction("g", Long.class, Long.class, Stream::of);
            assertThat(lines(first.getMetaData().getFunctions(null, "pg_temp", "%"), "SPECIFIC_NAME", "FUNCTION_TYPE"))
                    .containsExactly("f() 1", "g(BIGINT) 2");
            assertThat(own.dropFunction("f")).isTrue();
            assertFails("42883", call::executeQuery);
            assertThat(own.dropFunction("f")).isFalse();
        }
    }

    @Test
    void aNameThatMeansSomethingElseIsRefused() {
        ScalarFunction function = ScalarFunction.ofLongs(a -> a);
        for (String name : List.of(
                "ABS", "sum", "md5", "cast", "select", "not", "position", "range", "read_csv", "try_cast", "row")) {
            assertFails("42723", () -> tufa().defineFunction(name, function));
        }
        assertFails("22023", () -> tufa().defineFunction("a(b", function));
    }

    private record Pair(long value, long weight) {}

    /** Its state changes in place and grows, and its result depends on every row. */
    private static final class Products implements Aggregate<Pair, List<Long>, Long> {
        @Override
        public List<Long> first(Pair row) {
            return add(new ArrayList<>(), row);
        }

        @Override
        public List<Long> add(List<Long> state, Pair row) {
            state.add(row.value() * row.weight());
            return state;
        }

        @Override
        public List<Long> merge(List<Long> state, List<Long> other) {
            state.addAll(other);
            return state;
        }

        @Override
        public Long finish(List<Long> state) {
            return state.stream().mapToLong(Long::longValue).sum();
        }
    }

    @Test
    void aggregatesAgreeWithSumWhereverItWorks() throws SQLException {
        for (String settings : List.of("threads=1", TINY)) {
            reconnect(settings);
            createRows();
            tufa().defineAggregate("total", Long.class, Long::sum);
            tufa().defineAggregate("products", new Products());
            for (String sql : List.of(
                    "SELECT @ FROM t",
                    "SELECT @ FROM t WHERE n < 0",
                    "SELECT g, @, count(*), median(n) FROM t GROUP BY g ORDER BY g",
                    "SELECT n / 2, @, max(s) FROM t GROUP BY 1 ORDER BY 1",
                    "SELECT n, @ FROM t GROUP BY n ORDER BY n",
                    "SELECT g, s, @ FILTER (WHERE n > 290), count(DISTINCT n) FROM t GROUP BY ROLLUP (g, s) ORDER BY g, s",
                    "SELECT @ OVER (PARTITION BY g ORDER BY n) FROM t ORDER BY n",
                    "SELECT @ OVER (ORDER BY n ROWS BETWEEN 9 PRECEDING AND 1 PRECEDING) FROM t ORDER BY n",
                    "SELECT (SELECT @ FROM t WHERE g = k) FROM generate_series(5, 8) AS x (k) ORDER BY k")) {
                assertSame(sql.replace("@", "total(v)"), sql.replace("@", "sum(v)"));
                assertSame(sql.replace("@", "products(n, v)"), sql.replace("@", "sum(n * v)"));
                assertSame(sql.replace("@", "total(DISTINCT v)"), sql.replace("@", "sum(DISTINCT v)"));
            }
            String distinctPairs = "SELECT sum(g * v) FROM (SELECT DISTINCT g, v FROM t)";
            assertSame("SELECT products(DISTINCT g, v) FROM t", distinctPairs);
            assertSame("SELECT products(DISTINCT g, v) OVER () FROM t LIMIT 1", distinctPairs);
            assertSame("SELECT total(v), products(v, v), total(g) FROM t", "SELECT sum(v), sum(v * v), sum(g) FROM t");
        }
    }

    @Test
    void statesCountInTheBudgetAndSpill() throws SQLException {
        reconnect("memory_limit=16MB");
        tufa().defineAggregate("longer", String.class, (a, b) -> a.length() > b.length() ? a : b);
        String sql = "SELECT count(*), sum(length(s)) FROM (SELECT longer(repeat('x', 500 + n / 40000)) AS s"
                + " FROM generate_series(0, 79999) AS x (n) GROUP BY n % 40000)";
        assertThat(query(sql)).containsExactly("40000 20040000");
        assertThat(String.join("\n", query("EXPLAIN ANALYZE " + sql))).contains("spill");
    }

    @Test
    void anAggregatesExceptionIsTheCause() throws SQLException {
        tufa().defineAggregate("exact_sum", Integer.class, Math::addExact);
        assertThat(assertFails("38000", () -> query("SELECT exact_sum(x) FROM (VALUES (2147483647), (1)) AS t (x)"))
                        .getCause())
                .isInstanceOf(ArithmeticException.class);
    }

    private record Span(int from, int to, int step) {}

    private record Step(int number, String label) {}

    @Test
    void aTableFunctionAgreesWithASeries() throws SQLException {
        reconnect(TINY);
        createRows();
        tufa().defineTableFunction(
                        "steps",
                        Span.class,
                        Step.class,
                        span -> Stream.iterate(span.from(), i -> i <= span.to(), i -> i + span.step())
                                .map(i -> new Step(i, "#" + i)));
        assertSame("SELECT * FROM steps(1, 14, 1)", "SELECT i, '#' || i FROM generate_series(1, 14) AS x (i)");
        assertSame(
                "SELECT label FROM steps(1, 50, 2) WHERE number > 9",
                "SELECT '#' || i FROM generate_series(11, 50, 2) AS x (i)");
        assertSame(
                "SELECT n, a, c FROM t, steps(2, v, 1) WITH ORDINALITY AS x (a, b, c)",
                "SELECT n, a, c FROM t, generate_series(2, v) WITH ORDINALITY AS x (a, c)");
        assertSame(
                "SELECT n, number FROM t LEFT JOIN steps(8, v, 1) ON true ORDER BY 1, 2",
                "SELECT n, i FROM t LEFT JOIN generate_series(8, v) AS x (i) ON true ORDER BY 1, 2");
        assertThat(query("SELECT count(*) FROM steps(1, 3, 1) a, steps(1, 4, 1) b"))
                .containsExactly("12");
        assertFails("42883", () -> query("SELECT * FROM steps()"));
        assertFails("42883", () -> query("SELECT * FROM unnest()"));
        assertFails("42809", () -> query("SELECT steps(1, 2, 3)"));
    }

    @Test
    void aStreamIsReadOnlyAsFarAsNeededAndAlwaysClosed() throws SQLException {
        tufa().defineTableFunction(
                        "endless",
                        Long.class,
                        () -> Stream.iterate(1L, i -> i + 1).onClose(calls::incrementAndGet));
        assertThat(query("SELECT endless FROM endless() LIMIT 2")).containsExactly("1", "2");
        assertThat(calls).hasValue(1);
        tufa().defineTableFunction(
                        "broken",
                        Integer.class,
                        () -> Stream.of(1, 0).map(i -> 1 / i).onClose(calls::incrementAndGet));
        assertThat(assertFails("38000", () -> query("SELECT * FROM broken()")).getCause())
                .isInstanceOf(ArithmeticException.class);
        assertThat(calls).hasValue(2);
        tufa().defineTableFunction(
                        "cancels",
                        Integer.class,
                        () -> Stream.generate(this::cancel).onClose(calls::incrementAndGet));
        assertFails("57014", () -> query("SELECT count(*) FROM cancels()"));
        assertThat(calls).hasValue(3);
    }

    private int cancel() {
        try {
            statement.cancel();
            return 0;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
