package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.catalog.ViewDefinition;
import dev.tufa.adapter.remote.AttachedDatabase;
import dev.tufa.adapter.remote.Attachments;
import dev.tufa.adapter.remote.RemoteTable;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.table.Table;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the names in attached databases mean to one run of one statement. Their tables may change unseen, so a plan that
 * reads one serves for that run alone.
 */
public final class AttachedNames {
    private record Written(
            AttachedDatabase database, @Nullable String schema, String table) {}

    private final List<AttachedDatabase> databases;
    private final Runnable checkAccess;
    private final Runnable checkCancelled;
    private final Map<List<String>, Optional<String>> schemas = new HashMap<>();
    private final Map<Written, Optional<RemoteTable>> found = new HashMap<>();
    private final Map<TableRef, RemoteTable> bound = new HashMap<>();
    private final Set<TableRef.Attached> named = new LinkedHashSet<>();
    private @Nullable Written lastMissing;

    /**
     * Starts a statement.
     *
     * @param databases those that the connection may see
     * @param checkAccess throws if it may see none
     */
    public AttachedNames(List<AttachedDatabase> databases, Runnable checkAccess, Runnable checkCancelled) {
        this.databases = databases;
        this.checkAccess = checkAccess;
        this.checkCancelled = checkCancelled;
    }

    public List<AttachedDatabase> databases() {
        return databases;
    }

    public @Nullable AttachedDatabase database(String name) {
        return Attachments.find(databases, name);
    }

    /** Whether the statement has looked for any table. */
    public boolean wereUsed() {
        return !found.isEmpty();
    }

    /** Returns the tables that the statement itself names, without those behind its views. */
    public List<TableRef.Attached> named() {
        return List.copyOf(named);
    }

    /** Returns the table that the statement's plan was made for. */
    public Table resolve(TableRef.Attached table) {
        return requireNonNull(bound.get(table));
    }

    /** Returns the error for a change to an attached database. */
    public static TufaException readOnly(String database) {
        return new TufaException(
                SqlState.READ_ONLY,
                "\"%s\" is an attached database, which is read-only; change it through its own driver"
                        .formatted(database));
    }

    /** Returns the databases for the statement's own text. */
    Map<String, AttachedSchema.Finder> finders() {
        Map<String, AttachedSchema.Finder> finders = new HashMap<>();
        for (AttachedDatabase database : databases) {
            finders.put(database.name(), finder(database, table -> {
                named.add(table.ref());
                return table;
            }));
        }
        return finders;
    }

    /** Returns the databases for a view's text, whose tables have the columns that they had when it was made. */
    Map<String, AttachedSchema.Finder> finders(ViewDefinition view) {
        Map<String, AttachedSchema.Finder> finders = new HashMap<>();
        for (TableRef.Attached read : view.attached()) {
            checkAccess.run();
            AttachedDatabase database = database(read.database());
            if (database == null) {
                throw notAttached(read.database());
            }
            finders.put(database.name(), finder(database, table -> asBefore(table, view)));
        }
        return finders;
    }

    public static TufaException notAttached(String name) {
        return new TufaException(
                SqlState.UNDEFINED_DATABASE, "no database \"" + name + "\" is attached; SHOW DATABASES lists them");
    }

    /** Says which name is missing. Calcite blames the database's own, as it has found that on two paths. */
    TufaException explain(TufaException error) {
        Written missing = lastMissing;
        if (missing == null || error.state() != SqlState.UNDEFINED_TABLE) {
            return error;
        }
        String database = missing.database().name();
        String within = missing.schema() == null ? database : database + "." + missing.schema();
        String right = "\"%s.%s\" does not exist; SHOW TABLES FROM %s lists the tables"
                .formatted(within, missing.table(), within);
        String wrong = "(?i)table \"" + Pattern.quote(database) + "\" does not exist.*";
        return new TufaException(
                error.state(), String.valueOf(error.getMessage()).replaceFirst(wrong, Matcher.quoteReplacement(right)));
    }

    private static RemoteTable asBefore(RemoteTable table, ViewDefinition view) {
        String name = table.ref().name();
        TableRef.Attached before = view.attached().stream()
                .filter(read -> read.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new TufaException(
                        SqlState.UNDEFINED_TABLE,
                        "\"" + name + "\" is not the table that it read; make the view again"));
        return table.withColumns(before.schema().names());
    }

    private AttachedSchema.Finder finder(AttachedDatabase database, UnaryOperator<RemoteTable> seenAs) {
        return new AttachedSchema.Finder(
                schema -> schemas.computeIfAbsent(
                        List.of(database.name(), schema), absent -> database.findSchema(schema, checkCancelled)),
                (schema, table) -> find(database, schema, table).map(seenAs).map(this::bind));
    }

    private Optional<RemoteTable> find(AttachedDatabase database, @Nullable String schema, String table) {
        Optional<RemoteTable> match = found.computeIfAbsent(
                new Written(database, schema, table), absent -> database.find(schema, table, checkCancelled));
        lastMissing = match.isEmpty() ? new Written(database, schema, table) : null;
        // Calcite asks again, by the table's own spelling.
        match.ifPresent(same ->
                found.putIfAbsent(new Written(database, schema, same.ref().table()), match));
        return match;
    }

    private RemoteTable bind(RemoteTable table) {
        bound.put(table.ref(), table);
        return table;
    }
}
