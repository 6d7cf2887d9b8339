package dev.tufa.planner.metadata;

import static dev.tufa.adapter.catalog.QualifiedName.CATALOG;

import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.catalog.ViewDefinition;
import dev.tufa.adapter.remote.AttachedDatabase;
import dev.tufa.adapter.remote.RemoteName;
import dev.tufa.adapter.stored.Key;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables of {@code information_schema}, with the commonly used of PostgreSQL's columns. */
public enum InformationSchema {
    SCHEMATA("catalog_name schema_name"),
    TABLES("table_catalog table_schema table_name table_type"),
    COLUMNS("table_catalog table_schema table_name column_name #ordinal_position column_default is_nullable data_type"
            + " #character_maximum_length #numeric_precision #numeric_precision_radix #numeric_scale"),
    VIEWS("table_catalog table_schema table_name view_definition"),
    TABLE_CONSTRAINTS(
            "constraint_catalog constraint_schema constraint_name table_catalog table_schema table_name constraint_type"),
    KEY_COLUMN_USAGE("constraint_catalog constraint_schema constraint_name table_catalog table_schema table_name"
            + " column_name #ordinal_position");

    /** The planner's guess at the size of any of them. */
    public static final int TYPICAL_ROWS = 100;

    private static final Map<String, String> TYPE_NAMES = Map.of(
            "varchar", "character varying",
            "double", "double precision",
            "decimal", "numeric",
            "varbinary", "bytea",
            "time", "time without time zone",
            "timestamp", "timestamp without time zone");

    private static final Map<String, Integer> BITS =
            Map.of("tinyint", 8, "smallint", 16, "integer", 32, "bigint", 64, "real", 24, "double", 53);

    private final String columns;

    /** Takes the names of the columns, which are text unless {@code #} marks them as integers. */
    InformationSchema(String columns) {
        this.columns = columns;
    }

    public static @Nullable InformationSchema find(QualifiedName name) {
        return name.schema().equalsIgnoreCase(QualifiedName.INFORMATION_SCHEMA)
                ? Enums.getIfPresent(InformationSchema.class, name.name().toUpperCase(Locale.ROOT))
                        .orNull()
                : null;
    }

    public TableRef ref() {
        List<Field> fields = Splitter.on(' ')
                .splitToStream(columns)
                .map(name -> new Field(
                        name.replace("#", ""), (name.startsWith("#") ? Type.INTEGER : Type.VARCHAR).withNullable(true)))
                .toList();
        return new TableRef.Stored(
                QualifiedName.INFORMATION_SCHEMA, name().toLowerCase(Locale.ROOT), new Schema(fields));
    }

    /**
     * What a connection may know of things outside the database.
     *
     * @param showsPaths whether it may read the text of views, which can name files
     */
    public record Outside(boolean showsPaths, List<AttachedDatabase> databases, Runnable checkCancelled) {}

