package dev.tufa.bench.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueryTest {
    @Test
    void findsTheOutermostOrderAndLimit() {
        Query query = new Query(
                "q", "SELECT a, b FROM (SELECT * FROM t ORDER BY c LIMIT 9) u\nORDER BY\n a DESC,\n b\nLIMIT 5");
        assertThat(query.orderColumns(List.of("b", "c", "a"))).containsExactly(2, 0);
        assertThat(query.limit()).isEqualTo(5);
        assertThat(query.sqlPastLimit(10)).contains("LIMIT 9)").endsWith("LIMIT 15");
    }

    @Test
    void ignoresTheOrderOfAWindow() {
        Query query = new Query("q", "SELECT rank() OVER (ORDER BY a) FROM t");
        assertThat(query.orderColumns(List.of("a"))).isEmpty();
        assertThat(query.sqlPastLimit(10)).isEqualTo(query.sql());
    }

    @Test
    void anItemStandsForTheColumnsThatItNames() {
        List<String> labels = List.of("a", "B", "c", "d");
        assertThat(new Query("q", "... ORDER BY t.b - a, 3").orderColumns(labels))
                .containsExactly(0, 1, 2);
        assertThat(new Query("q", "... ORDER BY c, f(g(a), 1)").orderColumns(labels))
                .containsExactly(2, 0, 1, 3);
    }

    @Test
    void everyOrderOfTpchIsFound() {
        assertThat(new Tpch(BigDecimal.ONE).queries(0))
                .filteredOn(query -> query.orderColumns(List.of("a")).isEmpty())
                .extracting(Query::name)
                .containsExactly("q6", "q14", "q17", "q19");
    }
}
