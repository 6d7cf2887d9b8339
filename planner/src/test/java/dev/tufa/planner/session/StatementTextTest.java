package dev.tufa.planner.session;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Labels, and statements that are too long, too deep or too broken for a script. */
final class StatementTextTest {
    private final TestSession sql = new TestSession();

    @BeforeEach
    void createTable() {
        sql.run("CREATE TABLE t(Id INT, s TEXT, d DATE)");
        sql.run("INSERT INTO t(id) VALUES " + repeat(100, ", ", i -> "(" + i + ")"));
    }

    @AfterEach
    void close() {
        sql.close();
    }

    @Test
    void anUnnamedColumnIsLabelledByItsText() {
        assertThat(labels("SELECT count(*), max(id)  +\n 1, 'a  b', 1 /* one */ + 1 AS \"Two words\" FROM t"))
                .containsExactly("count(*)", "max(id) + 1", "'a  b'", "Two words");
        assertThat(labels("SELECT * FROM (SELECT * FROM t, t u) x")).containsExactly("Id", "s", "d", "Id", "s", "d");
        assertThat(labels("VALUES (1, 2)")).containsExactly("column1", "column2");
    }

    @Test
    void longListsAndChainsDoNotCountAsNesting() {
        String count = "SELECT count(*) FROM t WHERE ";
        assertThat(sql.value(count + "id IN (" + repeat(10_000, ", ", i -> "" + 3 * i) + ")"))
                .isEqualTo(34L);
        assertThat(sql.value(count + repeat(2000, " OR ", i -> "(id = " + 2 * i + " AND s IS NULL)")))
                .isEqualTo(50L);
        String branches = repeat(2000, " UNION ALL ", i -> "SELECT id FROM t WHERE id = " + i);
        assertThat(sql.value("SELECT sum(id) FROM (" + branches + ")")).isEqualTo(4950L);
    }

    @Test
    void deepNestingRunsUpToTheLimitAndIsRefusedBeyondIt() {
        assertThat(sql.value("SELECT " + "(".repeat(900) + "1" + ")".repeat(900)))
                .isEqualTo(1);
        assertThat(sql.value("SELECT max(" + repeat(300, " + ", i -> "id") + ") FROM t"))
                .isEqualTo(300 * 99);
        for (String deep : List.of(
                "SELECT " + "(".repeat(100_000) + "1" + ")".repeat(100_000),
                "SELECT " + "NOT ".repeat(100_000) + "true",
                "SELECT " + repeat(100_000, " + ", i -> "1"),
                "SELECT * FROM (".repeat(2000) + "SELECT 1" + ")".repeat(2000))) {
            assertThat(sql.fails(SqlState.STATEMENT_TOO_COMPLEX, deep)).hasMessageContaining("1000 levels");
        }
    }

    @Test
    void halfACharacterIsRefused() {
        sql.fails(SqlState.INVALID_ENCODING, "SELECT '" + (char) 0xD800 + "'");
    }

    @Test
    void theWarmUpQueryIsValid() {
        assertThatCode(WarmUp::run).doesNotThrowAnyException();
    }

    @Test
    void mangledQueriesNeverFailInternally() {
        List<String> queries = List.of(
                "SELECT id , sum ( id ) FILTER ( WHERE s LIKE 'a' ) FROM t GROUP BY 1 HAVING count ( * ) > 0 ORDER BY 2 DESC LIMIT 1",
                "WITH c ( a ) AS ( VALUES ( 1 ) , ( NULL ) ) SELECT * FROM c JOIN t ON a = id UNION ALL SELECT 1 , * FROM t",
                "SELECT lag ( d , 1 ) OVER ( PARTITION BY s ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW ) FROM t",
                "SELECT CASE id WHEN 1 THEN d + INTERVAL '1' DAY END , - id :: text FROM t a LEFT JOIN t b USING ( id , d )",
                "SELECT ( SELECT max ( u . id ) FROM t u WHERE u . s = t . s ) FROM t WHERE id NOT IN ( SELECT 1 ) OR EXISTS ( TABLE t )");
        List<String> words = List.of(String.join(" ", queries).split(" ", -1));
        Random random = new Random(Long.getLong("seed", 1));
        for (int round = 0; round < Integer.getInteger("rounds", 3000); round++) {
            List<String> tokens =
                    new ArrayList<>(List.of(queries.get(round % queries.size()).split(" ", -1)));
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                int place = random.nextInt(tokens.size());
                tokens.subList(place, Math.min(tokens.size(), place + random.nextInt(3)))
                        .clear();
                tokens.add(place, random.nextBoolean() ? "" : words.get(random.nextInt(words.size())));
            }
            String text = String.join(" ", tokens);
            try {
                sql.run(text);
            } catch (TufaException e) {
                assertThat(e.state()).as("%s: %s", text, e.getCause()).isNotEqualTo(SqlState.INTERNAL_ERROR);
                assertThat(e.getMessage())
                        .as(text)
                        .doesNotContainIgnoringCase("calcite")
                        .doesNotContain("$");
            }
        }
    }

    private List<String> labels(String query) {
        return sql.session.describe(query).schema().names();
    }

    private static String repeat(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(joining(separator));
    }
}
