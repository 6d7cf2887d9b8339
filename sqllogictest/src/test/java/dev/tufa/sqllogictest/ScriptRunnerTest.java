package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The runner itself, tried on DuckDB so that a fault of Tufa's cannot hide one of its own. */
class ScriptRunnerTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "query IT\nSELECT 1, 'a b'\n----\n1\na b",
                "query IT\nSELECT 1, 'a b'\n----\n1 a b",
                "query RTT\nSELECT 2.0 / 3, '', NULL\n----\n0.667\t(empty)\tNULL",
                "query I rowsort\nVALUES (9), (10)\n----\n9\n10",
                "query II valuesort\nVALUES (3, 1), (2, 10)\n----\n1\n10\n2\n3",
                "hash-threshold 1\n\nquery I\nVALUES (1), (2)\n----\n2 values hashing to 6ddb4095eb719e2a9f0a3f95677d24e0",
                "query I nosort same\nSELECT 2\n\nquery I nosort same\nSELECT 1 + 1",
                "query T matches\nSELECT 'hash join'\n----\nh.sh\n!loop",
                "skipif duckdb\nstatement ok\nnonsense\n\nonlyif tufa # why\nhalt\n\nstatement ok\nSELECT 1",
                "statement error\nnonsense\n\nhalt\n\nstatement ok\nnonsense",
                "file a.csv\nn\n7\n\nquery I\nSELECT n FROM '${dir}/a.csv'\n----\n7"
            })
    void passes(String text) throws Exception {
        Outcome outcome = Databases.runOnDuckDb(new Script("a.slt", text));
        assertThat(outcome.failures()).isEmpty();
        assertThat(outcome.records()).isPositive();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "statement ok\nnonsense",
                "statement error\nSELECT 1",
                "statement ok\nCREATE TABLE t (a INT)\n\nstatement count 2\nINSERT INTO t VALUES (1)",
                "query I\nSELECT 1\n----",
                "query I\nSELECT 1, 2\n----\n1",
                "query I\nSELECT 3.5\n----\n3",
                "query I\nVALUES (2), (1)\n----\n1\n2",
                "query I rowsort\nVALUES (1), (1)\n----\n1",
                "query I\nVALUES (2), (1)\n----\n2 values hashing to 6ddb4095eb719e2a9f0a3f95677d24e0",
                "query I nosort same\nSELECT 2\n\nquery I nosort same\nSELECT 3",
                "query T matches\nSELECT 'hash join'\n----\n!join",
                "onlyif tufa\nhalt\n\nstatement ok\nnonsense"
            })
    void fails(String text) throws Exception {
        assertThat(Databases.runOnDuckDb(new Script("a.slt", text)).failures())
                .singleElement()
                .asString()
                .startsWith("a.slt:");
    }

    @Test
    void theCorpusIsReadBySqlitesRules() throws Exception {
        String text = "skipif postgresql\nhalt\n\nquery IIIT\nSELECT -3.5, 'abc', '12x', 'é'\n----\n-3\n0\n12\n@";
        assertThat(Databases.runOnDuckDb(new Script("a.test", text))).isEqualTo(new Outcome(1, 1, List.of()));
    }

    @Test
    void tufaMustGiveTheStateAndTheMessage() {
        Step.Fail expected = (Step.Fail) new Script("a.slt", "statement error 22012 by zero\nSELECT 1 / 0")
                .steps("tufa")
                .get(0);
        assertThat(Dialect.TUFA.accepts(expected, new SQLException("division by zero", "22012")))
                .isTrue();
        assertThat(Dialect.TUFA.accepts(expected, new SQLException("division by zero", "22003")))
                .isFalse();
        assertThat(Dialect.TUFA.accepts(expected, new SQLException("overflow", "22012")))
                .isFalse();
        assertThat(Dialect.TUFA.accepts(
                        new Step.Fail(1, "", "", Pattern.compile("")), new SQLException("bug", "XX000")))
                .isFalse();
    }

    @Test
    void aMalformedRecordIsRefusedWithItsLine() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Script("a.slt", "\nqeury I\nSELECT 1").steps("tufa"))
                .withMessageStartingWith("a.slt:2:");
    }
}
