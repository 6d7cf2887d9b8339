package dev.tufa.planner.bind;

import dev.tufa.planner.parse.Names;
import dev.tufa.planner.type.Types;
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
        Table find(String name);
    }

    private CatalogReader(CalciteSchema root) {
        super(
                root,
                NameMatcher.INSTANCE,
                List.of(List.of(Binder.SCHEMA), List.of()),
                Types.FACTORY,
                CalciteConnectionConfig.DEFAULT);
    }

    static CatalogReader of(Finder finder) {
        Lookup<Table> tables = new Tables(finder);
        CalciteSchema root = CalciteSchema.createRootSchema(false, false, "", new AbstractSchema());
        root.add(Binder.SCHEMA, new AbstractSchema() {
            @Override
            public Lookup<Table> tables() {
                return tables;
            }
        });
        return new CatalogReader(root);
    }

    private static final class Tables implements Lookup<Table> {
        private final Finder finder;
        private final Map<String, Table> found = new HashMap<>();

        Tables(Finder finder) {
            this.finder = finder;
        }

        @Override
        public @Nullable Table get(String name) {
            String key = Names.fileOf(name) != null ? name : name.toLowerCase(Locale.ROOT);
            return found.computeIfAbsent(key, absent -> finder.find(name));
        }

        @Override
        public @Nullable Named<Table> getIgnoreCase(String name) {
            Table table = get(name);
            return table == null ? null : new Named<>(name, table);
        }

        @Override
        public Set<String> getNames(LikePattern pattern) {
            return Set.of();
        }
    }
}
