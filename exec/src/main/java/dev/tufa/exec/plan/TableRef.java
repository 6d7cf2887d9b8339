package dev.tufa.exec.plan;

import dev.tufa.exec.type.Schema;
import java.io.Serializable;
import java.util.Map;

/** What a scan reads, by name. A {@code TableResolver} binds it at execution. */
public sealed interface TableRef extends Serializable {
    /** Returns the full schema that the plan was made for. */
    Schema schema();

    String name();

    /** A table of the catalog. */
    record Stored(String schemaName, String name, Schema schema) implements TableRef {}

    /** A file, with every option that reading it needs. */
    record File(String name, String format, Map<String, String> options, Schema schema) implements TableRef {
        public File {
            options = Map.copyOf(options);
        }
    }
}
