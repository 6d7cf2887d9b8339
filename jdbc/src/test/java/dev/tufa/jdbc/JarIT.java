package dev.tufa.jdbc;

import static dev.tufa.jdbc.Launches.JAR;
import static dev.tufa.jdbc.Launches.ROOT;
import static dev.tufa.jdbc.Launches.THIS_JAVA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.jdbc.Launches.Outcome;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the packaged jar as users do, in fresh JVMs: this one's Java, and the one in JAVA25_HOME if that is set. */
class JarIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("dev.tufa.jdbc.Launches#javaHomes")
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
    @MethodSource("dev.tufa.jdbc.Launches#javaHomes")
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
    @MethodSource("dev.tufa.jdbc.Launches#javaHomes")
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

    @ParameterizedTest
    @MethodSource("dev.tufa.jdbc.Launches#javaHomes")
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
                    .allMatch(name -> name.matches(
                            "(META-INF/versions/\\d+/)?(dev/tufa|org/apache/arrow|com/google/flatbuffers)/.*"));
        }
    }

    @Test
    void jarNamesEveryLibraryAndKeepsTheirNotices() throws IOException {
        try (ZipFile jar = new ZipFile(JAR)) {
            List<String> listed = Pattern.compile("(?<= )[a-z]+(\\.[a-z0-9]+)+|sqlline")
                    .matcher(read(jar, "META-INF/THIRD-PARTY.txt"))
                    .results()
                    .map(name -> name.group().replace('.', '/') + "/")
                    .toList();
            assertThat(jar.stream()
                            .map(entry -> entry.getName().replaceFirst("^dev/tufa/shaded/", ""))
                            .filter(name -> name.endsWith(".class") && !name.matches("(dev/tufa|META-INF)/.*")))
                    .allMatch(name -> listed.stream().anyMatch(name::startsWith));
            assertThat(read(jar, "META-INF/NOTICE")).contains("Apache Calcite", "Apache Parquet", "Arrow", "Jackson");
            assertThat(read(jar, "META-INF/NOTICE.txt")).contains("Apache Commons");
            assertThat(read(jar, "META-INF/LICENSE")).contains("Apache License");
        }
    }

    private static String read(ZipFile jar, String name) throws IOException {
        return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), StandardCharsets.UTF_8);
    }

    private Outcome runJarUser(String javaHome, String... arguments) throws Exception {
        return runUser(javaHome, List.of(JarUser.class.getName()), arguments);
    }

    /** Takes any options for the JVM, and then the main class. */
    private Outcome runUser(String javaHome, List<String> main, String... arguments) throws Exception {
        String classPath = JAR + File.pathSeparator + ROOT.resolve("jdbc/target/test-classes");
        Launches launches = new Launches(folder);
        List<String> command = launches.java(javaHome, "-cp", classPath);
        command.addAll(main);
        command.addAll(List.of(arguments));
        return launches.run(javaHome, "", command);
    }
}
