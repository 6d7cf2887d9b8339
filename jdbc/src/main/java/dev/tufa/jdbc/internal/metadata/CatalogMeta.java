package dev.tufa.jdbc.internal.metadata;

import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.exec.frame.Frame;
import dev.tufa.exec.registry.Signature;
import dev.tufa.planner.session.Inventory;
import dev.tufa.planner.session.Inventory.Relation;
import dev.tufa.planner.session.Session;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.ColumnMetaData;
import org.jspecify.annotations.Nullable;

/** Finds what each listing of {@link java.sql.DatabaseMetaData} asks for. Avatica supplies the listings that stay empty. */
public final class CatalogMeta extends StrictMeta {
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
    public MetaResultSet getCatalogs(ConnectionHandle handle) {
        return fill(super.getCatalogs(handle), catalogs(null).map(name -> Map.of("TABLE_CAT", name)));
    }

    @Override
    public MetaResultSet getSchemas(ConnectionHandle handle, String catalog, Pat schema) {
        return fill(
                super.getSchemas(handle, catalog, schema),
                catalogs(catalog)
                        .flatMap(within -> inventory().schemas(within).stream()
                                .filter(NamePattern.of(schema.s))
                                .map(name -> Map.of("TABLE_SCHEM", name, "TABLE_CATALOG", within))));
    }

    @Override
    public MetaResultSet getTableTypes(ConnectionHandle handle) {
        return fill(
                super.getTableTypes(handle),
                Stream.of(Inventory.Kind.values()).map(kind -> Map.of("TABLE_TYPE", kind.label())));
    }

    @Override
    public MetaResultSet getTables(
            ConnectionHandle handle, String catalog, Pat schema, Pat table, @Nullable List<String> types) {
        return fill(
                super.getTables(handle, catalog, schema, table, types),
                matching(catalog, schema, table)
                        .filter(found -> types == null
                                || types.stream().anyMatch(found.kind().label()::equalsIgnoreCase))
                        .sorted(Comparator.comparing(Relation::kind))
                        .map(TableRows::table));
    }

    @Override
    public MetaResultSet getColumns(ConnectionHandle handle, String catalog, Pat schema, Pat table, Pat column) {
        Predicate<String> wanted = NamePattern.of(column.s);
        return fill(
                super.getColumns(handle, catalog, schema, table, column),
                matching(catalog, schema, table).flatMap(found -> TableRows.columns(found, wanted)));
    }

    @Override
    public MetaResultSet getPrimaryKeys(ConnectionHandle handle, String catalog, String schema, String table) {
        return fill(
                super.getPrimaryKeys(handle, catalog, schema, table),
                named(catalog, schema, table).flatMap(TableRows::primaryKey));
    }

    @Override
    public MetaResultSet getBestRowIdentifier(
            ConnectionHandle handle, String catalog, String schema, String table, int scope, boolean nullable) {
        return fill(
                super.getBestRowIdentifier(handle, catalog, schema, table, scope, nullable),
                named(catalog, schema, table).limit(1).flatMap(TableRows::rowIdentifier));
    }

    @Override
    public MetaResultSet getIndexInfo(
            ConnectionHandle handle, String catalog, String schema, String table, boolean unique, boolean approximate) {
        return fill(
                super.getIndexInfo(handle, catalog, schema, table, unique, approximate),
                named(catalog, schema, table)
                        .flatMap(found -> TableRows.indexes(
                                found, unique ? List.of() : inventory().plainIndexes(found))));
    }

    @Override
    public MetaResultSet getFunctions(ConnectionHandle handle, String catalog, Pat schema, Pat name) {
        return fill(
                super.getFunctions(handle, catalog, schema, name),
                functions(catalog, schema, name).map(ListedFunction::row));
    }

    @Override
    public MetaResultSet getFunctionColumns(ConnectionHandle handle, String catalog, Pat schema, Pat name, Pat column) {
        Predicate<String> wanted = NamePattern.of(column.s);
        return fill(
                super.getFunctionColumns(handle, catalog, schema, name, column),
                functions(catalog, schema, name).flatMap(function -> function.columnRows(wanted)));
    }

    @Override
    public MetaResultSet getTypeInfo(ConnectionHandle handle) {
        return fill(super.getTypeInfo(handle), TypeRows.all());
    }

    private Inventory inventory() {
        return new Inventory(session.get());
    }

    /** Tools that know of no catalog pass an empty name, and mean the database that they are connected to. */
    private Stream<String> catalogs(@Nullable String name) {
        return inventory().catalogs().stream()
                .filter(NamePattern.exactly("".equals(name) ? QualifiedName.CATALOG : name));
    }

    private Stream<Relation> matching(@Nullable String catalog, Pat schema, Pat table) {
        return find(catalog, NamePattern.of(schema.s), NamePattern.of(table.s));
    }

    private Stream<Relation> named(@Nullable String catalog, @Nullable String schema, @Nullable String table) {
        return find(catalog, NamePattern.exactly(schema), NamePattern.exactly(table));
    }

    private Stream<Relation> find(@Nullable String catalog, Predicate<String> schema, Predicate<String> table) {
        return catalogs(catalog)
                .flatMap(within -> inventory().relations(within).stream())
                .filter(found -> schema.test(found.name().schemaLabel())
                        && table.test(found.name().name()));
    }

    private Stream<ListedFunction> functions(@Nullable String catalog, Pat schema, Pat name) {
        Predicate<String> wantedSchema = NamePattern.of(schema.s);
        Predicate<String> wantedName = NamePattern.of(name.s);
        return catalogs(catalog)
                .filter(QualifiedName.CATALOG::equals)
                .flatMap(own -> ListedFunction.all(session.get().extensions().functions()))
                .filter(function -> wantedSchema.test(function.schema()) && wantedName.test(function.name()));
    }

    private static MetaResultSet fill(MetaResultSet empty, Stream<? extends Map<String, ?>> rows) {
        Frame frame = Frame.create(0, true, rows.map(Object.class::cast).toList());
        return MetaResultSet.create(empty.connectionId, empty.statementId, true, empty.signature, frame);
    }
}
