package dev.tufa.adapter.remote;

import com.google.common.base.Strings;
import com.google.common.collect.ObjectArrays;
import dev.tufa.adapter.stored.Key;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.type.Schema;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Another database under a name. It remembers nothing of the tables there, so it sees every change. Each method that
 * takes {@code checkCancelled} calls it while it waits. Thread-safe.
 */
public final class AttachedDatabase implements AutoCloseable {
    private static final String[] TABLE_TYPES = {
        "TABLE", "BASE TABLE", "PARTITIONED TABLE", "FOREIGN TABLE", "VIEW", "MATERIALIZED VIEW"
    };
    private static final String[] READABLE_TYPES =
            ObjectArrays.concat(TABLE_TYPES, new String[] {"SYSTEM TABLE", "SYSTEM VIEW"}, String.class);
    private static final Set<String> SYSTEM_SCHEMAS = Set.of("information_schema", "pg_catalog");

    private final String name;
    private final Connections connections;
    private final Set<String> textColumns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Dialect dialect;
    private final Quoting quoting;
    private final boolean hasSchemas;
    private final String defaultSchema;

    private AttachedDatabase(String name, Connections connections, List<String> textColumns, Link link)
            throws SQLException {
        DatabaseMetaData about = link.connection().getMetaData();
        this.name = name;
        this.connections = connections;
        this.textColumns.addAll(textColumns);
        this.dialect = link.dialect();
        this.quoting = new Quoting(about.getIdentifierQuoteString());
        this.hasSchemas = about.supportsSchemasInDataManipulation();
        this.defaultSchema = hasSchemas ? Strings.nullToEmpty(link.connection().getSchema()) : RemoteName.ONLY_SCHEMA;
    }

    /**
     * Connects, so that a wrong URL or password shows at once.
     *
     * @param textColumns each {@code table.column} that is to be read as text
     */
    public static AttachedDatabase open(String name, Login login, List<String> textColumns, Runnable checkCancelled) {
        Connections connections = new Connections(name, login);
        try (Link link = new Link(connections, checkCancelled)) {
            return link.call(open -> {
                AttachedDatabase database = new AttachedDatabase(name, connections, textColumns, open);
                database.list(open, database.defaultSchema, TABLE_TYPES); // Only now does SQLite read its file.
                return database;
            });
        } catch (RuntimeException e) {
            connections.close();
            throw e;
        }
    }

    public String name() {
        return name;
    }

    /** Returns the schemas, but for the product's own. */
    public List<String> schemas(Runnable checkCancelled) {
        return ask(checkCancelled, this::allSchemas).stream()
                .filter(schema -> !isSystem(schema))
                .toList();
    }

    /** Returns the tables and views of all those schemas. */
    public List<RemoteName> tables(Runnable checkCancelled) {
        return ask(checkCancelled, link -> list(link, null, TABLE_TYPES)).stream()
                .filter(table -> !isSystem(table.schemaLabel()))
                .toList();
    }

    /** Returns the tables and views of a schema, or of the default one for null. */
    public List<RemoteName> tables(@Nullable String schema, Runnable checkCancelled) {
        String found = schema == null
                ? defaultSchema
                : findSchema(schema, checkCancelled)
                        .orElseThrow(() -> new TufaException(
                                SqlState.UNDEFINED_SCHEMA,
                                "database \"%s\" has no schema \"%s\"".formatted(name, schema)));
        return ask(checkCancelled, link -> list(link, found, TABLE_TYPES));
    }

    /** Returns a schema's name as the database spells it. */
    public Optional<String> findSchema(String schema, Runnable checkCancelled) {
        return match(schema, ask(checkCancelled, this::allSchemas), found -> found);
    }

    /** Looks a table up in a schema that {@link #findSchema} has found, or in the default one for null. */
    public Optional<RemoteTable> find(@Nullable String schema, String table, Runnable checkCancelled) {
        return ask(checkCancelled, link -> {
            List<RemoteName> all = list(link, schema == null ? defaultSchema : schema, READABLE_TYPES);
            Optional<RemoteName> found = match(table, all, RemoteName::table);
            return found.isPresent() ? Optional.of(describe(link, found.get())) : Optional.empty();
        });
    }

    /** Returns the columns of a listed table. One that cannot be described, such as a broken view, has none. */
    public Schema columnsOf(RemoteName table, Runnable checkCancelled) {
        return ask(checkCancelled, link -> {
            try {
                return RemoteTable.schemaOf(columns(link, table));
            } catch (SQLException e) {
                return Schema.of(); // It must not hide all other columns. Querying it gives the error.
            }
        });
    }

