package dev.tufa.bench;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.duckdb.DuckDBDriver;

/**
 * Times new processes, from their start to their first answer: the launcher, and each driver alone on a class path with
 * no JVM option. It runs from the project's root, and its argument is the number of rounds.
 */
public final class StartUpRace {
    private static final String DUCKDB_URL = "jdbc:duckdb:;autoinstall_known_extensions=false";

    private record Question(String label, String sql, String answer) {}

    private static final List<Question> QUESTIONS = List.of(
            new Question("A constant", "SELECT 41 + 1", "42"),
            new Question(
                    "Grouping a CSV file",
                    "SELECT sum(quantity) AS units FROM 'examples/sales.csv' GROUP BY region ORDER BY units DESC",
                    "100"));

    private StartUpRace() {}

    public static void main(String[] args) throws IOException, InterruptedException, URISyntaxException {
        int rounds = args.length == 0 ? 9 : Integer.parseInt(args[0]);
        System.out.println("| Query | `./tufa -e`, ms | Tufa's driver, ms | DuckDB's driver, ms |\n|---|---|---|---|");
        for (Question question : QUESTIONS) {
            List<List<String>> commands = List.of(
                    List.of("./tufa", "-e", question.sql()),
                    application(Path.of("jdbc/target/tufa.jar"), "jdbc:tufa:", question),
                    application(sourceOf(DuckDBDriver.class), DUCKDB_URL, question));
            long[][] millis = new long[commands.size()][rounds];
            // The round before the first builds the jar and its class archive, and fills the disk cache.
            for (int round = -1; round < rounds; round++) {
                for (int lane = 0; lane < commands.size(); lane++) {
                    millis[lane][Math.max(0, round)] = time(commands.get(lane), question.answer());
                }
            }
            StringBuilder line = new StringBuilder("| " + question.label() + " |");
            for (long[] times : millis) {
                Arrays.sort(times);
                line.append(' ').append(times[rounds / 2]).append(" |");
            }
            System.out.println(line);
        }
    }

    private static List<String> application(Path driver, String url, Question question) throws URISyntaxException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = sourceOf(FirstAnswer.class) + File.pathSeparator + driver;
        return List.of(java, "-cp", classPath, FirstAnswer.class.getName(), url, question.sql());
    }

    private static Path sourceOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private static long time(List<String> command, String answer) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().keySet().removeAll(List.of("JAVA_OPTS", "CLASSPATH"));
        long start = System.nanoTime();
        Process process = builder.start();
        try (BufferedReader output = process.inputReader(UTF_8)) {
            boolean answered = output.lines()
                    .anyMatch(line -> line.replace('|', ' ').strip().equals(answer));
            long nanos = System.nanoTime() - start;
            output.transferTo(Writer.nullWriter());
            checkState(process.waitFor() == 0 && answered, "%s did not answer %s", command, answer);
            return TimeUnit.NANOSECONDS.toMillis(nanos);
        }
    }
}
