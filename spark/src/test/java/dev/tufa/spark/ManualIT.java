package dev.tufa.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Runs the example of docs/cluster.md. */
class ManualIT {
    private static final Path ROOT = Path.of("..");

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void shellPrintsWhatThePageShows() throws Exception {
        LocalCluster.start();
        Matcher example = Pattern.compile("```sh\n([^`]*)```\\s+```text\n([^`]*)```")
                .matcher(Files.readString(ROOT.resolve("docs/cluster.md")));
        assertTrue(example.find());
        Process shell = new ProcessBuilder("sh", "-c", example.group(1))
                .directory(ROOT.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        assertEquals(example.group(2).strip(), new String(shell.getInputStream().readAllBytes(), UTF_8).strip());
        assertEquals(0, shell.waitFor());
    }
}