    /** Returns the primary key of a listed table, with its columns as places in {@link #columnsOf}. */
    public Optional<Key> primaryKeyOf(RemoteName table, Runnable checkCancelled) {
        List<String> names = columnsOf(table, checkCancelled).names();
        return ask(checkCancelled, link -> {
            Connection connection = link.connection();
            Map<Integer, Integer> columns = new TreeMap<>();
            String keyName = "";
            try (ResultSet rows =
                    connection.getMetaData().getPrimaryKeys(connection.getCatalog(), table.schema(), table.table())) {
                while (rows.next()) {
                    columns.put(rows.getInt("KEY_SEQ"), names.indexOf(rows.getString("COLUMN_NAME")));
                    keyName = Strings.nullToEmpty(rows.getString("PK_NAME"));
                }
            }
            return columns.isEmpty() || columns.containsValue(-1)
                    ? Optional.empty()
                    : Optional.of(new Key(keyName, Key.Origin.PRIMARY_KEY, List.copyOf(columns.values())));
        });
    }

    private RemoteTable describe(Link link, RemoteName table) throws SQLException {
        List<RemoteColumn> columns = columns(link, table);
        long rows = dialect.estimateRows(link, table, quoting.quote(table));
        return new RemoteTable(this, table, columns, rows < 0 ? Statistics.UNKNOWN : Statistics.of(rows));
    }

    private List<RemoteColumn> columns(Link link, RemoteName table) throws SQLException {
        return dialect.columns(link, table, quoting.quote(table)).stream()
                .map(column -> textColumns.contains(table.table() + "." + column.name())
                        ? dialect.asText(column.name())
                        : column)
                .toList();
    }

    private List<String> allSchemas(Link link) throws SQLException {
        if (!hasSchemas) {
            return List.of(RemoteName.ONLY_SCHEMA);
        }
        List<String> schemas = new ArrayList<>();
        try (ResultSet rows = link.connection().getMetaData().getSchemas()) {
            while (rows.next()) {
                schemas.add(rows.getString("TABLE_SCHEM"));
            }
        }
        return schemas;
    }

    private List<RemoteName> list(Link link, @Nullable String schema, String[] types) throws SQLException {
        DatabaseMetaData about = link.connection().getMetaData();
        // As a pattern the name may match other schemas too, which are dropped below.
        String pattern = hasSchemas && schema != null ? schema.replace('\\', '_') : null;
        List<RemoteName> tables = new ArrayList<>();
        try (ResultSet rows = about.getTables(link.connection().getCatalog(), pattern, "%", types)) {
            while (rows.next()) {
                RemoteName table = new RemoteName(
                        hasSchemas ? rows.getString("TABLE_SCHEM") : null,
                        rows.getString("TABLE_NAME"),
                        rows.getString("TABLE_TYPE").endsWith("VIEW"));
                if (schema == null || schema.equals(table.schemaLabel())) {
                    tables.add(table);
                }
            }
        }
        return tables;
    }

    /** Names match in any case. Where several do, only the exact spelling can choose. */
    private <T> Optional<T> match(String written, List<T> all, Function<T, String> nameOf) {
        List<T> alike = all.stream()
                .filter(one -> nameOf.apply(one).equalsIgnoreCase(written))
                .toList();
        if (alike.size() <= 1) {
            return alike.stream().findFirst();
        }
        return Optional.of(alike.stream()
                .filter(one -> nameOf.apply(one).equals(written))
                .findFirst()
                .orElseThrow(() -> new TufaException(
                        SqlState.AMBIGUOUS_ALIAS,
                        "\"%s\" is ambiguous in database \"%s\"; write one of %s"
                                .formatted(
                                        written,
                                        name,
                                        alike.stream().map(nameOf).toList()))));
    }

    private static boolean isSystem(String schema) {
        return SYSTEM_SCHEMAS.contains(schema.toLowerCase(Locale.ROOT));
    }

    private <T> T ask(Runnable checkCancelled, Link.Work<T> work) {
        try (Link link = link(checkCancelled)) {
            return link.call(work);
        }
    }

    Link link(Runnable checkCancelled) {
        return new Link(connections, checkCancelled);
    }

    Dialect dialect() {
        return dialect;
    }

    Quoting quoting() {
        return quoting;
    }

    /** Closes the connections, each as soon as no statement reads through it. */
    @Override
    public void close() {
        connections.close();
    }
}
