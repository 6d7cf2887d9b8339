package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stops statements while they are planned. A statement that went on would run into the tests' time limit. */
@Timeout(60)
class CancellationTest extends JdbcTestBase {
    /** Planning this takes seconds, and running it has no practical end. */
    private static final String LONG = IntStream.range(0, 20_000)
            .mapToObj(n -> "SELECT count(*) FROM range(1000000000000) r(i) WHERE i % 7 = " + n)
            .collect(Collectors.joining(" UNION ALL "));

    @ParameterizedTest
    @CsvSource({"cancel, 0", "interrupt, 0", "cancel, 200", "interrupt, 200"})
    void planningItselfIsStopped(String how, int nesting) throws Exception {
        String sql = "/* no SELECT comes first */ SELECT " + "(".repeat(nesting) + "1" + ")".repeat(nesting)
                + " UNION ALL " + LONG;
        FutureTask<ResultSet> query = new FutureTask<>(() -> statement.executeQuery(sql));
        Thread thread = new Thread(query);
        thread.start();
        while (!isAnyThreadIn("Validator")) {
            Thread.sleep(1);
        }
        if (how.equals("cancel")) {
            statement.cancel();
        } else {
            thread.interrupt();
        }

        Throwable failure =
                catchThrowableOfType(ExecutionException.class, query::get).getCause();
        assertThat(((SQLException) failure).getSQLState()).isEqualTo("57014");
        assertThat(failure).rootCause().hasStackTraceContaining("Checkpoint.check");
        assertThat(row("SELECT 1").getInt(1)).isOne();
    }

    private static boolean isAnyThreadIn(String className) {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(thread -> !thread.getKey().getName().equals("tufa-warm-up"))
                .flatMap(thread -> Stream.of(thread.getValue()))
                .anyMatch(frame -> frame.getClassName().endsWith("." + className));
    }
}
