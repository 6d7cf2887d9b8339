package dev.tufa.sqllogictest;

import dev.tufa.exec.PageExamples;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of docs/java-api.md. */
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
}
