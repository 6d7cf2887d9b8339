package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Strings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the packaged jar as users do, in fresh JVMs: this one's Java, and the one in JAVA25_HOME if that is set. */
class JarIT {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final String JAR = ROOT.resolve("jdbc/target/tufa.jar").toString();
    private static final String THIS_JAVA = System.getProperty("java.home");

    @TempDir
    Path folder;

    private record Outcome(int status, String out, String err) {}

    static Stream<String> javaHomes() {
        return Stream.concat(
                Stream.of(THIS_JAVA), Stream.ofNullable(Strings.emptyToNull(System.getenv("JAVA25_HOME"))));
    }

    @ParameterizedTest
    @MethodSource("javaHomes")
    void driverWorksSilentlyOnABareClassPath(String javaHome) throws Exception {
        Outcome outcome = runJarUser(
                javaHome,
                "jdbc:tufa:",
                "CREATE TABLE sales AS SELECT * FROM 'examples/sales.csv'",
                "SELECT count(*) FROM sales a JOIN sales b ON a.id = b.id + 1",
                "SELECT max(r) FROM (SELECT rank() OVER (ORDER BY id) AS r FROM sales) AS t",
                "SELECT count(*) FROM sales a WHERE NOT EXISTS (SELECT 1 FROM sales b WHERE b.id > a.id)",
                "SELECT '2.5e1'::DOUBLE::INTEGER",
                "SELECT missing FROM sales",
                "SELECT FROM");
        assertThat(outcome).isEqualTo(new Outcome(0, "59\n60\n1\n25\n42703\n42601\n", ""));
    }

    @ParameterizedTest
    @MethodSource("javaHomes")
    void arrowAndJsonFilesNeedNoFlagAndPrintNoWarning(String javaHome) throws Exception {
        Path arrow = folder.resolve("sales.arrow");
        Path json = folder.resolve("sales.jsonl");
        Outcome outcome = runJarUser(
                javaHome,
                "jdbc:tufa:",
                "COPY (SELECT *, id / 7.0 AS share FROM 'examples/sales.csv') TO '" + arrow + "'",
                "COPY (SELECT * FROM '" + arrow + "') TO '" + json + "'",
                "SELECT sum(id) FROM '" + json + "'");
        assertThat(outcome).isEqualTo(new Outcome(0, "1830\n", ""));
    }

    @ParameterizedTest
    @MethodSource("javaHomes")
    void arrowBackendNeedsNoFlag(String javaHome) throws Exception {
        Outcome outcome = runJarUser(
                javaHome,
                "jdbc:tufa:;backend=arrow",
                "CREATE TABLE sales AS SELECT * FROM 'examples/sales.csv'",
                "SELECT sum(id) FROM sales");
        assertThat(outcome.out()).isEqualTo("1830\n");
        // Java 24 and later warn about Arrow's use of Unsafe.
        assertThat(outcome.err().lines()).allMatch(line -> line.startsWith("WARNING: "));
    }

