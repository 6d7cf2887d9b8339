package dev.tufa.planner.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.pipeline.Cancellation;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndlessQueryTest {
    private static final String COUNTING = "WITH RECURSIVE t(n) AS (SELECT 1::BIGINT UNION ALL SELECT n + 1 FROM t) ";

    @ParameterizedTest
    @ValueSource(strings = {COUNTING + "SELECT sum(n) FROM t", "SELECT max(i) FROM range(9000000000000000000) t(i)"})
    void stopsWhenCancelled(String query) {
        try (TestSession sql = new TestSession()) {
            Cancellation cancellation = new Cancellation();
            try (Result.Rows rows = (Result.Rows) sql.session.execute(query, List.of(), cancellation)) {
                CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS).execute(cancellation::cancel);
                TestSession.failure(SqlState.QUERY_CANCELED, rows::next);
            }
        }
    }

    @Test
    void keepsOnlyTheLatestRounds() {
        try (TestSession sql = new TestSession();
                Result.Rows rows = (Result.Rows) sql.session.execute(COUNTING + "SELECT n FROM t")) {
            long rounds = 0;
            while (rounds < 200_000) {
                MaterializedBatch batch = rows.next();
                for (List<Object> row : batch.intoRows()) {
                    assertThat(row).containsExactly(++rounds);
                }
            }
            assertThat(sql.database.reservedBytes())
                    .as("bytes, against the number of rounds")
                    .isLessThan(rounds);
        }
    }

    @Test
    void takesParameters() {
        try (TestSession sql = new TestSession()) {
            assertThat(sql.value("SELECT count(*) FROM generate_series(?, ?)", 3, 7L))
                    .isEqualTo(5L);
            assertThat(sql.value(COUNTING + "SELECT max(n) FROM (SELECT n FROM t LIMIT ?) AS u", 9))
                    .isEqualTo(9L);
        }
    }
}
