package dev.tufa.adapter.catalog;

import dev.tufa.adapter.stored.Storage;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.table.Table;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One immutable version of the database. Holding its owner keeps every row of every table. */
final class Root {
    /**
     * A definition, with its rows and their owner if it is a table.
     *
     * @param truncations how often a stored table was truncated, which conflicts with a write as an alteration does
     */
    record Entry(
            Definition definition,
            @Nullable Table rows,
            @Nullable Owner owner,
            long truncations) {}

    private final NavigableSet<String> schemas;
    private final NavigableMap<QualifiedName, Entry> entries;
    private final Owner owner = new Owner();

    Root() {
        this(new TreeSet<>(String.CASE_INSENSITIVE_ORDER), new TreeMap<>());
        schemas.add(QualifiedName.PUBLIC);
    }

    /** Takes over the collections and pins the tables. The caller holds the new root. */
    Root(NavigableSet<String> schemas, NavigableMap<QualifiedName, Entry> entries) {
        this.schemas = schemas;
        this.entries = entries;
        for (Entry entry : entries.values()) {
            if (entry.owner() != null) {
                owner.onRelease(entry.owner().pin()::close);
            }
        }
    }

    Owner owner() {
        return owner;
    }

    List<String> schemas() {
        return List.copyOf(schemas);
    }

    @Nullable
    Definition find(QualifiedName name) {
        Entry entry = entries.get(name);
        return entry == null ? null : entry.definition();
    }

    @Nullable
    Entry entry(QualifiedName name) {
        return entries.get(name);
    }

    Set<QualifiedName> names() {
        return entries.keySet();
    }

    List<Definition> definitions() {
        return entries.values().stream().map(Entry::definition).toList();
    }

    Table table(QualifiedName name) {
        Entry entry = entries.get(name);
        Table rows = entry == null ? null : entry.rows();
        if (rows == null) {
            throw new TufaException(SqlState.UNDEFINED_TABLE, "table \"%s\" does not exist".formatted(name));
        }
        return rows;
    }

    /**
     * Starts the next version.
     *
     * @param committed in a transaction, the version that it started from
     */
    Draft edit(Function<QualifiedName, Storage> storages, @Nullable Root committed) {
        return new Draft(new TreeSet<>(schemas), new TreeMap<>(entries), storages, committed);
    }
}
