package dev.tufa.adapter.catalog;

import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One immutable version of the database. Holding its owner keeps every row of every table. */
final class Root {
    /** A definition, with its rows if it is a table. */
    record Entry(Definition definition, @Nullable StoredTable rows) {}

    private final NavigableMap<String, Entry> entries;
    private final Owner owner = new Owner();

    Root() {
        this(new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
    }

    /** Takes over the map and pins its tables. The caller holds the new root. */
    Root(NavigableMap<String, Entry> entries) {
        this.entries = entries;
        for (Entry entry : entries.values()) {
            StoredTable rows = entry.rows();
            if (rows != null) {
                owner.onRelease(rows.owner().pin()::close);
            }
        }
    }

    Owner owner() {
        return owner;
    }

    @Nullable
    Definition find(String name) {
        Entry entry = entries.get(name);
        return entry == null ? null : entry.definition();
    }

    @SuppressWarnings("ReferenceEquality") // A table that was dropped and made again is another table.
    boolean holds(Definition definition) {
        return find(definition.name()) == definition;
    }

    List<Definition> definitions() {
        return entries.values().stream().map(Entry::definition).toList();
    }

    StoredTable table(String name) {
        Entry entry = entries.get(name);
        StoredTable rows = entry == null ? null : entry.rows();
        if (rows == null) {
            throw new TufaException(SqlState.UNDEFINED_TABLE, "table \"%s\" does not exist".formatted(name));
        }
        return rows;
    }

    /** Starts the next version. */
    Draft edit() {
        return new Draft(new TreeMap<>(entries));
    }
}