    @ParameterizedTest
    @MethodSource("javaHomes")
    void shellPrintsPipedInputsResultsWhole(String javaHome) throws Exception {
        String wide = "é;\\".repeat(100);
        String script = "CREATE TABLE t (a VARCHAR, b DECIMAL(20,10), c TIMESTAMP, d DATE);\n"
                + "INSERT INTO t VALUES ('" + wide + "', 0, '2024-01-01 00:00:00', NULL);\nSELECT * FROM t -- done";
        Outcome outcome = run(javaHome, script, java(javaHome, "-jar", JAR));
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).contains("| " + wide + " | 0.0000000000 | 2024-01-01 00:00:00 | NULL |");
        assertThat(outcome.status()).isZero();
    }

    @Test
    void javaApiLoadsArrowOnlyWhenItIsUsed() throws Exception {
        String answer = "[Word[text=def, length=12]]";
        String loaded = runUser(THIS_JAVA, List.of("-verbose:class", JarApiUser.class.getName()))
                .out();
        assertThat(loaded.lines().filter(line -> line.contains(answer) || line.contains("org.apache.arrow")))
                .singleElement()
                .asString()
                .contains(answer);
        assertThat(runUser(THIS_JAVA, List.of(JarApiUser.class.getName()), "arrow")
                        .out())
                .isEqualTo(answer + "\n");
    }

    @Test
    void shellStopsAtTheFirstFailure() throws Exception {
        Path file = Files.writeString(folder.resolve("my script.sql"), "SELECT 1 AS a;\nSELECT (2; SELECT 3;");
        Outcome outcome = shell("--outputFormat=csv", "-f", file.toString(), "-e", "SELECT 4");
        assertThat(outcome.out()).isEqualTo("\"a\"\n\"1\"\n");
        assertThat(outcome.err()).contains("42601", "line 2 of").hasLineCount(2);
        assertThat(outcome.status()).isEqualTo(1);
    }

    @Test
    void shellFailsWhenItsOutputIsLost() throws Exception {
        assumeTrue(new File("/dev/full").exists(), "needs a device that is always full");
        List<String> command = new ArrayList<>(List.of("sh", "-c", "\"$@\" >/dev/full", "sh"));
        command.addAll(java(THIS_JAVA, "-jar", JAR, "-e", "SELECT 1"));
        assertFails(run(THIS_JAVA, "", command), 1, "cannot write");
    }

    @Test
    void shellExplainsBadArguments() throws Exception {
        assertFails(shell("folder", "-e", "SELECT 1"), 1, "0A000");
        assertFails(shell(";read_only=true", "-e", "CREATE TABLE t (a INTEGER)"), 1, "25006");
        assertFails(shell("-f", "missing.sql"), 1, "missing.sql: no such file");
        assertFails(shell("-e"), 2, "Usage");
        assertFails(shell("--outputFormat=cvs", "-e", "SELECT 1"), 2, "csv");
    }

    @Test
    void readmeExamplePrintsWhatTheReadmeShows() throws Exception {
        assumeTrue(File.separatorChar == '/', "the launcher is a POSIX shell script");
        Matcher example = Pattern.compile("```sh\n(\\./tufa .*?)```\\s+```text\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(ROOT.resolve("README.md")));
        assertThat(example.find()).isTrue();
        assertThat(run(THIS_JAVA, "", List.of("sh", "-c", example.group(1))))
                .isEqualTo(new Outcome(0, example.group(2), ""));
    }

    @ParameterizedTest
    @MethodSource("javaHomes")
    void parquetIsWrittenAndReadWithoutHadoop(String javaHome) throws Exception {
        String file = "'" + folder.resolve("sales.parquet") + "'";
        Outcome outcome = runJarUser(
                javaHome,
                "jdbc:tufa:",
                "COPY (SELECT *, [id] AS ids FROM 'examples/sales.csv') TO " + file,
                "SELECT sum(ids[1]) FROM " + file);
        assertThat(outcome.out()).isEqualTo("1830\n");
        // Java 24 and later warn about the compressor's use of Unsafe.
        assertThat(outcome.err().lines()).allMatch(line -> line.startsWith("WARNING: "));
    }

    @Test
    void jarHoldsOnlyOurNamesAndNoNativeCode() throws IOException {
        assertThat(new File(JAR).length()).isLessThan(45_000_000);
        try (ZipFile jar = new ZipFile(JAR)) {
            List<String> names = jar.stream().map(ZipEntry::getName).toList();
            assertThat(names).noneMatch(name -> name.matches(".*\\.(so|dll|dylib|jnilib)|.*shaded/dev/tufa/.*"));
            assertThat(names.stream().filter(name -> name.endsWith(".class")))
                    .allMatch(name -> name.matches("(META-INF/versions/\\d+/)?(dev/tufa|org/apache/arrow)/.*"));
        }
    }

    private static void assertFails(Outcome outcome, int status, String message) {
        assertThat(outcome.err()).contains(message).doesNotContain("\tat ");
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.status()).isEqualTo(status);
    }

    private Outcome shell(String... arguments) throws Exception {
        List<String> command = java(THIS_JAVA, "-jar", JAR);
        command.addAll(List.of(arguments));
        return run(THIS_JAVA, "", command);
    }

    private Outcome runJarUser(String javaHome, String... arguments) throws Exception {
        return runUser(javaHome, List.of(JarUser.class.getName()), arguments);
    }

    /** Takes any options for the JVM, and then the main class. */
    private Outcome runUser(String javaHome, List<String> main, String... arguments) throws Exception {
        String classPath = JAR + File.pathSeparator + ROOT.resolve("jdbc/target/test-classes");
        List<String> command = java(javaHome, "-cp", classPath);
        command.addAll(main);
        command.addAll(List.of(arguments));
        return run(javaHome, "", command);
    }

    private List<String> java(String javaHome, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(Path.of(javaHome, "bin", "java").toString(), "-Duser.home=" + folder));
        command.addAll(List.of(arguments));
        return command;
    }

    private Outcome run(String javaHome, String input, List<String> command) throws Exception {
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(ROOT.toFile())
                .redirectInput(Files.writeString(folder.resolve("in"), input).toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        // The JVM announces these variables on standard error.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        builder.environment().putAll(Map.of("JAVA_HOME", javaHome, "JAVA_OPTS", "-Duser.home=" + folder));
        Process process = builder.start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Outcome(process.exitValue(), Files.readString(out).replace("\r\n", "\n"), Files.readString(err));
    }
}
