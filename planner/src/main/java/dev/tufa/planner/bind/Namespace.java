package dev.tufa.planner.bind;

import com.google.common.collect.Iterables;
import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.RegisteredDefinition;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.registry.UserFunctions;
import dev.tufa.exec.type.Schema;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.error.Spelling;
import dev.tufa.planner.logical.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** What the names of tables and views mean to one statement. Every lookup is recorded in its {@link Sources}. */
public final class Namespace {
    private final Snapshot snapshot;
    private final List<String> searchPath;
    private final AttachedNames attached;
    private final UserFunctions functions;
    private final Sources sources = new Sources();

    /** Unqualified names are sought among the temporary objects, and then in these schemas. */
    public Namespace(Snapshot snapshot, List<String> schemas, AttachedNames attached, UserFunctions functions) {
        this.functions = functions;
        this.snapshot = snapshot;
        this.attached = attached;
        this.searchPath = List.copyOf(Nodes.concat(List.of(QualifiedName.TEMPORARY), schemas));
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public List<String> searchPath() {
        return searchPath;
    }

    public AttachedNames attached() {
        return attached;
    }

    public UserFunctions functions() {
        return functions;
    }

    public Sources sources() {
        return sources;
    }

    @Nullable
    Definition find(QualifiedName name) {
        Definition found = snapshot.find(name);
        sources.add(name, found);
        return found;
    }

    /** Whether a table's name begins with that of an attached database. */
    public boolean isAttached(SqlIdentifier name) {
        return !name.isSimple() && attached.database(name.names.get(0)) != null;
    }

    /** Returns an object of this database. A name in an attached one is refused, since nothing there can be changed. */
    public @Nullable Definition find(SqlIdentifier name) {
        checkNotAttached(name);
        for (String schema : name.isSimple() ? searchPath : List.of(schemaOf(name))) {
            Definition found = find(new QualifiedName(schema, Util.last(name.names)));
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** Returns the object that a statement is to change, or throws. */
    public Definition get(SqlIdentifier name) {
        checkWritable(name);
        Definition found = find(name);
        if (found == null) {
            throw Errors.at(
                    name.getParserPosition(),
                    SqlState.UNDEFINED_TABLE,
                    "table \"" + name + "\" does not exist" + Spelling.suggest(Util.last(name.names), tableNames()));
        }
        return found;
    }

    /** Returns the names of the tables and views that need no schema in front. */
    List<String> tableNames() {
        return snapshot.definitions().stream()
                .filter(definition -> definition.kind() != Definition.Kind.INDEX)
                .map(Definition::name)
                .filter(name -> searchPath.stream().anyMatch(name.schema()::equalsIgnoreCase))
                .map(QualifiedName::name)
                .toList();
    }

    public TableDefinition table(SqlIdentifier name) {
        Definition found = get(name);
        if (found instanceof TableDefinition table) {
            return table;
        } else if (found instanceof RegisteredDefinition) {
            throw Errors.at(
                    name.getParserPosition(),
                    SqlState.WRONG_OBJECT_TYPE,
                    "\"" + name + "\" is a registered table, which is read-only; copy it with CREATE TABLE AS");
        }
        throw Errors.at(name.getParserPosition(), SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is not a table");
    }

    /** Returns the full name of an object that is to be made. */
    public QualifiedName newName(SqlIdentifier name, boolean temporary) {
        checkWritable(name);
        List<String> candidates = searchPath.subList(temporary ? 0 : 1, searchPath.size());
        for (String candidate : name.isSimple() ? candidates : List.of(schemaOf(name))) {
            String schema = snapshot.findSchema(candidate);
            if (schema != null) {
                QualifiedName full = new QualifiedName(schema, Util.last(name.names));
                if (temporary && !full.isTemporary()) {
                    throw Errors.at(
                            name.getParserPosition(),
                            SqlState.INVALID_TABLE_DEFINITION,
                            "\"" + name + "\" is temporary, so it cannot be in a schema; leave the schema out");
                }
                return full;
            }
        }
        throw Errors.at(
                name.getParserPosition(), Snapshot.noSchema(name.isSimple() ? candidates.get(0) : schemaOf(name)));
    }

    private void checkNotAttached(SqlIdentifier name) {
        if (isAttached(name)) {
            throw Errors.at(name.getParserPosition(), AttachedNames.readOnly(name.names.get(0)));
        }
    }

    private void checkWritable(SqlIdentifier name) {
        checkNotAttached(name);
        if (schemaOf(name).equalsIgnoreCase(QualifiedName.INFORMATION_SCHEMA)) {
            throw Errors.at(
                    name.getParserPosition(), SqlState.INSUFFICIENT_PRIVILEGE, "information_schema is read-only");
        }
    }

    private static String schemaOf(SqlIdentifier name) {
        return String.join(".", name.names.subList(0, name.names.size() - 1));
    }

    /** Returns the positions of columns, none of which may be listed twice. */
    public static List<Integer> columns(List<SqlIdentifier> names, Schema schema) {
        return columns(names, schema, SqlState.DUPLICATE_COLUMN);
    }

    static List<Integer> columns(List<SqlIdentifier> names, Schema schema, SqlState ifRepeated) {
        List<Integer> columns = new ArrayList<>();
        for (SqlIdentifier name : names) {
            int column = column(name, schema);
            if (columns.contains(column)) {
                throw Errors.at(name.getParserPosition(), ifRepeated, "column \"" + name + "\" is listed twice");
            }
            columns.add(column);
        }
        return columns;
    }

    public static int column(SqlIdentifier name, Schema schema) {
        int column = findColumn(name, schema);
        if (column < 0) {
            throw Errors.at(
                    name.getParserPosition(),
                    SqlState.UNDEFINED_COLUMN,
                    "column \"" + name + "\" does not exist; the columns are " + String.join(", ", schema.names()));
        }
        return column;
    }

    /** Returns a column's position, or -1. */
    public static int findColumn(SqlIdentifier name, Schema schema) {
        return Iterables.indexOf(schema.names(), Util.last(name.names)::equalsIgnoreCase);
    }
}
