package dev.tufa.jdbc.internal.connection;

import dev.tufa.exec.error.IoErrors;
import dev.tufa.exec.error.SqlState;
import dev.tufa.jdbc.internal.value.Errors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** Which database a URL means. Equal locations mean the same one, unless they are private. */
sealed interface Location {
    String NAMED = "mem:";

    /** What other drivers take for a server, a URI or memory, and nobody means as a folder's name. */
    Pattern FOREIGN = Pattern.compile("(?i)//|:memory:|(file|mem|memory|tcp):");

    record Private() implements Location {}

    record Named(String name) implements Location {}

    /** A durable database. Its path is absolute and has no links, so that every spelling gives the same. */
    record Folder(Path path) implements Location {}

    /** Reads what stands between {@code jdbc:tufa:} and the settings. */
    static Location parse(String text) throws SQLException {
        if (text.isEmpty()) {
            return new Private();
        } else if (text.equals(NAMED)) {
            throw Errors.of(SqlState.CONNECTION_REFUSED, "jdbc:tufa:mem: needs a name, as in jdbc:tufa:mem:sales");
        } else if (text.startsWith(NAMED)) {
            return new Named(text.substring(NAMED.length()));
        } else if (FOREIGN.matcher(text).lookingAt()) {
            throw Errors.of(
                    SqlState.CONNECTION_REFUSED,
                    "a URL is jdbc:tufa:PATH for a folder, or jdbc:tufa: or jdbc:tufa:mem:NAME for memory; Tufa has no"
                            + " server, and takes no URI");
        }
        try {
            return new Folder(realPath(Path.of(text).toAbsolutePath()));
        } catch (IOException | InvalidPathException e) {
            throw Errors.of(
                    SqlState.CONNECTION_REFUSED, "cannot open the folder '%s': %s".formatted(text, IoErrors.cause(e)));
        }
    }

    /** Follows the links in the part of a path that exists. */
    private static Path realPath(Path path) throws IOException {
        Path parent = path.getParent();
        if (parent == null || Files.exists(path)) {
            return path.toRealPath();
        }
        Path resolved = realPath(parent).resolve(path.getFileName()).normalize();
        return Files.exists(resolved) ? resolved.toRealPath() : resolved;
    }
}
