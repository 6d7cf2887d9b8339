package dev.tufa.adapter.catalog;

import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The next root while one statement changes it, and the rules that keep names and dependencies sound. */
final class Draft {
    private final NavigableMap<String, Root.Entry> entries;

    Draft(NavigableMap<String, Root.Entry> entries) {
        this.entries = entries;
    }

    /** Returns the finished root, which the caller holds. */
    Root finish() {
        return new Root(entries);
    }

    void setRows(TableDefinition table, StoredTable rows) {
        entries.put(table.name(), new Root.Entry(table, rows));
    }

    /** Adds a definition, and returns false if it was skipped. */
    boolean create(Definition definition, @Nullable StoredTable rows, IfExists ifExists) {
        Root.Entry old = entries.get(definition.name());
        if (old != null) {
            if (ifExists == IfExists.SKIP) {
                return false;
            } else if (ifExists == IfExists.FAIL) {
                throw new TufaException(
                        SqlState.DUPLICATE_TABLE,
                        describe(old.definition()) + " already exists; drop it first, or choose another name");
            }
            makeWayFor(definition, old.definition());
        }
        for (String name : definition.dependencies()) {
            Definition needed = get(Definition.Kind.TABLE, name);
            if (definition.kind() == Definition.Kind.INDEX) {
                checkKind(needed, Definition.Kind.TABLE);
            }
        }
        entries.put(definition.name(), new Root.Entry(definition, rows));
        return true;
    }

    private void makeWayFor(Definition replacement, Definition old) {
        checkKind(old, replacement.kind());
        if (!(replacement instanceof ViewDefinition view && old instanceof ViewDefinition oldView)) {
            drop(old.kind(), List.of(old.name()), false, false);
            return;
        }
        Set<String> users = withDependents(List.of(old));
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

    void drop(Definition.Kind kind, List<String> names, boolean ifExists, boolean cascade) {
        List<Definition> named = new ArrayList<>();
        for (String name : names) {
            if (!ifExists || entries.containsKey(name)) {
                named.add(checkKind(get(kind, name), kind));
            }
        }
        Set<String> dropped = withDependents(named);
        for (String name : dropped) {
            Definition other = get(kind, name);
            if (!cascade && other.kind() == Definition.Kind.VIEW && !named.contains(other)) {
                throw new TufaException(
                        SqlState.DEPENDENT_OBJECTS_EXIST,
                        "cannot drop %s \"%s\" because %s depends on it; drop that first, or add CASCADE"
                                .formatted(kind.noun(), String.join("\", \"", names), describe(other)));
            }
        }
        dropped.forEach(entries::remove);
    }

    /** Returns the names of the given definitions, and of all that depend on them at any remove. */
    private Set<String> withDependents(List<Definition> definitions) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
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

    private Definition get(Definition.Kind expected, String name) {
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
}
