package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.sqllogictest.generator.Queries;
import dev.tufa.sqllogictest.generator.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FuzzTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void generatedQueriesAgree(long seed) throws SQLException {
        Trial trial = new Trial(seed, false, Optional.empty());
        trial.run(200);
        assertThat(trial.differences()).isEmpty();
        assertThat(trial.verdicts()).filteredOn(Trial.AGREED::equals).hasSizeGreaterThan(100);
    }

    @Test
    void aDifferenceIsCutDown() throws SQLException {
        Engine nullsFirst = new Engine("NULLs first", () -> {
            Connection connection = Databases.openDuckDb();
            Databases.execute(connection, "SET default_null_order = 'nulls_first'");
            return connection;
        });
        List<Table> tables = Table.generate(1, false);
        Difference difference;
        try (Connection wrong = nullsFirst.load(tables);
                Connection right = Engine.DUCKDB.load(tables)) {
            difference = Queries.generate(1, false)
                    .limit(1000)
                    .flatMap(query -> {
                        Answer actual = Answer.of(wrong, query.sql().toString(), query.ordered());
                        Answer expected = Answer.of(right, query.sql().toString(), query.ordered());
                        Difference.Reply suspect = new Difference.Reply(nullsFirst, actual);
                        Difference.Reply reference = new Difference.Reply(Engine.DUCKDB, expected);
                        return actual.equals(expected)
                                ? Stream.empty()
                                : Stream.of(new Difference("seed 1", tables, query, suspect, reference));
                    })
                    .findFirst()
                    .orElseThrow();
        }
        int length = difference.reproduction().length();
        difference.shrink();
        assertThat(difference.reproduction())
                .contains("CREATE TABLE", "ORDER BY")
                .hasSizeLessThan(length / 10);
    }
}