    /** Returns the rows for a snapshot. {@code columnsOf} gives the columns of a table or view. */
    public Table open(Snapshot snapshot, Function<Definition, Schema> columnsOf, Outside outside) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        if (this == SCHEMATA) {
            schemasOf(snapshot).forEach(schema -> rows.add(row(CATALOG, schema)));
        }
        for (Definition definition : snapshot.definitions()) {
            if (definition.kind() != Definition.Kind.INDEX) {
                addRows(definition, columnsOf, outside.showsPaths(), rows);
            }
        }
        outside.databases().forEach(database -> addRows(database, outside.checkCancelled(), rows));
        return new Listing(ref().schema(), rows);
    }

    private record Listing(Schema schema, List<List<@Nullable Object>> rows) implements Table {
        @Override
        public List<Split> splits(ScanRequest request) {
            List<Integer> columns = request.columns();
            return List.of(backend -> BatchReader.of(() -> MaterializedBatch.fromRows(
                    schema.select(columns),
                    Lists.transform(rows, row -> Lists.transform(columns, row::get)),
                    backend)));
        }
    }

    /** Returns the schemas that a connection can read, ordered by name. */
    public static List<String> schemasOf(Snapshot snapshot) {
        Set<String> schemas = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        schemas.addAll(snapshot.schemas());
        schemas.add(QualifiedName.INFORMATION_SCHEMA);
        snapshot.definitions().forEach(found -> schemas.add(found.name().schemaLabel()));
        return List.copyOf(schemas);
    }

    private void addRows(AttachedDatabase database, Runnable checkCancelled, List<List<@Nullable Object>> rows) {
        if (this == SCHEMATA) {
            database.schemas(checkCancelled).forEach(schema -> rows.add(row(database.name(), schema)));
        } else if (this == TABLES || this == COLUMNS || this == VIEWS) {
            for (RemoteName table : database.tables(checkCancelled)) {
                QualifiedName name = new QualifiedName(table.schemaLabel(), table.table());
                if (this == TABLES) {
                    rows.add(row(database.name(), name.schema(), name.name(), table.isView() ? "VIEW" : "BASE TABLE"));
                } else if (this == COLUMNS) {
                    addColumns(database.name(), name, database.columnsOf(table, checkCancelled), Map.of(), rows);
                } else if (table.isView()) {
                    rows.add(row(database.name(), name.schema(), name.name(), null));
                }
            }
        }
    }

    private static void addColumns(
            String catalog,
            QualifiedName table,
            Schema fields,
            Map<Integer, String> defaults,
            List<List<@Nullable Object>> rows) {
        for (int column = 0; column < fields.size(); column++) {
            rows.add(describeColumn(catalog, table, fields, column, defaults.get(column)));
        }
    }

    private void addRows(
            Definition of,
            Function<Definition, Schema> columnsOf,
            boolean showsPaths,
            List<List<@Nullable Object>> rows) {
        String schema = of.name().schemaLabel();
        String name = of.name().name();
        if (this == TABLES) {
            String kind = of instanceof ViewDefinition ? "VIEW" : "BASE TABLE";
            rows.add(row(CATALOG, schema, name, of.name().isTemporary() ? "LOCAL TEMPORARY" : kind));
        } else if (this == COLUMNS) {
            Map<Integer, String> defaults = of instanceof TableDefinition table ? table.defaults() : Map.of();
            addColumns(CATALOG, of.name(), columnsOf.apply(of), defaults, rows);
        } else if (this == VIEWS && of instanceof ViewDefinition view) {
            rows.add(row(CATALOG, schema, name, showsPaths ? view.sql() : null));
        } else if (of instanceof TableDefinition table) {
            addConstraints(table, schema, name, rows);
        }
    }

    private void addConstraints(TableDefinition table, String schema, String name, List<List<@Nullable Object>> rows) {
        for (Key key : table.keys()) {
            boolean constraint = key.origin() != Key.Origin.UNIQUE_INDEX;
            if (constraint && this == TABLE_CONSTRAINTS) {
                rows.add(row(
                        CATALOG,
                        schema,
                        key.name(),
                        CATALOG,
                        schema,
                        name,
                        key.isPrimary() ? "PRIMARY KEY" : "UNIQUE"));
            }
            for (int i = 0;
                    constraint && this == KEY_COLUMN_USAGE && i < key.columns().size();
                    i++) {
                String column = table.schema().name(key.columns().get(i));
                rows.add(row(CATALOG, schema, key.name(), CATALOG, schema, name, column, i + 1));
            }
        }
        if (this == TABLE_CONSTRAINTS) {
            table.checks()
                    .forEach(check -> rows.add(row(CATALOG, schema, check.name(), CATALOG, schema, name, "CHECK")));
        }
    }

    private static List<@Nullable Object> describeColumn(
            String catalog, QualifiedName table, Schema fields, int column, @Nullable String defaultValue) {
        Type type = fields.type(column);
        String typeName = type.sqlName().replaceAll("\\(.*\\)", "").toLowerCase(Locale.ROOT);
        boolean decimal = type.kind() == Kind.DECIMAL;
        Integer bits = BITS.get(typeName);
        return row(
                catalog,
                table.schemaLabel(),
                table.name(),
                fields.name(column),
                column + 1,
                defaultValue,
                type.nullable() ? "YES" : "NO",
                TYPE_NAMES.getOrDefault(typeName, typeName),
                typeName.equals("varchar") && type.precision() > 0 ? type.precision() : null,
                decimal ? Integer.valueOf(type.precision()) : bits,
                type.kind().isNumeric() ? (decimal ? 10 : 2) : null,
                decimal || type.kind().isInteger() ? type.scale() : null);
    }

    private static List<@Nullable Object> row(@Nullable Object... cells) {
        return Arrays.asList(cells);
    }
}
