package dev.tufa.adapter.remote;

import org.jspecify.annotations.Nullable;

/**
 * A table or view of an attached database, as that database spells it.
 *
 * @param schema null if the product has no schemas
 */
public record RemoteName(@Nullable String schema, String table, boolean isView) {
    /** What SQL calls the only schema of a product that has none. */
    static final String ONLY_SCHEMA = "main";

    /** Returns the schema as users know it. */
    public String schemaLabel() {
        return schema == null ? ONLY_SCHEMA : schema;
    }
}
