package dev.tufa.adapter.catalog;

import dev.tufa.adapter.stored.StoredTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The changes of a draft that repeat those of a {@link Journal}. They were checked when they were first made. */
public final class Restoration {
    private final Draft draft;

    Restoration(Draft draft) {
        this.draft = draft;
    }

    public void setSchemas(List<String> names) {
        draft.setSchemas(names);
    }

    /** Returns the names of all but the temporary objects. */
    public List<QualifiedName> lastingNames() {
        return draft.names().stream().filter(name -> !name.isTemporary()).toList();
    }

    public @Nullable Definition find(QualifiedName name) {
        return draft.find(name);
    }

    public StoredTable rows(TableDefinition table) {
        return draft.rows(table);
    }

    /** Adds or replaces a view or an index. */
    public void put(Definition definition) {
        draft.put(definition);
    }

    /** Adds or replaces a table, and takes over the caller's hold of its rows. */
    public void put(TableDefinition table, StoredTable rows) {
        draft.setRows(table, rows);
    }

    public void remove(QualifiedName name) {
        draft.remove(name);
    }
}
