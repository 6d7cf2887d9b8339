package dev.tufa.planner.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Choices that need more rows than a script could load in every configuration. */
final class BuildSideTest {
    @Test
    void theSmallerSideIsBuiltForACompoundKeyThatFillsItsRange() {
        try (TestSession sql = new TestSession()) {
            sql.run("CREATE TABLE dims AS SELECT n / 100 AS high, n % 100 AS low, n AS w"
                    + " FROM generate_series(0, 59999) g(n)");
            sql.run("CREATE TABLE facts AS SELECT n * 7 % 600 AS high, n / 600 % 100 AS low"
                    + " FROM generate_series(0, 1199999) g(n)");
            String plan = sql.run("EXPLAIN SELECT sum(w) FROM facts JOIN dims USING (high, low)")
                    .toString();
            assertThat(plan).containsSubsequence("HashJoin", "Scan facts", "Scan dims");
        }
    }
}
