package dev.tufa.exec.backend.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs the Java examples of docs/columns.md. A line {@code expression; // text} must print that text. */
class ColumnsPageTest {
    private static final Pattern EXAMPLE = Pattern.compile("(?<=```java\n).*?(?=```)", Pattern.DOTALL);
    private static final Pattern SHOWN_RESULT = Pattern.compile("^ *(\\S.*); +// (.*)$", Pattern.MULTILINE);
    private static final String PROGRAM = """
            import static org.assertj.core.api.Assertions.assertThat;
            import dev.tufa.exec.backend.*;
            import dev.tufa.exec.column.*;
            import dev.tufa.exec.frame.*;
            import dev.tufa.exec.memory.*;
            import dev.tufa.exec.type.*;
            import java.math.*;
            import java.util.*;
            import org.apache.arrow.vector.FieldVector;
            public class Examples {
                public static void run() { %s }
            }
            """;

    @Test
    void examplesGiveTheResultsThatTheyShow(@TempDir Path folder) throws Exception {
        Path page = Path.of(Files.isDirectory(Path.of("exec")) ? "." : "..", "docs", "columns.md");
        String examples = EXAMPLE.matcher(Files.readString(page).replace("\r", ""))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining());
        String checked = SHOWN_RESULT.matcher(examples).replaceAll("assertThat(\"\" + $1).isEqualTo(\"$2\");");
        assertThat(checked).contains("assertThat");
        Path source = Files.writeString(folder.resolve("Examples.java"), PROGRAM.formatted(checked));

        String[] arguments = {"-proc:none", "-cp", System.getProperty("java.class.path"), source.toString()};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        URL[] classes = {folder.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(classes, getClass().getClassLoader())) {
            loader.loadClass("Examples").getMethod("run").invoke(null);
        }
    }
}
