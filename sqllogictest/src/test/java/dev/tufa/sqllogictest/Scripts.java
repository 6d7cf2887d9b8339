package dev.tufa.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds scripts. */
final class Scripts {
    private Scripts() {}

    /** The script at {@code path}, or every one under it. */
    static List<Script> under(Path path) throws IOException {
        List<Script> scripts = new ArrayList<>();
        try (Stream<Path> files = Files.walk(path)) {
            for (Path file : files.sorted().toList()) {
                if (file.toString().endsWith(".slt") || file.toString().endsWith(".test")) {
                    scripts.add(new Script(file.toString(), Files.readString(file)));
                }
            }
        }
        return scripts;
    }

    /** A file of SQLite's corpus, such as {@code select1.test} or {@code random/expr/slt_good_0.test}. */
    static Script ofCorpus(String name) throws IOException {
        return new Script(name, Resources.toString(Resources.getResource("test/" + name), UTF_8));
    }
}
