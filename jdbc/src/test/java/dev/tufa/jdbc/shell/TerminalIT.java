package dev.tufa.jdbc.shell;

import static dev.tufa.jdbc.Launches.JAR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.tufa.jdbc.Launches;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The packaged shell in a real terminal: a tmux server of the test's own. Skipped where tmux is not installed. */
class TerminalIT {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final String PROMPT = "tufa>\\s*\\z";
    private static final String ENDLESS = "SELECT sum(i % 7) FROM range(1000000000000) AS t(i);";

    private final Path folder;
    private final Launches launches;

    TerminalIT(@TempDir Path folder) {
        this.folder = folder;
        this.launches = new Launches(folder);
    }

    @BeforeAll
    static void needsTmux() {
        assumeTrue(
                Splitter.on(File.pathSeparator)
                        .splitToStream(Strings.nullToEmpty(System.getenv("PATH")))
                        .anyMatch(directory -> Files.isExecutable(Path.of(directory, "tmux"))),
                "needs tmux");
    }

    @AfterEach
    void stopServer() throws Exception {
        tmux("kill-server");
    }

    @ParameterizedTest
    @MethodSource("dev.tufa.jdbc.Launches#javaHomes")
    void aConversation(String javaHome) throws Exception {
        open(javaHome);
        assertThat(await(PROMPT).strip()).matches("Tufa [\\d.]+ End each statement[^\n]*\ntufa>");

        enter("CREATE TABLE readings AS");
        await("\\.\\.\\.>\\s*\\z");
        enter("SELECT i AS sensor_id, nullif(i, 0) AS level FROM range(1000) AS t(i);");
        await("1,000 rows affected \\([\\d.]+ s\\)\n" + PROMPT);

        clear();
        type("select * from rea\t");
        await("from readings");
        type(" where SENS\t");
        await("where sensor_id");
        enter(" >= 0;");
        assertThat(await("1,000 rows \\([\\d.]+ s\\)\n" + PROMPT))
                .contains("|         0 |  NULL |", "|         … |     … |", "|       999 |   999 |", "Showing 40 rows");

        clear();
        tmux("send-keys", "Up");
        await("tufa> select \\* from readings where sensor_id >= 0;");
        tmux("send-keys", "C-c");
        await(PROMPT);

        clear();
        enter(ENDLESS + " SELECT 'skip' || 'ped';");
        await("step \\d+ \\[[#.]{20}] +\\d+% +[\\d.]+ s");
        tmux("resize-window", "-x", "90");
        assertThat(await("% +[2-9]\\.\\d s")).doesNotContain("57014");
        tmux("send-keys", "C-c");
        assertThat(await("cancelled \\(SQLSTATE 57014\\)\n" + PROMPT)).doesNotContain("step ", "skipped");

        clear();
        enter("EXPLAIN ANALYZE SELECT max(level) FROM readings WHERE sensor_id % 2 = 0;");
        await("(?s)rows +time +memory +operator.*500 .*└ Filter.*└ Scan.*" + PROMPT);

        clear();
        enter("SELECT repeat('x', 500) AS wide, '\\' AS slash;");
        assertThat(await("1 row .*\n" + PROMPT).lines()).anyMatch(line -> line.length() == 90 && line.contains("x… |"));

        clear();
        enter("!outputformat vertical");
        await("vertical\n" + PROMPT);
        enter("SELECT chr(27) || '[2J' AS code;");
        await("code +\\\\x1B\\[2J(?s:.*)" + PROMPT);

        enter("ATACH 'jdbc:h2:x' AS db (PASSWORD 'hunter2');");
        await("42601\\)\n" + PROMPT);
        tmux("send-keys", "C-d");
        await("status 0");
        assertThat(Files.readString(folder.resolve(".tufa/history")))
                .contains("FROM readings")
                .doesNotContain("hunter2");
    }

    @Test
    void ctrlCEndsAScriptAndLeavesNoHalfWrittenFile() throws Exception {
        Path exports = Files.createDirectory(folder.resolve("exports"));
        String copy = "COPY (SELECT i FROM range(1000000000000) AS t(i) WHERE i % 10000 = 0) TO ";
        open(Launches.THIS_JAVA, "-e", "SELECT * FROM range(100); " + copy + "'" + exports.resolve("a.csv") + "'");
        await("(?s)Showing 40 rows.*step \\d+ \\[");
        tmux("send-keys", "C-c");
        await("status [1-9]");
        assertThat(exports).isEmptyDirectory();
    }

    private void open(String javaHome, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("new-session", "-d", "-x", "100", "-y", "60"));
        command.addAll(List.of("sh", "-c", "trap : INT; \"$@\"; echo \"status $?\"; sleep 600", "sh"));
        command.addAll(launches.java(javaHome, "-jar", JAR));
        command.addAll(List.of(arguments));
        tmux(command.toArray(String[]::new));
    }

    private void type(String text) throws Exception {
        // tmux takes a semicolon at the end of an argument for the end of its own command.
        tmux("send-keys", "-l", text.replaceAll(";$", "\\\\;"));
    }

    private void enter(String line) throws Exception {
        type(line);
        tmux("send-keys", "Enter");
    }

    private void clear() throws Exception {
        tmux("send-keys", "C-l");
        await("\\A" + PROMPT);
    }

    /** Returns the screen as soon as it shows something. */
    private String await(String regex) throws Exception {
        Pattern wanted = Pattern.compile(regex);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        String screen = tmux("capture-pane", "-p");
        while (!wanted.matcher(screen).find() && System.nanoTime() < deadline) {
            Thread.sleep(50);
            screen = tmux("capture-pane", "-p");
        }
        assertThat(screen).containsPattern(wanted);
        return screen;
    }

    private String tmux(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                "tmux", "-u", "-f", "/dev/null", "-S", folder.resolve("socket").toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = launches.builder(Launches.THIS_JAVA, command).redirectErrorStream(true);
        builder.environment().put("LC_ALL", "C.UTF-8");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
