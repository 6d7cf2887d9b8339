package dev.tufa.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tufa.sqllogictest.Dialect;
import dev.tufa.sqllogictest.Outcome;
import dev.tufa.sqllogictest.Script;
import dev.tufa.sqllogictest.ScriptRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Scripts on the cluster: one of its own, and those of the single machine. */
class ScriptsIT {
    private static final Path SHARED = Path.of("../sqllogictest/src/test/resources/slt");

    /** The folders whose queries move rows between tasks. */
    private static final List<String> OPERATORS =
            List.of("aggregate", "files", "join", "order", "set", "subquery", "table", "window");

    /** Tables are dealt to tasks in frames of a few rows, and nothing is small enough to broadcast. */
    private static final String TABLES_IN_TASKS =
            "internal.cluster_deals_tables=true;internal.segment_rows=5;internal.cluster_small_bytes=1";

    @TempDir
    Path folder;

    @Test
    void filesAreSharedAmongTasks() throws Exception {
        run(
                read(Path.of("src/test/resources/slt/files.slt")),
                "internal.segment_rows=1000;internal.cluster_task_bytes=32KB;internal.cluster_small_bytes=1KB");
    }

    static Stream<Path> sharedScripts() throws IOException {
        if (!Boolean.getBoolean("tufa.thorough")) {
            return Stream.of("join/full.slt", "set/operations.slt").map(SHARED::resolve);
        }
        try (Stream<Path> files = Files.walk(SHARED)) {
            return files
                    .filter(file -> OPERATORS.stream().anyMatch(file.getParent()::endsWith))
                    .sorted()
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("sharedScripts")
    void scriptGivesTheSameResults(Path file) throws Exception {
        Script script = read(file);
        List<String> lines = script.text().lines().toList();
        // A line's number is the index of the next, where the SQL begins. Those plans are a single machine's.
        run(script.withQueriesAt(line -> !lines.get(line).startsWith("EXPLAIN")), TABLES_IN_TASKS);
    }

    private static Script read(Path file) throws IOException {
        return new Script(file.toString(), Files.readString(file));
    }

    private void run(Script script, String settings) throws IOException, SQLException {
        LocalCluster.start();
        ScriptRunner.Connector connector = () -> LocalCluster.connect("mem:" + folder.getFileName(), settings);
        try (Connection connection = connector.connect()) {
            Outcome outcome = ScriptRunner.run(script, connection, connector, Dialect.TUFA, folder);
            assertEquals(List.of(), outcome.failures());
            assertTrue(outcome.records() > 0);
        }
    }
}
