package dev.tufa.jdbc.shell;

import static dev.tufa.jdbc.Launches.JAR;
import static dev.tufa.jdbc.Launches.THIS_JAVA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tufa.jdbc.Launches;
import dev.tufa.jdbc.Launches.Outcome;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The packaged shell, with no terminal. */
class ShellIT {
    private final Path folder;
    private final Launches launches;

    ShellIT(@TempDir Path folder) {
        this.folder = folder;
        this.launches = new Launches(folder);
    }

    @ParameterizedTest
    @MethodSource("dev.tufa.jdbc.Launches#javaHomes")
    void printsPipedInputsResultsWhole(String javaHome) throws Exception {
        String wide = "é;\\".repeat(100);
        String script = "CREATE TABLE t (a VARCHAR, b DECIMAL(20,10), c TIMESTAMP, d DATE);\n"
                + "INSERT INTO t VALUES ('" + wide + "', 0, '2024-01-01 00:00:00', NULL);\nSELECT * FROM t -- done";
        Outcome outcome = launches.run(javaHome, script, launches.java(javaHome, "-jar", JAR));
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).contains("| " + wide + " | 0.0000000000 | 2024-01-01 00:00:00 | NULL |");
        assertThat(outcome.status()).isZero();
    }

    @Test
    void stopsAtTheFirstFailure() throws Exception {
        Path file = Files.writeString(folder.resolve("my script.sql"), "SELECT 1 AS a;\nSELECT (2; SELECT 3;");
        for (Outcome outcome : List.of(
                launches.shell("--csv", "-f", file.toString(), "-e", "SELECT 4"),
                launches.shell("--outputFormat=csv", "-e", "!run '" + file + "'", "-e", "SELECT 4"))) {
            assertThat(outcome.out()).isEqualTo("a\n1\n");
            assertThat(outcome.err())
                    .contains("42601)\n  SELECT (2\n", "line 2 of")
                    .hasLineCount(4);
            assertThat(outcome.status()).isEqualTo(1);
        }
    }

    @Test
    void goesOnIfForcedAndStillFails() throws Exception {
        Outcome outcome = launches.shell("--csv", "--force=true", "-e", "SELECT nothing; SELECT 2 AS b");
        assertThat(outcome.out()).isEqualTo("b\n2\n");
        assertThat(outcome.status()).isEqualTo(1);
    }

    @Test
    void commandsShareTheConnectionAndItsTransaction() throws Exception {
        Outcome outcome = launches.shell("-e", """
                CREATE TABLE kept (a DECIMAL(20,10)); BEGIN; INSERT INTO kept VALUES (1);
                !tables
                ROLLBACK; INSERT INTO kept VALUES (0);
                !outputformat markdown
                SELECT count(*) AS n, $$;'$$ AS s FROM kept;
                !outputformat vertical
                SELECT a FROM kept""");
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).contains("| kept ", "|--:|----|\n| 1 | ;' |\n", "a  0.0000000000\n");
        assertThat(outcome.status()).isZero();
    }

    @Test
    void aFolderKeepsWhatWasCommitted() throws Exception {
        String database = folder.resolve("my sales").toString();
        String script = "CREATE TABLE t AS SELECT 1 AS a; BEGIN; INSERT INTO t VALUES (2);\n!quit";
        assertThat(launches.shell(database, "-e", script)).isEqualTo(new Outcome(0, "", ""));
        assertThat(launches.shell(database + ";read_only=true", "--csv", "-e", "FROM t"))
                .isEqualTo(new Outcome(0, "a\n1\n", ""));
    }

    @Test
    void plainSqlLoadsNoLineEditor() throws Exception {
        List<String> command = launches.java(THIS_JAVA, "-verbose:class", "-jar", JAR, "-e", "SELECT 6 * 7 AS a");
        assertThat(launches.run(THIS_JAVA, "", command).out())
                .contains("| 42 |")
                .doesNotContain("sqlline.SqlLineOpts", "LineReaderImpl");
    }

    @Test
    void failsWhenItsOutputIsLost() throws Exception {
        assumeTrue(new File("/dev/full").exists(), "needs a device that is always full");
        List<String> command = new ArrayList<>(List.of("sh", "-c", "\"$@\" >/dev/full", "sh"));
        command.addAll(launches.java(THIS_JAVA, "-jar", JAR, "-e", "SELECT 1"));
        assertFails(launches.run(THIS_JAVA, "", command), 1, "cannot write");
    }

    @Test
    void tellsItsUsageAndVersion() throws Exception {
        assertThat(launches.shell("--help")).isEqualTo(new Outcome(0, Arguments.USAGE + "\n", ""));
        assertThat(launches.shell("-e", "!help").out())
                .contains("List earlier input")
                .doesNotContain("\0");
        assertThat(launches.shell("--version").out()).matches("Tufa \\d+\\.\\d+\\.\\d+\n");
    }

    @Test
    void explainsBadArguments() throws Exception {
        Path loop = folder.resolve("loop.sql");
        Files.writeString(loop, "!run " + loop);
        assertFails(launches.shell(";thread=2", "-e", "SELECT 1"), 1, "threads");
        assertFails(launches.shell(";read_only=true", "-e", "CREATE TABLE t (a INTEGER)"), 1, "25006");
        assertFails(launches.shell("-f", "missing.sql"), 1, "missing.sql: no such file");
        assertFails(launches.shell("-f", loop.toString()), 1, "run itself");
        assertFails(launches.shell("-e"), 2, "Usage");
        assertFails(launches.shell("--outputFormat=cvs", "-e", "SELECT 1"), 2, "csv");
    }

    private static void assertFails(Outcome outcome, int status, String message) {
        assertThat(outcome.err()).contains(message).doesNotContain("\tat ");
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.status()).isEqualTo(status);
    }
}
