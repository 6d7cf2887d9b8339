package dev.tufa.planner.session;

import dev.tufa.adapter.fileset.FileRequest;
import dev.tufa.adapter.fileset.FileSet;
import dev.tufa.adapter.fileset.Format;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Schema;
import dev.tufa.planner.parse.FileCall;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the files that one statement names. Every path is checked against {@code file_access} before anything else. */
final class FileNames {
    private static final Pattern URL = Pattern.compile("\\p{Alpha}\\p{Alnum}+://");

    private final Execution planning;
    private boolean usedParameter;

    FileNames(Execution planning) {
        this.planning = planning;
    }

    /** Whether a path came from a parameter, so that the plan holds for that value alone. */
    boolean usedParameter() {
        return usedParameter;
    }

    /** Finds files to read. {@code target} holds the columns that COPY loads, and is null for a query. */
    FileSet find(FileCall call, @Nullable Schema target) {
        return planning.session()
                .database()
                .files()
                .find(
                        request(call, path -> Format.ofFiles(path, planning.cancellation())),
                        target,
                        planning.fileContext());
    }

    /** Names the file or folder that COPY writes. */
    FileRequest request(FileCall call) {
        return request(call, Format::ofPath);
    }

    private FileRequest request(FileCall call, Function<String, Format> formatOf) {
        planning.checkFileAccess();
        List<String> paths = call.paths().isEmpty() ? List.of(bound(call.parameter())) : call.paths();
        for (String path : paths) {
            if (URL.matcher(path).lookingAt()) {
                // The rest could hold a password.
                throw TufaException.unsupported(
                        "a file at a URL, such as " + path.substring(0, path.indexOf(':')) + "://,");
            }
        }
        Format format = call.format().isEmpty() ? formatOf.apply(paths.get(0)) : Format.named(call.format());
        return new FileRequest(paths, format, call.options());
    }

    private String bound(int parameter) {
        usedParameter = true;
        List<@Nullable Object> values = planning.bindings().parameters();
        if (parameter < values.size() && values.get(parameter) instanceof String path) {
            return path;
        }
        throw new TufaException(
                SqlState.DATATYPE_MISMATCH, "parameter %d is a path; set it to a string".formatted(parameter + 1));
    }
}
