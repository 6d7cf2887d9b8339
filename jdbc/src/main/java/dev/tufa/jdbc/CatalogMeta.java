package dev.tufa.jdbc;

import com.google.common.base.Strings;
import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.session.Session;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.avatica.ColumnMetaData;
import org.jspecify.annotations.Nullable;

/**
 * Lists the database's contents for {@link DatabaseMetaData}. Avatica supplies each listing's columns, and the listings
 * that stay empty. There is one schema, and no catalog.
 */
final class CatalogMeta extends StrictMeta {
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
            Type.DATE,
            Type.TIMESTAMP);
    private static final Map<Kind, String> LITERAL_PREFIXES =
            Map.of(Kind.VARCHAR, "'", Kind.DATE, "DATE '", Kind.TIMESTAMP, "TIMESTAMP '");

    private final JdbcConnection owner;
    private final AtomicInteger statementCount = new AtomicInteger();

    CatalogMeta(JdbcConnection connection) {
        super(connection);
        this.owner = connection;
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
        Stream<String> schemas = matches(catalog, NamePattern.of(schema.s)) ? Stream.of(Session.SCHEMA) : Stream.of();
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
            Schema columns = columnsOf(found);
            for (int i = 0; i < columns.size(); i++) {
                if (wanted.test(columns.name(i))) {
                    Map<String, Object> row = rowOf(found, describeColumn(columns.type(i)));
                    row.putAll(Map.of("COLUMN_NAME", columns.name(i), "ORDINAL_POSITION", i + 1));
                    rows.add(row);
                }
            }
        }
        return fill(super.getColumns(handle, catalog, schema, table, column), rows.stream());
    }

    private Schema columnsOf(Definition definition) {
        try {
            return owner.session().columnsOf(definition);
        } catch (TufaException e) {
            // A view of a file that has gone must not hide all other columns. Querying it gives the error.
            return Schema.of();
        }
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
            if (found instanceof TableDefinition keyed) {
                keyed.primaryKey().stream()
                        .sorted(Comparator.comparing(keyed.schema()::name, String.CASE_INSENSITIVE_ORDER))
                        .forEach(column -> keys.add(rowOf(
                                found,
                                Map.of(
                                        "COLUMN_NAME",
                                        keyed.schema().name(column),
                                        "KEY_SEQ",
                                        (short) (keyed.primaryKey().indexOf(column) + 1),
                                        "PK_NAME",
                                        found.name() + "_pkey"))));
            }
        }
        return fill(super.getPrimaryKeys(handle, catalog, schema, table), keys.stream());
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
        if (!matches(catalog, schema) || owner.isClosed()) {
            return Stream.of();
        }
        return owner.session().definitions().stream()
                .filter(found -> LISTED.contains(found.kind()) && table.test(found.name()));
    }

    private static boolean matches(@Nullable String catalog, Predicate<String> schema) {
        return Strings.isNullOrEmpty(catalog) && schema.test(Session.SCHEMA);
    }

    /** Some tools pass % for "all" even where JDBC takes a name. */
    private static Predicate<String> exactly(@Nullable String name) {
        return found -> name == null || name.equals("%") || name.equalsIgnoreCase(found);
    }

    private static Map<String, Object> rowOf(Definition table, Map<String, Object> cells) {
        Map<String, Object> row = new HashMap<>(cells);
        row.put("TABLE_SCHEM", Session.SCHEMA);
        row.put("TABLE_NAME", table.name());
        return row;
    }

    private static MetaResultSet fill(MetaResultSet empty, Stream<? extends Map<String, ?>> rows) {
        Frame frame = Frame.create(0, true, rows.map(Object.class::cast).toList());
        return MetaResultSet.create(empty.connectionId, empty.statementId, true, empty.signature, frame);
    }
}
