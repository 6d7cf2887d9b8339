package dev.tufa.planner.session;

import com.google.common.collect.Iterables;
import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.IndexDefinition;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.remote.AttachedDatabase;
import dev.tufa.adapter.remote.Attachments;
import dev.tufa.adapter.remote.RemoteName;
import dev.tufa.adapter.stored.Key;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.type.Schema;
import dev.tufa.planner.metadata.InformationSchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a connection can read, in its own database and in those attached to it, each of which is a catalog. */
public final class Inventory {
    /** The kinds of relation, in the order of their labels. */
    public enum Kind {
        LOCAL_TEMPORARY,
        SYSTEM_VIEW,
        TABLE,
        VIEW;

        public String label() {
            return name().replace('_', ' ');
        }
    }

    /** A table or view. Its columns and keys are found when they are asked for, which may take a remote call. */
    public record Relation(
            String catalog,
            QualifiedName name,
            Kind kind,
            Supplier<Schema> columns,
            Supplier<List<Key>> keys,
            Map<Integer, String> defaults) {}

    private final Session session;

    /** Fails on a thread that was interrupted. */
    private final Runnable checkCancelled = new Cancellation()::check;

    public Inventory(Session session) {
        this.session = session;
    }

    /** Returns the catalogs, ordered by name. */
    public List<String> catalogs() {
        return Stream.concat(
                        Stream.of(QualifiedName.CATALOG), attached().stream().map(AttachedDatabase::name))
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
    }

    /** Returns a catalog's schemas, ordered by name. */
    public List<String> schemas(String catalog) {
        AttachedDatabase database = Attachments.find(attached(), catalog);
        if (database == null) {
            return catalog.equals(QualifiedName.CATALOG) ? session.schemas() : List.of();
        }
        return database.schemas(checkCancelled).stream()
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
    }

    /** Returns a catalog's tables and views, ordered by schema and name. */
    public List<Relation> relations(String catalog) {
        List<Relation> relations = new ArrayList<>();
        AttachedDatabase database = Attachments.find(attached(), catalog);
        if (database != null) {
            database.tables(checkCancelled).forEach(table -> relations.add(remote(database, table)));
        } else if (catalog.equals(QualifiedName.CATALOG)) {
            session.definitions().stream()
                    .filter(definition -> definition.kind() != Definition.Kind.INDEX)
                    .forEach(definition -> relations.add(own(definition)));
            Stream.of(InformationSchema.values()).forEach(listing -> relations.add(system(listing)));
        }
        relations.sort(Comparator.comparing(Relation::name));
        return relations;
    }

    /** Returns the indexes on a relation that are no keys. */
    public List<IndexDefinition> plainIndexes(Relation table) {
        List<IndexDefinition> indexes = new ArrayList<>();
        for (IndexDefinition index : Iterables.filter(session.definitions(), IndexDefinition.class)) {
            if (!index.unique()
                    && table.catalog().equals(QualifiedName.CATALOG)
                    && index.table().equals(table.name())) {
                indexes.add(index);
            }
        }
        return indexes;
    }

    private List<AttachedDatabase> attached() {
        return session.settings().fileAccess()
                ? session.database().attachments().list()
                : List.of();
    }

    private Relation own(Definition definition) {
        Kind tableKind = definition.name().isTemporary() ? Kind.LOCAL_TEMPORARY : Kind.TABLE;
        return new Relation(
                QualifiedName.CATALOG,
                definition.name(),
                definition.kind() == Definition.Kind.VIEW ? Kind.VIEW : tableKind,
                () -> session.columnsOf(definition),
                () -> definition instanceof TableDefinition table ? table.keys() : List.of(),
                definition instanceof TableDefinition table ? table.defaults() : Map.of());
    }

    private static Relation system(InformationSchema listing) {
        QualifiedName name = new QualifiedName(
                QualifiedName.INFORMATION_SCHEMA, listing.ref().name());
        return new Relation(QualifiedName.CATALOG, name, Kind.SYSTEM_VIEW, listing.ref()::schema, List::of, Map.of());
    }

    private Relation remote(AttachedDatabase database, RemoteName table) {
        return new Relation(
                database.name(),
                new QualifiedName(table.schemaLabel(), table.table()),
                table.isView() ? Kind.VIEW : Kind.TABLE,
                () -> database.columnsOf(table, checkCancelled),
                () -> database.primaryKeyOf(table, checkCancelled).stream().toList(),
                Map.of());
    }
}
