package dev.tufa.planner.bind;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.jspecify.annotations.Nullable;

/** Shows Calcite the tables that one statement asks for, each looked up once. */
final class CatalogReader extends CalciteCatalogReader {
    @FunctionalInterface
    interface Finder {
        @Nullable
        Table find(QualifiedName name);
    }

    private CatalogReader(CalciteSchema root, List<List<String>> paths) {
        super(root, NameMatcher.INSTANCE, paths, Types.FACTORY, CalciteConnectionConfig.DEFAULT);
    }

    /** Offers the lasting {@code schemas} and the two built-in ones, and attached databases. */
    static CatalogReader of(
            Finder finder, List<String> schemas, List<String> searchPath, Map<String, AttachedSchema.Finder> attached) {
        CalciteSchema root = CalciteSchema.createRootSchema(false, false, "", new AbstractSchema());
        for (String schema :
                Iterables.concat(schemas, List.of(QualifiedName.TEMPORARY, QualifiedName.INFORMATION_SCHEMA))) {
            Lookup<Table> tables = new Tables(finder, schema);
            root.add(schema, new AbstractSchema() {
                @Override
                public Lookup<Table> tables() {
                    return tables;
                }
            });
        }
        List<List<String>> paths = new ArrayList<>(Lists.partition(searchPath, 1));
        paths.add(List.of());
        if (!attached.isEmpty()) {
            AttachedSchema.addAll(root, attached);
            paths.add(List.of(AttachedSchema.QUALIFIED));
        }
        return new CatalogReader(root, paths);
    }

    private static final class Tables implements Lookup<Table> {
        private final Finder finder;
        private final String schema;
        private final Map<String, Named<Table>> found = new HashMap<>();

        Tables(Finder finder, String schema) {
            this.finder = finder;
            this.schema = schema;
        }

        @Override
        public @Nullable Table get(String name) {
            Named<Table> table = getIgnoreCase(name);
            return table == null ? null : table.entity();
        }

        /** Every spelling gets the first one's name, since Calcite compares qualified names exactly. */
        @Override
        public @Nullable Named<Table> getIgnoreCase(String name) {
            String key = name.toLowerCase(Locale.ROOT);
            return found.computeIfAbsent(key, absent -> {
                Table table = finder.find(new QualifiedName(schema, name));
                return table == null ? null : new Named<>(name, table);
            });
        }

        @Override
        public Set<String> getNames(LikePattern pattern) {
            return Set.of();
        }
    }
}
