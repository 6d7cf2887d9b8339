package dev.tufa.adapter.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.adapter.stored.TableBranch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a transaction has changed, and the rules by which that conflicts with the commits since its snapshot. Writes to
 * a table's rows are replayed on the latest version. Any other change of an object needs it to be as it was.
 */
@SuppressWarnings("ReferenceEquality") // An object that was altered, or dropped and made again, is another.
final class Merge {
    private final Root base;
    private final Root own;
    private final String temporarySchema;
    /** The tables of which only rows were added or deleted. */
    private final List<TableDefinition> written = new ArrayList<>();
    /** The names that were made, dropped, altered, truncated or registered anew. */
    private final Set<QualifiedName> replaced = new TreeSet<>();

    Merge(Root base, Root own, String temporarySchema) {
        this.base = base;
        this.own = own;
        this.temporarySchema = temporarySchema;
        for (QualifiedName name : own == base ? Set.<QualifiedName>of() : Sets.union(base.names(), own.names())) {
            Root.Entry before = base.entry(name);
            Root.Entry after = own.entry(name);
            if (!isSameObject(before, after)) {
                replaced.add(name);
            } else if (!haveSameRows(before, after)) {
                written.add((TableDefinition) requireNonNull(after).definition());
            }
        }
    }

    boolean isEmpty() {
        return written.isEmpty() && replaced.isEmpty() && base.schemas().equals(own.schemas());
    }

    List<String> newSchemas() {
        return schemasOnlyIn(own, base);
    }

    private static List<String> schemasOnlyIn(Root root, Root other) {
        List<String> schemas = new ArrayList<>(root.schemas());
        schemas.removeAll(other.schemas());
        return schemas;
    }

    /** Makes the changes to a draft of the latest version, or throws if they conflict with it. */
    void applyTo(Draft latest) {
        // Another connection's temporary view goes when that closes, whatever this one has done to what it reads.
        replaced.removeIf(
                name -> name.isTemporary() && !name.schema().equals(temporarySchema) && latest.find(name) == null);
        checkUntouched(latest);
        if (!replaced.isEmpty()) {
            checkDependencies(latest);
        }

        mergeSchemas(latest);
        replaced.forEach(name -> replace(name, latest));
        if (!replaced.isEmpty() || !base.schemas().equals(own.schemas())) {
            checkSchemasExist(latest);
        }
        for (TableDefinition table : written) {
            QualifiedName name = table.name();
            TableBranch branch = new TableBranch(
                    name.toString(),
                    (StoredTable) base.table(name),
                    (StoredTable) own.table(name),
                    latest.storageFor(name));
            latest.setRows(table, branch.mergeInto(latest.rows(table)));
        }
    }

    private void checkUntouched(Draft latest) {
        for (QualifiedName name : Iterables.concat(replaced, Lists.transform(written, TableDefinition::name))) {
            Root.Entry before = base.entry(name);
            if (!isSameObject(before, latest.entry(name))) {
                throw conflict(
                        (before == null ? "made \"%s\"" : "dropped, altered or truncated \"%s\"").formatted(name));
            } else if (replaced.contains(name) && !haveSameRows(before, latest.entry(name))) {
                throw conflict("wrote to table \"%s\", which this one drops, alters or truncates".formatted(name));
            }
        }
    }

    /** Neither side may have made a view or an index on something that the other has redefined, at any remove. */
    private void checkDependencies(Draft latest) {
        Predicate<QualifiedName> redefinedHere = name -> own.find(name) != base.find(name);
        Predicate<QualifiedName> redefinedThere = name -> latest.find(name) != base.find(name);
        for (QualifiedName name : Iterables.filter(replaced, redefinedHere::test)) {
            if (neededBy(name, own::find).stream().anyMatch(redefinedThere)) {
                throw conflict("dropped or altered something on which \"%s\" depends".formatted(name));
            }
        }
        for (QualifiedName name : Iterables.filter(latest.names(), redefinedThere::test)) {
            if (neededBy(name, latest::find).stream().anyMatch(redefinedHere)) {
                throw conflict("defined \"%s\" in terms of something that this one drops or alters".formatted(name));
            }
        }
    }

    private static Set<QualifiedName> neededBy(QualifiedName name, Function<QualifiedName, @Nullable Definition> find) {
        Set<QualifiedName> needed = new TreeSet<>();
        Queue<QualifiedName> waiting = new ArrayDeque<>(List.of(name));
        while (!waiting.isEmpty()) {
            Definition definition = find.apply(waiting.remove());
            if (definition != null) {
                definition.dependencies().stream().filter(needed::add).forEach(waiting::add);
            }
        }
        return needed;
    }

    private void mergeSchemas(Draft latest) {
        for (String schema : schemasOnlyIn(base, own)) {
            if (!latest.schemas().remove(schema)) {
                throw conflict("dropped schema \"%s\"".formatted(schema));
            }
        }
        for (String schema : newSchemas()) {
            if (!latest.schemas().add(schema)) {
                throw conflict("made schema \"%s\"".formatted(schema));
            }
        }
    }

    private void checkSchemasExist(Draft merged) {
        for (QualifiedName name : merged.names()) {
            if (!name.isTemporary() && !merged.schemas().contains(name.schema())) {
                throw conflict(
                        replaced.contains(name)
                                ? "dropped schema \"%s\"".formatted(name.schema())
                                : "made \"%s\", whose schema this one drops".formatted(name));
            }
        }
    }

    private void replace(QualifiedName name, Draft latest) {
        Root.Entry entry = own.entry(name);
        latest.remove(name);
        if (entry != null) {
            if (entry.rows() instanceof StoredTable rows) {
                TableBranch.detach(rows);
            }
            latest.put(entry);
        }
    }

    /** Whether two entries are both absent, or differ at most by rows that were added to or deleted from a table. */
    private static boolean isSameObject(Root.@Nullable Entry before, Root.@Nullable Entry after) {
        if (before == null || after == null) {
            return before == after;
        }
        return before.definition() == after.definition()
                && before.truncations() == after.truncations()
                && (before.definition() instanceof TableDefinition || before.rows() == after.rows());
    }

    private static boolean haveSameRows(Root.@Nullable Entry before, Root.@Nullable Entry after) {
        return !(before != null && before.rows() instanceof StoredTable earlier)
                || (after != null
                        && after.rows() instanceof StoredTable later
                        && TableBranch.haveSameRows(earlier, later));
    }

    private static TufaException conflict(String deed) {
        return new TufaException(SqlState.SERIALIZATION_FAILURE, "another transaction " + deed);
    }
}
