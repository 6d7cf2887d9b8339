package dev.tufa.jdbc.internal.metadata;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.IndexDefinition;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.stored.Key;
import dev.tufa.exec.registry.UserFunction;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.jdbc.internal.value.JdbcType;
import dev.tufa.planner.session.Session;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.ColumnMetaData;
import org.jspecify.annotations.Nullable;

/**
 * Lists the database's contents for {@link DatabaseMetaData}. Avatica supplies each listing's columns, and the listings
 * that stay empty. There is no catalog.
 */
public final class CatalogMeta extends StrictMeta {
    private static final List<Definition.Kind> LISTED = List.of(Definition.Kind.TABLE, Definition.Kind.VIEW);
    private static final List<Type> TYPES = List.of(
            Type.BOOLEAN,
            Type.TINYINT,
            Type.SMALLINT,
            Type.INTEGER,
            Type.BIGINT,
            Type.REAL,
            Type.DOUBLE,
            Type.decimal(Type.MAX_PRECISION, Type.MAX_PRECISION),
            Type.VARCHAR,
            Type.VARBINARY,
            Type.UUID,
            Type.DATE,
            Type.TIME,
            Type.TIMESTAMP,
            Type.TIMESTAMP_TZ);
    private static final Map<Kind, String> LITERAL_PREFIXES = Map.of(
            Kind.VARCHAR,
            "'",
            Kind.DATE,
            "DATE '",
            Kind.TIMESTAMP,
            "TIMESTAMP '",
            Kind.TIME,
            "TIME '",
            Kind.TIMESTAMP_TZ,
            "TIMESTAMPTZ '",
            Kind.VARBINARY,
            "BYTEA '",
            Kind.UUID,
            "UUID '");

    private final Supplier<Session> session;
    private final AtomicInteger statementCount = new AtomicInteger();

    public CatalogMeta(AvaticaConnection connection, Supplier<Session> session) {
        super(connection);
        this.session = session;
    }

    @Override
    public StatementHandle createStatement(ConnectionHandle handle) {
        return new StatementHandle(handle.id, statementCount.getAndIncrement(), null);
    }

    @Override
    public void closeStatement(StatementHandle handle) {}

    @Override
    protected MetaResultSet createResultSet(
            Map<String, Object> parameters, List<ColumnMetaData> columns, CursorFactory cursors, Frame rows) {
        Signature signature = new Signature(columns, "", List.of(), parameters, cursors, StatementType.SELECT);
        return MetaResultSet.create(connection.id, -1, true, signature, rows);
    }

    @Override
    public MetaResultSet getSchemas(ConnectionHandle handle, String catalog, Pat schema) {
        Stream<String> schemas =
                lists(catalog) ? session.get().schemas().stream().filter(NamePattern.of(schema.s)) : Stream.of();
        return fill(super.getSchemas(handle, catalog, schema), schemas.map(name -> Map.of("TABLE_SCHEM", name)));
    }

    @Override
    public MetaResultSet getTableTypes(ConnectionHandle handle) {
        return fill(super.getTableTypes(handle), LISTED.stream().map(kind -> Map.of("TABLE_TYPE", kind.name())));
    }

    @Override
    public MetaResultSet getTables(
            ConnectionHandle handle, String catalog, Pat schema, Pat table, @Nullable List<String> types) {
        return fill(
                super.getTables(handle, catalog, schema, table, types),
                find(catalog, NamePattern.of(schema.s), NamePattern.of(table.s))
                        .filter(found -> types == null
                                || types.stream().anyMatch(found.kind().name()::equalsIgnoreCase))
                        .sorted(Comparator.comparing(found -> found.kind().name()))
                        .map(found ->
                                rowOf(found, Map.of("TABLE_TYPE", found.kind().name()))));
    }

