package dev.tufa.planner.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.pipeline.Cancellation;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class PlanCacheTest {
    private static final String COUNT = "SELECT count(*) FROM t";

    private final TestSession sql = new TestSession();

    @BeforeEach
    void planOverAHundredRows() {
        sql.run("CREATE TABLE t(a INT)");
        insert(100);
        sql.run(COUNT);
    }

    @AfterEach
    void close() {
        sql.close();
    }

    @Test
    void aPlanLastsUntilItsTableHasGrownFourfold() {
        Command first = cached(COUNT);
        insert(299);
        assertThat(sql.value(COUNT)).isEqualTo(399L);
        assertThat(cached(COUNT)).isNotNull().isSameAs(first);
        insert(1);
        assertThat(cached(COUNT)).isNull();
        assertThat(sql.value(COUNT)).isEqualTo(400L);
    }

    @Test
    void aPlanEndsWithItsTablesDefinitionButNotWithAnother() {
        sql.run("CREATE TABLE u(a INT)");
        sql.run("DROP TABLE u");
        assertThat(cached(COUNT)).isNotNull();
        sql.run("DROP TABLE t");
        assertThat(cached(COUNT)).isNull();
        sql.run("CREATE TABLE t(a BIGINT)");
        insert(100);
        assertThat(cached(COUNT)).isNull();
    }

    @Test
    void aPlanReadsATableThatIsMadeAgainAlike() {
        Command first = cached(COUNT);
        sql.run("DROP TABLE t");
        sql.run("CREATE TABLE t(a INT)");
        insert(90);
        assertThat(cached(COUNT)).isNotNull().isSameAs(first);
        assertThat(sql.value(COUNT)).isEqualTo(90L);
    }

    @Test
    void oldPlansMakeWayForNewOnes() {
        for (int i = 0; i < 20; i++) {
            sql.run("SELECT " + i + " ".repeat(100_000));
        }
        assertThat(cached(COUNT)).isNull();
    }

    @Test
    void anOpenResultKeepsItsSnapshot() {
        try (Result.Rows rows = (Result.Rows) sql.session.execute(COUNT)) {
            sql.run("DROP TABLE t");
            assertThat(rows.next().intoRows()).containsExactly(List.of(100L));
        }
    }

    private void insert(int rows) {
        sql.run("INSERT INTO t VALUES " + String.join(", ", Collections.nCopies(rows, "(1)")));
    }

    private Command cached(String text) {
        try (Execution execution =
                new Execution(sql.session, sql.session.transactions(), List.of(), new Cancellation())) {
            return sql.database
                    .plans()
                    .find(new PlanCache.Key(text, List.of(), execution.searchPath(), 0, null), execution);
        }
    }
}
