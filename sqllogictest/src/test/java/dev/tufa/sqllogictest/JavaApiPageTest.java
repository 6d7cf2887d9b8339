package dev.tufa.sqllogictest;

import dev.tufa.exec.PageExamples;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of docs/java-api.md and docs/jdbc.md. */
class JavaApiPageTest {
    @Test
    void examplesGiveTheResultsThatTheyShow(@TempDir Path folder) throws Exception {
        PageExamples.run(
                "java-api.md",
                folder,
                "dev.tufa.exec.table.*",
                "dev.tufa.jdbc.api.*",
                "java.sql.*",
                "org.apache.arrow.vector.ipc.ArrowReader");
    }

    @Test
    void jdbcExamplesGiveTheResultsThatTheyShow(@TempDir Path folder) throws Exception {
        PageExamples.run("jdbc.md", folder, "dev.tufa.jdbc.TufaDataSource", "java.sql.*", "java.time.*");
    }
}