    @Override
    public MetaResultSet getColumns(ConnectionHandle handle, String catalog, Pat schema, Pat table, Pat column) {
        Predicate<String> wanted = NamePattern.of(column.s);
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Definition found :
                find(catalog, NamePattern.of(schema.s), NamePattern.of(table.s)).toList()) {
            Schema columns = session.get().columnsOf(found);
            for (int i = 0; i < columns.size(); i++) {
                if (wanted.test(columns.name(i))) {
                    Map<String, Object> row = rowOf(found, describeColumn(columns.type(i)));
                    row.putAll(Map.of("COLUMN_NAME", columns.name(i), "ORDINAL_POSITION", i + 1));
                    if (found instanceof TableDefinition stored
                            && stored.defaults().containsKey(i)) {
                        row.put("COLUMN_DEF", stored.defaults().get(i));
                    }
                    rows.add(row);
                }
            }
        }
        return fill(super.getColumns(handle, catalog, schema, table, column), rows.stream());
    }

    private static Map<String, Object> describeColumn(Type type) {
        JdbcType jdbc = JdbcType.of(type);
        Map<String, Object> row = describeType(type);
        row.put("COLUMN_SIZE", jdbc.precision());
        row.put("NULLABLE", type.nullable() ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls);
        row.put("IS_NULLABLE", type.nullable() ? "YES" : "NO");
        row.put("IS_AUTOINCREMENT", "NO");
        row.put("IS_GENERATEDCOLUMN", "NO");
        if (type.kind().isInteger() || type.kind() == Kind.DECIMAL || jdbc.scale() > 0) {
            row.put("DECIMAL_DIGITS", jdbc.scale());
        }
        return row;
    }

    @Override
    public MetaResultSet getPrimaryKeys(ConnectionHandle handle, String catalog, String schema, String table) {
        List<Map<String, Object>> keys = new ArrayList<>();
        for (Definition found : find(catalog, exactly(schema), exactly(table)).toList()) {
            for (Key key : keysOf(found)) {
                for (int i = 0; key.isPrimary() && i < key.columns().size(); i++) {
                    String column = columnName(found, key.columns().get(i));
                    keys.add(rowOf(
                            found, Map.of("COLUMN_NAME", column, "KEY_SEQ", (short) (i + 1), "PK_NAME", key.name())));
                }
            }
        }
        keys.sort(Comparator.comparing(row -> String.valueOf(row.get("COLUMN_NAME")), String.CASE_INSENSITIVE_ORDER));
        return fill(super.getPrimaryKeys(handle, catalog, schema, table), keys.stream());
    }

    /** Lists the keys, and the indexes that are only names. */
    @Override
    public MetaResultSet getIndexInfo(
            ConnectionHandle handle, String catalog, String schema, String table, boolean unique, boolean approximate) {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Definition found : find(catalog, exactly(schema), exactly(table)).toList()) {
            keysOf(found).stream()
                    .sorted(Comparator.comparing(Key::name, String.CASE_INSENSITIVE_ORDER))
                    .forEach(key -> addIndex(found, key.name(), key.columns(), true, rows));
            for (IndexDefinition index : Iterables.filter(session.get().definitions(), IndexDefinition.class)) {
                if (!unique && !index.unique() && index.table().equals(found.name())) {
                    addIndex(found, index.name().name(), index.columns(), false, rows);
                }
            }
        }
        return fill(super.getIndexInfo(handle, catalog, schema, table, unique, approximate), rows.stream());
    }

    private static void addIndex(
            Definition table, String name, List<Integer> columns, boolean unique, List<Map<String, Object>> rows) {
        for (int i = 0; i < columns.size(); i++) {
            Map<String, Object> row = rowOf(table, Map.of("INDEX_NAME", name, "NON_UNIQUE", !unique));
            row.put("TYPE", DatabaseMetaData.tableIndexOther);
            row.put("ORDINAL_POSITION", (short) (i + 1));
            row.put("COLUMN_NAME", columnName(table, columns.get(i)));
            rows.add(row);
        }
    }

    private static List<Key> keysOf(Definition definition) {
        return definition instanceof TableDefinition table ? table.keys() : List.of();
    }

    private static String columnName(Definition table, int column) {
        return ((TableDefinition) table).schema().name(column);
    }

    /** Lists the functions that the connection has defined, in its temporary schema. */
    @Override
    public MetaResultSet getFunctions(ConnectionHandle handle, String catalog, Pat schema, Pat name) {
        Predicate<String> wanted = NamePattern.of(name.s);
        boolean listed = lists(catalog) && NamePattern.of(schema.s).test(QualifiedName.TEMPORARY);
        return fill(
                super.getFunctions(handle, catalog, schema, name),
                session.get().extensions().functions().all().stream()
                        .filter(function -> listed && wanted.test(function.name()))
                        .sorted(Comparator.comparing(function -> function.name() + function.parameters()))
                        .map(CatalogMeta::describeFunction));
    }

    private static Map<String, Object> describeFunction(UserFunction function) {
        int kind = function instanceof UserFunction.Rows
                ? DatabaseMetaData.functionReturnsTable
                : DatabaseMetaData.functionNoTable;
        Map<String, Object> row = new HashMap<>(Map.of("FUNCTION_SCHEM", QualifiedName.TEMPORARY));
        row.put("FUNCTION_NAME", function.name());
        row.put("FUNCTION_TYPE", (short) kind);
        row.put("SPECIFIC_NAME", function.name() + function.parameters());
        return row;
    }

    @Override
    public MetaResultSet getTypeInfo(ConnectionHandle handle) {
        return fill(
                super.getTypeInfo(handle),
                TYPES.stream()
                        .sorted(Comparator.comparing(type -> JdbcType.of(type).code()))
                        .map(CatalogMeta::describeLimits));
    }

    private static Map<String, Object> describeLimits(Type widest) {
        JdbcType jdbc = JdbcType.of(widest);
        boolean isText = widest.kind() == Kind.VARCHAR;
        Map<String, Object> row = describeType(widest);
        row.put("PRECISION", jdbc.precision());
        row.put("NULLABLE", (short) DatabaseMetaData.typeNullable);
        row.put("CASE_SENSITIVE", isText);
        row.put("SEARCHABLE", (short) (isText ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic));
        row.put("UNSIGNED_ATTRIBUTE", false);
        row.put("FIXED_PREC_SCALE", widest.kind() == Kind.DECIMAL);
        row.put("AUTO_INCREMENT", false);
        row.put("MINIMUM_SCALE", (short) 0);
        row.put("MAXIMUM_SCALE", (short) jdbc.scale());
        if (LITERAL_PREFIXES.containsKey(widest.kind())) {
            row.put("LITERAL_PREFIX", LITERAL_PREFIXES.get(widest.kind()));
            row.put("LITERAL_SUFFIX", "'");
        }
        if (isText || widest.kind() == Kind.DECIMAL) {
            row.put("CREATE_PARAMS", isText ? "length" : "precision,scale");
        }
        return row;
    }

    private static Map<String, Object> describeType(Type type) {
        JdbcType jdbc = JdbcType.of(type);
        Map<String, Object> row = new HashMap<>(Map.of("DATA_TYPE", jdbc.code(), "TYPE_NAME", jdbc.name()));
        if (type.kind().isNumeric()) {
            row.put("NUM_PREC_RADIX", 10);
        }
        return row;
    }

    private Stream<Definition> find(@Nullable String catalog, Predicate<String> schema, Predicate<String> table) {
        if (!lists(catalog)) {
            return Stream.of();
        }
        return session.get().definitions().stream()
                .filter(found -> LISTED.contains(found.kind())
                        && schema.test(found.name().schemaLabel())
                        && table.test(found.name().name()));
    }

    private static boolean lists(@Nullable String catalog) {
        return Strings.isNullOrEmpty(catalog);
    }

    /** Some tools pass % for "all" even where JDBC takes a name. */
    private static Predicate<String> exactly(@Nullable String name) {
        return found -> name == null || name.equals("%") || name.equalsIgnoreCase(found);
    }

    private static Map<String, Object> rowOf(Definition table, Map<String, Object> cells) {
        Map<String, Object> row = new HashMap<>(cells);
        row.put("TABLE_SCHEM", table.name().schemaLabel());
        row.put("TABLE_NAME", table.name().name());
        return row;
    }

    private static MetaResultSet fill(MetaResultSet empty, Stream<? extends Map<String, ?>> rows) {
        Frame frame = Frame.create(0, true, rows.map(Object.class::cast).toList());
        return MetaResultSet.create(empty.connectionId, empty.statementId, true, empty.signature, frame);
    }
}
