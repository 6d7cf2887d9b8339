package dev.tufa.exec.backend.contract;

import dev.tufa.exec.PageExamples;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the Java examples of docs/columns.md. */
class ColumnsPageTest {
    @Test
    void examplesGiveTheResultsThatTheyShow(@TempDir Path folder) throws Exception {
        PageExamples.run(
                "columns.md",
                folder,
                "dev.tufa.exec.backend.*",
                "dev.tufa.exec.frame.*",
                "dev.tufa.exec.memory.*",
                "org.apache.arrow.vector.FieldVector");
    }
}
