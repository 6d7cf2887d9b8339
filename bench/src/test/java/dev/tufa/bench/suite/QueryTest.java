package dev.tufa.bench.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class QueryTest {
    @Test
    void findsTheOutermostOrderAndLimit() {
        Query query = new Query(
                "q", "SELECT a, b FROM (SELECT * FROM t ORDER BY c LIMIT 9) u\nORDER BY\n a DESC,\n b\nLIMIT 5");
        assertThat(query.orderLabels()).containsExactly("a", "b");
        assertThat(query.limit()).isEqualTo(5);
        assertThat(query.sqlPastLimit(10)).contains("LIMIT 9)").endsWith("LIMIT 15");
    }

    @Test
    void ignoresTheOrderOfAWindow() {
        Query query = new Query("q", "SELECT rank() OVER (ORDER BY a) FROM t");
        assertThat(query.orderLabels()).isEmpty();
        assertThat(query.sqlPastLimit(10)).isEqualTo(query.sql());
    }

    @Test
    void everyOrderOfTpchIsFound() {
        assertThat(new Tpch(BigDecimal.ONE).queries(0))
                .filteredOn(query -> query.orderLabels().isEmpty())
                .extracting(Query::name)
                .containsExactly("q6", "q14", "q17", "q19");
    }
}
