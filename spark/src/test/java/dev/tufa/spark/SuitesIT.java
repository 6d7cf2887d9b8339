package dev.tufa.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tufa.bench.answer.Expectation;
import dev.tufa.bench.engine.DuckDb;
import dev.tufa.bench.engine.Engine;
import dev.tufa.bench.engine.Storage;
import dev.tufa.bench.engine.Tufa;
import dev.tufa.bench.suite.InParquet;
import dev.tufa.bench.suite.Query;
import dev.tufa.bench.suite.Suite;
import dev.tufa.bench.suite.Tpcds;
import dev.tufa.bench.suite.Tpch;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** TPC-H and TPC-DS on Parquet files give DuckDB's answers, also when an executor is killed halfway through a query. */
class SuitesIT {
    private Engine duckDb;
    private Engine tufa;

    @AfterEach
    void close() throws Exception {
        duckDb.close();
        tufa.close();
    }

    @TestFactory
    Stream<DynamicTest> tpchSmall() throws Exception {
        return tests(new Tpch(new BigDecimal("0.01")), smallTasks("64KB"), name -> name.equals("q21"));
    }

    @TestFactory
    @EnabledIfSystemProperty(named = "tufa.thorough", matches = "true")
    Stream<DynamicTest> tpch() throws Exception {
        return tests(new Tpch(BigDecimal.ONE), Map.of(), name -> true);
    }

    @TestFactory
    @EnabledIfSystemProperty(named = "tufa.thorough", matches = "true")
    Stream<DynamicTest> tpcds() throws Exception {
        // Even the least of its files, which ends q93 at once, is then read by a task.
        return tests(new Tpcds(new BigDecimal("0.1")), smallTasks("256"), name -> name.endsWith("5"));
    }

    /** Has tasks share small files, and shuffles a join whose right side is larger than given. */
    private static Map<String, String> smallTasks(String mostBroadcast) {
        return Map.of("internal.cluster_task_bytes", "1MB", "internal.cluster_small_bytes", mostBroadcast);
    }

    private Stream<DynamicTest> tests(Suite suite, Map<String, String> sizes, Predicate<String> withKill)
            throws Exception {
        LocalCluster.start();
        Map<String, String> settings = new HashMap<>(sizes);
        settings.put("cluster", LocalCluster.MASTER);
        List<String> views = new InParquet(suite).prepare(Path.of(System.getProperty("bench.data")), false);
        duckDb = DuckDb.open(Storage.MEMORY, 2);
        duckDb.load(views);
        tufa = new Tufa("adaptive", Storage.MEMORY, 2, settings);
        tufa.load(views);
        return suite.queries(0).stream()
                .map(query -> dynamicTest(query.name(), () -> check(query, withKill.test(query.name()))));
    }

    private void check(Query query, boolean withKill) throws Exception {
        if (query.name().equals("q90")) {
            // At this scale it divides by zero, which DuckDB lets pass.
            assertEquals(
                    "22012",
                    assertThrows(SQLException.class, () -> tufa.run(query.sql()))
                            .getSQLState());
            return;
        }
        Expectation expectation = query.expecting(duckDb);
        Callable<?> run = () -> {
            assertEquals(
                    Optional.empty(), expectation.faultIn(tufa.run(query.sql()).answer()), query.name());
            return null;
        };
        int tasks = Tasks.count(run);
        assertTrue(tasks > 0, query.name() + " ran in the driver alone");
        if (withKill) {
            Tasks.losingAnExecutor(1 + tasks / 2, run);
        }
    }
}
