package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tufa.jdbc.Launches.Outcome;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs what is in {@code examples}, and the commands that the manual shows with their output. */
class ExamplesIT {
    @TempDir
    Path folder;

    @Test
    void theTourRuns() throws Exception {
        Outcome outcome = new Launches(folder).shell("--csv", "-f", "examples/tour.sql");
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out())
                .contains("region,managers,units\neast,1,100\nnorth,1,69\nsouth,1,77\nwest,0,70\n,3,316\n")
                .contains("east,kettle,37\nnorth,lamp,33\nsouth,kettle,36\nwest,umbrella,17\n")
                .contains("2024-12-30,52,52\n2025-01-06,25,77\n", "2025-03-24,22,316\n")
                .containsPattern("backpack,.*east.*south.*west.*,7\n")
                .endsWith("region,name\neast,Chidi\nnorth,Eli\nsouth,Bo\nwest,Dana\n");
    }

    @Test
    void theApplicationRuns() throws Exception {
        Launches launches = new Launches(folder);
        List<String> command = launches.java(Launches.THIS_JAVA, "-cp", Launches.JAR, "examples/SalesReport.java");
        assertThat(launches.run(Launches.THIS_JAVA, "", command)).isEqualTo(new Outcome(0, """
                Units sold in the east: 100
                Standing[region=north, sold=69, met=false]
                Standing[region=south, sold=77, met=true]
                """, ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/shell.md"})
    void commandsPrintWhatThePageShows(String page) throws Exception {
        assumeTrue(File.separatorChar == '/', "the launcher is a POSIX shell script");
        Matcher example = Pattern.compile("```sh\n(\\./tufa [^`]*)```\\s+```text\n([^`]*)```")
                .matcher(Files.readString(Launches.ROOT.resolve(page)));
        assertThat(example.find()).isTrue();
        do {
            Outcome outcome = new Launches(folder).run(Launches.THIS_JAVA, "", List.of("sh", "-c", example.group(1)));
            assertThat(new Outcome(outcome.status(), outcome.out().strip(), outcome.err()))
                    .isEqualTo(new Outcome(0, example.group(2).strip(), ""));
        } while (example.find());
    }
}
