package dev.tufa.exec.plan;

import dev.tufa.exec.type.Schema;
import java.io.Serializable;

/** What a scan reads, by name. A {@code TableResolver} binds it at execution. */
public sealed interface TableRef extends Serializable {
    /** Returns the full schema that the plan was made for. */
    Schema schema();

    String name();

    /** A table of the catalog. */
    record Stored(String schemaName, String name, Schema schema) implements TableRef {}

    /** Rows that an application gives one statement. The name is for messages only. */
    record Supplied(String name, Schema schema) implements TableRef {}

    /** Files, with all that reading them needs. */
    non-sealed interface File extends TableRef {}

    /** A table of an attached database. How to reach that database is no part of a plan. */
    record Attached(String database, String schemaName, String table, Schema schema) implements TableRef {
        @Override
        public String name() {
            return database + "." + schemaName + "." + table;
        }
    }
}
