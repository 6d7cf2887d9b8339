package dev.tufa.adapter.catalog;

import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.stored.Key;
import dev.tufa.adapter.stored.Storage;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.adapter.stored.TableBranch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The next root while one statement changes it, and the rules that keep names and dependencies sound. */
public final class Draft implements AutoCloseable {
    private final NavigableSet<String> schemas;
    private final NavigableMap<QualifiedName, Root.Entry> entries;
    private final Function<QualifiedName, Storage> storages;
    private final @Nullable Root committed;
    private final Owner versions = new Owner();

    Draft(
            NavigableSet<String> schemas,
            NavigableMap<QualifiedName, Root.Entry> entries,
            Function<QualifiedName, Storage> storages,
            @Nullable Root committed) {
        this.schemas = schemas;
        this.entries = entries;
        this.storages = storages;
        this.committed = committed;
    }

    /** Returns the finished root, which the caller holds. */
    Root finish() {
        return new Root(schemas, entries);
    }

    public TableEdits tables() {
        return new TableEdits(this);
    }

    Storage storageFor(QualifiedName table) {
        return storages.apply(table);
    }

    Root.@Nullable Entry entry(QualifiedName name) {
        return entries.get(name);
    }

    /** Returns the schemas' names, for the caller to change unchecked. */
    Set<String> schemas() {
        return schemas;
    }

    public @Nullable Definition find(QualifiedName name) {
        Root.Entry entry = entries.get(name);
        return entry == null ? null : entry.definition();
    }

    /** Returns a table's rows, or throws if its name has come to mean something else. */
    @SuppressWarnings("ReferenceEquality") // Only the committed version itself has the shared key indexes.
    public StoredTable rows(TableDefinition table) {
        checkCurrent(table);
        StoredTable rows = (StoredTable)
                requireNonNull(requireNonNull(entries.get(table.name())).rows());
        Root.Entry original = committed == null ? null : committed.entry(table.name());
        if (original != null && original.rows() == rows) {
            rows = TableBranch.fork(rows, storageFor(table.name()));
            setRows(table, rows);
        }
        return rows;
    }

    /** Throws unless a definition that a snapshot has shown is still the one that its name stands for. */
    @SuppressWarnings("ReferenceEquality") // A table that was dropped and made again is another table.
    public void checkCurrent(Definition definition) {
        if (find(definition.name()) != definition) {
            throw Snapshot.changed(definition.name());
        }
    }

    /** Takes over the caller's hold of the rows. */
    void setRows(TableDefinition table, StoredTable rows) {
        Root.Entry old = entries.get(table.name());
        setRows(table, rows, old == null ? 0 : old.truncations());
    }

    private void setRows(TableDefinition table, StoredTable rows, long truncations) {
        versions.onRelease(rows.owner()::close);
        put(new Root.Entry(table, rows, rows.owner(), truncations));
    }

    /** Deletes every row of a table. */
    void truncate(TableDefinition table) {
        StoredTable empty =
                StoredTable.empty(table.schema(), table.keys(), rows(table).nextId(), storageFor(table.name()));
        setRows(table, empty, requireNonNull(entries.get(table.name())).truncations() + 1);
    }

    /** Adds or replaces anything, unchecked. Its rows must be held until the draft is finished. */
    void put(Root.Entry entry) {
        entries.put(entry.definition().name(), entry);
    }

    /** Adds or replaces a view or an index, unchecked. */
    void put(Definition definition) {
        put(new Root.Entry(definition, null, null, 0));
    }

    void remove(QualifiedName name) {
        entries.remove(name);
    }

    Set<QualifiedName> names() {
        return entries.keySet();
    }

    void setSchemas(List<String> names) {
        schemas.clear();
        schemas.addAll(names);
    }

    /** Returns the views and indexes that depend directly on a name. */
    List<Definition> usersOf(QualifiedName name) {
        return entries.values().stream()
                .map(Root.Entry::definition)
                .filter(definition -> definition.dependencies().contains(name))
                .toList();
    }

    public void createSchema(String name, boolean ifNotExists) {
        if (name.regionMatches(true, 0, "pg_", 0, 3) || name.equalsIgnoreCase(QualifiedName.INFORMATION_SCHEMA)) {
            throw new TufaException(
                    SqlState.RESERVED_NAME, "the schema name \"%s\" is reserved; choose another".formatted(name));
        } else if (!schemas.add(name) && !ifNotExists) {
            throw new TufaException(SqlState.DUPLICATE_SCHEMA, "schema \"%s\" already exists".formatted(name));
        }
    }

    /** Drops a schema, which must be empty unless {@code cascade} is set. */
    public void dropSchema(String name, boolean ifExists, boolean cascade) {
        if (schemas.remove(name)) {
            dropContents(name, cascade);
        } else if (!ifExists) {
            throw Snapshot.noSchema(name);
        }
    }

    void dropContents(String name, boolean cascade) {
        List<Definition> contents = entries.values().stream()
                .map(Root.Entry::definition)
                .filter(definition -> definition.name().schema().equalsIgnoreCase(name))
                .toList();
        if (!cascade && !contents.isEmpty()) {
            throw inUse("schema \"" + name + "\"", describe(contents.get(0)));
        }
        withDependents(contents).forEach(entries::remove);
    }

