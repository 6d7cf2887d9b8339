package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starts programs from the project's root as users do, with a scratch folder as their home. */
public final class Launches {
    public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    public static final String JAR = ROOT.resolve("jdbc/target/tufa.jar").toString();
    public static final String THIS_JAVA = System.getProperty("java.home");

    private final Path home;

    /** A finished program's exit status, standard output and standard error. */
    public record Outcome(int status, String out, String err) {}

    public Launches(Path home) {
        this.home = home;
    }

    /** Returns this JVM's Java, and the one in JAVA25_HOME if that is set. */
    public static Stream<String> javaHomes() {
        return Stream.concat(
                Stream.of(THIS_JAVA), Stream.ofNullable(Strings.emptyToNull(System.getenv("JAVA25_HOME"))));
    }

    public List<String> java(String javaHome, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(Path.of(javaHome, "bin", "java").toString(), "-Duser.home=" + home));
        command.addAll(List.of(arguments));
        return command;
    }

    public ProcessBuilder builder(String javaHome, List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(ROOT.toFile());
        // The JVM announces these variables on standard error.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        builder.environment().putAll(Map.of("JAVA_HOME", javaHome, "JAVA_OPTS", "-Duser.home=" + home));
        return builder;
    }

    public Outcome run(String javaHome, String input, List<String> command) throws IOException, InterruptedException {
        Path out = home.resolve("out");
        Path err = home.resolve("err");
        Process process = builder(javaHome, command)
                .redirectInput(Files.writeString(home.resolve("in"), input).toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Outcome(process.exitValue(), Files.readString(out).replace("\r\n", "\n"), Files.readString(err));
    }

    public Outcome shell(String... arguments) throws IOException, InterruptedException {
        List<String> command = java(THIS_JAVA, "-jar", JAR);
        command.addAll(List.of(arguments));
        return run(THIS_JAVA, "", command);
    }
}
