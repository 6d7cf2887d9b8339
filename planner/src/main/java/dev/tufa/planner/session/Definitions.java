package dev.tufa.planner.session;

import com.google.common.collect.Iterables;
import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.IfExists;
import dev.tufa.adapter.catalog.IndexDefinition;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Schema;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.parse.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.sql.SqlIdentifier;

/** Plans the statements that hold no query, and resolves the names that statements define or write to. */
final class Definitions {
    private Definitions() {}

    static Command action(Consumer<Execution> action) {
        return execution -> {
            action.accept(execution);
            return new Result.Count(0);
        };
    }

    static Command create(Definition definition, IfExists ifExists) {
        return action(execution -> execution.catalog().create(definition, ifExists));
    }

    static Command createTable(Statement.CreateTable create) {
        Schema schema = new Schema(create.columns());
        List<Statement.Key> primary =
                create.keys().stream().filter(Statement.Key::primary).toList();
        if (primary.size() > 1) {
            throw Errors.at(
                    primary.get(1).columns().get(0).getParserPosition(),
                    SqlState.INVALID_TABLE_DEFINITION,
                    "a table has at most one primary key; list all of its columns in one PRIMARY KEY (...)");
        }
        List<Integer> key =
                primary.isEmpty() ? List.of() : columns(primary.get(0).columns(), schema);
        TableDefinition table = new TableDefinition(name(create.name()), schema, key);
        create.keys().forEach(unique -> checkImpliedByKey(unique.columns(), table));
        return create(table, create.ifNotExists() ? IfExists.SKIP : IfExists.FAIL);
    }

    static Command createIndex(Statement.CreateIndex create, Snapshot snapshot) {
        TableDefinition table = table(create.table(), snapshot);
        create.columns().forEach(column -> column(column, table.schema()));
        if (create.unique()) {
            checkImpliedByKey(create.columns(), table);
        }
        return create(
                new IndexDefinition(name(create.name()), table.name()),
                create.ifNotExists() ? IfExists.SKIP : IfExists.FAIL);
    }

    static Command drop(Statement.Drop drop) {
        Definition.Kind kind = Definition.Kind.valueOf(drop.target().name());
        List<String> names = drop.names().stream().map(Definitions::name).toList();
        return action(execution -> execution.catalog().drop(kind, names, drop.ifExists(), drop.cascade()));
    }

    /** Returns a name without its schema. */
    static String name(SqlIdentifier name) {
        String schema = String.join(".", name.names.subList(0, name.names.size() - 1));
        if (!name.isSimple() && !schema.equalsIgnoreCase(Session.SCHEMA)) {
            throw Errors.at(
                    name.getParserPosition(),
                    SqlState.UNDEFINED_SCHEMA,
                    "schema \"" + schema + "\" does not exist; the only one is " + Session.SCHEMA);
        }
        return name.names.get(name.names.size() - 1);
    }

    static TableDefinition table(SqlIdentifier name, Snapshot snapshot) {
        Definition found = snapshot.find(name(name));
        if (found instanceof TableDefinition table) {
            return table;
        }
        throw found == null
                ? Errors.at(name.getParserPosition(), SqlState.UNDEFINED_TABLE, "table \"" + name + "\" does not exist")
                : Errors.at(name.getParserPosition(), SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is not a table");
    }

    /** Returns the positions of columns, none of which may be listed twice. */
    static List<Integer> columns(List<SqlIdentifier> names, Schema schema) {
        List<Integer> columns = new ArrayList<>();
        for (SqlIdentifier name : names) {
            int column = column(name, schema);
            if (columns.contains(column)) {
                throw Errors.at(
                        name.getParserPosition(), SqlState.DUPLICATE_COLUMN, "column \"" + name + "\" is listed twice");
            }
            columns.add(column);
        }
        return columns;
    }

    private static int column(SqlIdentifier name, Schema schema) {
        int column = Iterables.indexOf(schema.names(), name.getSimple()::equalsIgnoreCase);
        if (column < 0) {
            throw Errors.at(
                    name.getParserPosition(),
                    SqlState.UNDEFINED_COLUMN,
                    "column \"" + name + "\" does not exist; the columns are " + String.join(", ", schema.names()));
        }
        return column;
    }

    /** Only the primary key is enforced, so any other uniqueness is refused unless it follows from that. */
    private static void checkImpliedByKey(List<SqlIdentifier> unique, TableDefinition table) {
        List<Integer> columns =
                unique.stream().map(name -> column(name, table.schema())).toList();
        if (table.primaryKey().isEmpty() || !columns.containsAll(table.primaryKey())) {
            throw Errors.unsupported(
                    unique.get(0).getParserPosition(), "UNIQUE on columns that do not include the primary key");
        }
    }
}