    /** Adds an empty table, a view or an index, and returns false if it was skipped. */
    public boolean create(Definition definition, IfExists ifExists) {
        QualifiedName name = definition.name();
        Definition old = find(name);
        if (!name.isTemporary() && !schemas.contains(name.schema())) {
            throw Snapshot.noSchema(name.schema());
        } else if (old != null && ifExists == IfExists.SKIP) {
            return false;
        } else if (old != null && ifExists == IfExists.REPLACE) {
            makeWayFor(definition, old);
        }
        checkFree(name);
        definition.dependencies().forEach(needed -> get(Definition.Kind.TABLE, needed));
        if (definition instanceof TableDefinition table) {
            setRows(table, StoredTable.empty(table.schema(), table.keys(), 0, storageFor(name)));
            return true;
        } else if (definition instanceof IndexDefinition index) {
            TableDefinition table = tableOf(index);
            if (index.unique()) {
                tables().redefine(table, table.with(new Key(name.name(), Key.Origin.UNIQUE_INDEX, index.columns())));
            }
        }
        put(definition);
        return true;
    }

    /**
     * Adds or replaces a registered table. Each root that has it holds the owner. A replacement that is much like the
     * old table keeps its definition, and so its cached plans.
     */
    public void register(RegisteredDefinition definition, Table rows, Owner owner) {
        QualifiedName name = definition.name();
        RegisteredDefinition kept = definition;
        if (!(find(name) instanceof RegisteredDefinition old)) {
            checkFree(name);
        } else if (old.canStandFor(definition)) {
            kept = old;
        } else if (!old.schema().equals(definition.schema()) && !usersOf(name).isEmpty()) {
            throw new TufaException(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "%s depends on the columns of %s, which would change; drop it, or unregister the table first"
                            .formatted(describe(usersOf(name).get(0)), describe(old)));
        }
        entries.put(name, new Root.Entry(kept, rows, owner, 0));
    }

    void checkFree(QualifiedName name) {
        Definition old = find(name);
        if (old != null) {
            throw new TufaException(
                    SqlState.DUPLICATE_TABLE, describe(old) + " already exists; drop it first, or choose another name");
        }
    }

    private TableDefinition tableOf(IndexDefinition index) {
        return (TableDefinition) checkKind(get(Definition.Kind.TABLE, index.table()), Definition.Kind.TABLE);
    }

    private void makeWayFor(Definition replacement, Definition old) {
        checkKind(old, replacement.kind());
        if (!(replacement instanceof ViewDefinition view && old instanceof ViewDefinition oldView)) {
            drop(old.kind(), List.of(old.name()), false, false);
            return;
        }
        Set<QualifiedName> users = withDependents(List.of(old));
        if (view.dependencies().stream().anyMatch(users::contains)) {
            throw new TufaException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    describe(view) + " would be defined in terms of itself; give the new view another name");
        }
        if (users.size() > 1 && !keepsColumns(view.columnNames(), oldView.columnNames())) {
            throw new TufaException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "other views depend on %s, so it must still start with the columns %s"
                            .formatted(describe(view), String.join(", ", oldView.columnNames())));
        }
        entries.remove(old.name());
    }

    private static boolean keepsColumns(List<String> names, List<String> oldNames) {
        return names.size() >= oldNames.size()
                && IntStream.range(0, oldNames.size())
                        .allMatch(column -> names.get(column).equalsIgnoreCase(oldNames.get(column)));
    }

    /**
     * Drops tables, views or indexes. A table's indexes go with it.
     *
     * @param cascade whether to drop the views that depend on them, which is otherwise an error
     */
    public void drop(Definition.Kind kind, List<QualifiedName> names, boolean ifExists, boolean cascade) {
        List<Definition> named = new ArrayList<>();
        for (QualifiedName name : names) {
            if (!ifExists || entries.containsKey(name)) {
                named.add(checkKind(get(kind, name), kind));
            }
        }
        Set<QualifiedName> dropped = withDependents(named);
        for (QualifiedName name : dropped) {
            Definition other = get(kind, name);
            if (!cascade && other.kind() == Definition.Kind.VIEW && !named.contains(other)) {
                throw inUse(named.stream().map(Draft::describe).collect(Collectors.joining(", ")), describe(other));
            } else if (kind == Definition.Kind.INDEX && other instanceof IndexDefinition index && index.unique()) {
                TableDefinition table = tableOf(index);
                tables().redefine(table, table.withoutConstraint(name.name()));
            }
        }
        dropped.forEach(entries::remove);
    }

    static TufaException inUse(String dropped, String user) {
        return new TufaException(
                SqlState.DEPENDENT_OBJECTS_EXIST,
                "cannot drop %s because %s depends on it; drop that first, or add CASCADE".formatted(dropped, user));
    }

    /** Returns the names of the given definitions, and of all that depend on them at any remove. */
    private Set<QualifiedName> withDependents(List<Definition> definitions) {
        Set<QualifiedName> names = new TreeSet<>();
        definitions.forEach(definition -> names.add(definition.name()));
        int before;
        do {
            before = names.size();
            for (Root.Entry entry : entries.values()) {
                if (entry.definition().dependencies().stream().anyMatch(names::contains)) {
                    names.add(entry.definition().name());
                }
            }
        } while (names.size() > before);
        return names;
    }

    private Definition get(Definition.Kind expected, QualifiedName name) {
        Root.Entry entry = entries.get(name);
        if (entry == null) {
            throw new TufaException(
                    expected == Definition.Kind.INDEX ? SqlState.UNDEFINED_OBJECT : SqlState.UNDEFINED_TABLE,
                    "%s \"%s\" does not exist".formatted(expected.noun(), name));
        }
        return entry.definition();
    }

    private static Definition checkKind(Definition definition, Definition.Kind expected) {
        if (definition.kind() != expected) {
            throw new TufaException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "expected the name of some %s, but found %s".formatted(expected.noun(), describe(definition)));
        }
        return definition;
    }

    private static String describe(Definition definition) {
        return definition.kind().noun() + " \"" + definition.name() + "\"";
    }

    /** Lets go of the versions of tables that no root has taken. */
    @Override
    public void close() {
        versions.close();
    }
}
