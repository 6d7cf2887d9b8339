package dev.tufa.adapter.file;

import dev.tufa.exec.type.Schema;
import java.io.Serializable;
import java.util.Set;

/**
 * What a format has learnt about one file. It holds for as long as the file's {@link FileStamp} does.
 *
 * @param schema columns whose names differ in more than letter case
 * @param options everything that reading needs; the format may add entries of its own
 * @param untyped columns of a text file that held only NULLs, and so take their type from other files
 */
public record FileDescription(Schema schema, long estimatedRows, FileOptions options, Set<Integer> untyped) implements Serializable {
    public FileDescription {
        untyped = Set.copyOf(untyped);
    }

    public FileDescription(Schema schema, long estimatedRows, FileOptions options) {
        this(schema, estimatedRows, options, Set.of());
    }

    /** Returns this description with other types for the same columns. */
    public FileDescription withSchema(Schema retyped) {
        return new FileDescription(retyped, estimatedRows, options, untyped);
    }
}
