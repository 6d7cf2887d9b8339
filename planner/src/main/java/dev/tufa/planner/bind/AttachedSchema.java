package dev.tufa.planner.bind;

import dev.tufa.adapter.remote.RemoteTable;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.planner.logical.Source;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.jspecify.annotations.Nullable;

/**
 * Shows Calcite an attached database. Calcite prefers a schema to a table of the same name, so {@code name.table} and
 * {@code name.schema.table} are kept apart: the second lies below {@link #QUALIFIED}, which is on the search path.
 */
final class AttachedSchema extends AbstractSchema {
    /** A name that nobody writes, and that error messages leave out. */
    static final String QUALIFIED = "\0" + 0;

    /**
     * Looks names up in one database.
     *
     * @param schemas gives a schema's own spelling
     * @param tables takes that, or null for the default schema, and a table's name
     */
    record Finder(
            Function<String, Optional<String>> schemas,
            BiFunction<@Nullable String, String, Optional<RemoteTable>> tables) {}

    private final Finder finder;
    private final @Nullable String schema;

    private AttachedSchema(Finder finder, @Nullable String schema) {
        this.finder = finder;
        this.schema = schema;
    }

    static void addAll(CalciteSchema root, Map<String, Finder> databases) {
        CalciteSchema qualified = root.add(QUALIFIED, new AbstractSchema());
        databases.forEach((name, finder) -> {
            root.add(name, new AttachedSchema(finder, null));
            qualified.add(name, new AbstractSchema() {
                @Override
                public Lookup<? extends Schema> subSchemas() {
                    return new ByName<>(written -> finder.schemas()
                            .apply(written)
                            .map(schema -> new Named<Schema>(schema, new AttachedSchema(finder, schema)))
                            .orElse(null));
                }
            });
        });
    }

    @Override
    public Lookup<Table> tables() {
        return new ByName<>(name -> finder.tables()
                .apply(schema, name)
                .map(AttachedSchema::toCalcite)
                .orElse(null));
    }

    private static Named<Table> toCalcite(RemoteTable table) {
        TableRef.Attached ref = table.ref();
        return new Named<>(ref.table(), new SourceTable(new Source(ref, table.statistics())));
    }

    private record ByName<T>(Function<String, @Nullable Named<T>> find) implements Lookup<T> {
        @Override
        public @Nullable T get(String name) {
            Named<T> found = find.apply(name);
            return found == null ? null : found.entity();
        }

        @Override
        public @Nullable Named<T> getIgnoreCase(String name) {
            return find.apply(name);
        }

        @Override
        public Set<String> getNames(LikePattern pattern) {
            return Set.of();
        }
    }
}
