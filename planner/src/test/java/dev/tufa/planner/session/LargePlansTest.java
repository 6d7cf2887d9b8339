package dev.tufa.planner.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Choices that need more rows than a script could load in every configuration. Scripts check the answers. */
final class LargePlansTest {
    private final TestSession sql = new TestSession();

    @AfterEach
    void close() {
        sql.close();
    }

    @Test
    void theSmallerSideIsBuiltForACompoundKeyThatFillsItsRange() {
        create("dims", "n / 100 AS high, n % 100 AS low, n AS w", 60_000);
        create("facts", "n * 7 % 600 AS high, n / 600 % 100 AS low", 1_200_000);
        assertThat(analyze("SELECT sum(w) FROM facts JOIN dims USING (high, low)"))
                .containsSubsequence("HashJoin", "Scan facts", "Scan dims");
    }

    @Test
    void theSmallerSideIsBuiltForAHashedKey() {
        create("offers", "n / 4 AS part, n * 7919 % 10007 AS seller", 100_000);
        create("sales", "n % 25000 AS part, n % 10007 AS seller", 1_500_000);
        assertThat(analyze("SELECT count(*) FROM sales WHERE (part, seller) IN (SELECT part, seller FROM offers)"))
                .containsSubsequence("HashJoin", "Scan sales", "Scan offers");
    }

    @Test
    void sortedInputsAreJoinedByLookupsUntilARowIsDeleted() {
        sql.run("SET threads = 2");
        create("lines", "n / 4 AS k, n", 1_200_000);
        create("heads", "n AS k, n", 300_000);
        String join = "SELECT sum(l.n * h.n) FROM lines l JOIN heads h USING (k)";
        assertThat(analyze(join)).contains("using lookups");
        sql.run("DELETE FROM lines WHERE n = 5");
        assertThat(analyze(join)).doesNotContain("using lookups");
    }

    @Test
    void aTopCountGroupsOnlyTheLikelyKeysIfSomeStandOut() {
        create("visits", "CASE WHEN n % 10 = 0 THEN n % 70 ELSE n * 7919 % 1000003 END AS skewed, -n AS even", 600_000);
        String top = "SELECT %s, count(*) AS n FROM visits GROUP BY 1 ORDER BY n DESC LIMIT 3";
        assertThat(analyze(top.formatted("skewed"))).contains("using likely groups");
        assertThat(analyze(top.formatted("even"))).doesNotContain("using likely groups");
    }

    private void create(String table, String columns, int rows) {
        sql.run("CREATE TABLE " + table + " AS SELECT " + columns + " FROM range(" + rows + ") AS r(n) ORDER BY n");
    }

    private String analyze(String query) {
        return sql.run("EXPLAIN ANALYZE " + query).toString();
    }
}
