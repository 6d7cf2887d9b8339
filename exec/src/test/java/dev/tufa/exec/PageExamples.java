package dev.tufa.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/** Compiles and runs the Java examples of a page of the docs. A line {@code expression; // text} must print that text. */
public final class PageExamples {
    private static final Pattern EXAMPLE = Pattern.compile("(?<=```java\n).*?(?=```)", Pattern.DOTALL);
    private static final Pattern SHOWN_RESULT = Pattern.compile("^ *(\\S.*); +// (.*)$", Pattern.MULTILINE);
    private static final String PROGRAM = """
            import static org.assertj.core.api.Assertions.assertThat;
            import dev.tufa.exec.column.*;
            import dev.tufa.exec.type.*;
            import java.math.*;
            import java.util.*;
            %s
            public class Examples {
                public static void run() throws Exception { %s }
            }
            """;

    private PageExamples() {}

    /** Runs the examples in order, as one method with some more imports, and leaves its classes in a folder. */
    public static void run(String name, Path folder, String... imports) throws Exception {
        Path page = Path.of(Files.isDirectory(Path.of("exec")) ? "." : "..", "docs", name);
        String examples = EXAMPLE.matcher(Files.readString(page).replace("\r", ""))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining());
        String checked = SHOWN_RESULT.matcher(examples).replaceAll("assertThat(\"\" + $1).isEqualTo(\"$2\");");
        assertThat(checked).contains("assertThat");
        String header =
                Arrays.stream(imports).map(each -> "import " + each + ";").collect(Collectors.joining());
        Path source = Files.writeString(folder.resolve("Examples.java"), PROGRAM.formatted(header, checked));

        String[] arguments = {
            "-proc:none", "-encoding", "UTF-8", "-cp", System.getProperty("java.class.path"), source.toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        URL[] classes = {folder.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(classes, PageExamples.class.getClassLoader())) {
            loader.loadClass("Examples").getMethod("run").invoke(null);
        }
    }
}
