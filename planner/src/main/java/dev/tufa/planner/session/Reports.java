package dev.tufa.planner.session;

import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.remote.AttachedDatabase;
import dev.tufa.adapter.remote.RemoteName;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.bind.Binder;
import dev.tufa.planner.bind.Namespace;
import dev.tufa.planner.parse.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** Plans SHOW TABLES and DESCRIBE, whose columns are DuckDB's. */
final class Reports {
    private static final Schema TABLES = text("name");
    private static final Schema DATABASES = text("database_name");
    private static final Schema COLUMNS = text("column_name", "column_type", "null", "key", "default", "extra");

    private Reports() {}

    /** Lists the tables and views that an unqualified name can reach, or those of one schema. */
    static Command showTables(Statement.ShowTables show, Namespace names) {
        List<String> from = show.from();
        AttachedDatabase database = from.isEmpty() ? null : names.attached().database(from.get(0));
        if (database != null) {
            return showTables(database, from.size() == 1 ? null : String.join(".", from.subList(1, from.size())));
        }
        String only = from.isEmpty() ? null : String.join(".", from);
        if (only != null && names.snapshot().findSchema(only) == null) {
            throw Snapshot.noSchema(only);
        }
        List<String> schemas = only == null ? names.searchPath() : List.of(only);
        List<List<String>> rows = names.snapshot().definitions().stream()
                .filter(found -> found.kind() != Definition.Kind.INDEX
                        && schemas.stream().anyMatch(found.name().schemaLabel()::equalsIgnoreCase))
                .map(found -> found.name().name())
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .map(List::of)
                .toList();
        return new Listing(TABLES, execution -> rows);
    }

    private static Command showTables(AttachedDatabase database, @Nullable String schema) {
        return new Listing(
                TABLES,
                execution -> database.tables(schema, execution.cancellation()::check).stream()
                        .map(RemoteName::table)
                        .sorted(String.CASE_INSENSITIVE_ORDER)
                        .map(List::of)
                        .toList());
    }

    static Command showDatabases() {
        return new Listing(
                DATABASES,
                execution -> execution.attached().databases().stream()
                        .map(database -> List.of(database.name()))
                        .toList());
    }

    static Command describe(Statement.Describe describe, Binder binder) {
        SqlIdentifier name = describe.table();
        TableDefinition table = name != null
                        && !binder.namespace().isAttached(name)
                        && binder.namespace().find(name) instanceof TableDefinition found
                ? found
                : null;
        Schema schema =
                table != null ? table.schema() : binder.bind(describe.query()).schema();
        List<List<@Nullable String>> rows = new ArrayList<>();
        for (int column = 0; column < schema.size(); column++) {
            rows.add(Arrays.asList(
                    schema.name(column),
                    schema.type(column).sqlName(),
                    table == null || schema.type(column).nullable() ? "YES" : "NO",
                    table == null ? null : keyOf(table, column),
                    table == null ? null : table.defaults().get(column),
                    null));
        }
        return new Listing(COLUMNS, execution -> rows);
    }

    private static @Nullable String keyOf(TableDefinition table, int column) {
        if (table.primaryKey().contains(column)) {
            return "PRI";
        }
        return table.keys().stream().anyMatch(key -> key.columns().contains(column)) ? "UNI" : null;
    }

    private static Schema text(String... names) {
        return new Schema(Stream.of(names)
                .map(name -> new Field(name, Type.VARCHAR.withNullable(true)))
                .toList());
    }

    /** Returns a few rows that no operator has produced. */
    record Listing(Schema schema, Function<Execution, List<? extends List<?>>> rows) implements Command {
        @Override
        public Result run(Execution execution) {
            List<? extends List<?>> all = rows.apply(execution);
            Backend backend = execution.environment().backend();
            return new Result.Rows(
                    schema,
                    BatchReader.of(all.isEmpty() ? 0 : 1, index -> MaterializedBatch.fromRows(schema, all, backend)));
        }
    }
}
