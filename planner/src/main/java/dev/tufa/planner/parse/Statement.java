package dev.tufa.planner.parse;

import dev.tufa.adapter.catalog.IfExists;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** A parsed statement. Validation changes a query's syntax tree, so each tree is planned only once. */
public sealed interface Statement {
    /** Returns the syntax trees that the statement holds. */
    default List<SqlNode> queries() {
        return List.of();
    }

    /** Whether the statement gives rows. */
    default boolean returnsRows() {
        return this instanceof Query
                || this instanceof Returning
                || this instanceof Explain
                || this instanceof ShowTables
                || this instanceof ShowDatabases
                || this instanceof Describe;
    }

    /** A statement that holds one query. */
    sealed interface WithQuery extends Statement {
        SqlNode query();

        @Override
        default List<SqlNode> queries() {
            return List.of(query());
        }
    }

    /** SELECT, VALUES, WITH or a set operation. */
    record Query(SqlNode query) implements WithQuery {}

    /** EXPLAIN, which also runs the query if {@code analyze} is set. */
    record Explain(SqlNode query, boolean analyze) implements WithQuery {}

    /** SHOW TABLES, of a schema, of an attached database or a schema in it, or with no name of the search path. */
    record ShowTables(List<String> from) implements Statement {}

    /** SHOW DATABASES. */
    record ShowDatabases() implements Statement {}

    /** DESCRIBE or SUMMARIZE of a query, or of a name and the query that reads all of it. */
    record Describe(boolean summarize, @Nullable SqlIdentifier table, SqlNode query) implements WithQuery {}

    /** The table whose rows a statement changes. */
    record Written(SqlIdentifier table, @Nullable SqlIdentifier givenAlias) {
        public String alias() {
            return Util.last((givenAlias != null ? givenAlias : table).names);
        }
    }

    /** INSERT, into all columns in order if none are listed. */
    record Insert(
            Written target,
            List<SqlIdentifier> columns,
            SqlNode query,
            @Nullable OnConflict onConflict) implements Statement {
        @Override
        public List<SqlNode> queries() {
            return trees(onConflict == null ? List.of() : List.of(onConflict.action()), query);
        }
    }

    /** ON CONFLICT, for the key with these columns or this name, or else for every key. */
    record OnConflict(List<SqlIdentifier> columns, @Nullable SqlIdentifier constraint, RowAction action) {}

    /** UPDATE or DELETE, where {@code source} is the FROM or USING clause. */
    record Change(
            @Nullable SqlNodeList with,
            Written target,
            @Nullable SqlNode source,
            @Nullable SqlNode where,
            RowAction action)
            implements Statement {
        @Override
        public List<SqlNode> queries() {
            return trees(List.of(action), target.table(), with, source, where);
        }
    }

    /** An INSERT, UPDATE or DELETE, and a query over the rows that it changes, which are in the table {@link #ROWS}. */
    record Returning(Statement write, Written target, SqlNode query) implements Statement {
        public static final String ROWS = "\1returned";

        @Override
        public List<SqlNode> queries() {
            return Stream.concat(write.queries().stream(), Stream.of(query)).toList();
        }
    }

    /** MERGE. */
    record Merge(@Nullable SqlNodeList with, Written target, SqlNode source, SqlNode on, List<RowAction> actions)
            implements Statement {
        @Override
        public List<SqlNode> queries() {
            return trees(actions, with, source, on);
        }
    }

    private static List<SqlNode> trees(List<RowAction> actions, @Nullable SqlNode... clauses) {
        return Stream.concat(
                        Stream.of(clauses).filter(Objects::nonNull),
                        actions.stream().flatMap(RowAction::expressions))
                .toList();
    }

    /** TRUNCATE. */
    record Truncate(List<SqlIdentifier> tables) implements Statement {}

    /** What CREATE says of a table or a view besides its contents. */
    record Creation(SqlIdentifier name, boolean temporary, boolean orReplace, boolean ifNotExists) {
        public IfExists ifExists() {
            return orReplace ? IfExists.REPLACE : ifNotExists ? IfExists.SKIP : IfExists.FAIL;
        }
    }

    /** CREATE TABLE AS, whose first columns take the listed names. */
    record CreateTableAs(Creation how, List<SqlIdentifier> columns, SqlNode query) implements WithQuery {}

    /** CREATE VIEW, with the text of its query. */
    record CreateView(Creation how, List<SqlIdentifier> columns, SqlNode query, String sql) implements WithQuery {}

    /** CREATE TABLE with column definitions. */
    record CreateTable(Creation how, List<TableChange> elements) implements Statement {}

    /** CREATE INDEX. */
    record CreateIndex(
            @Nullable SqlIdentifier name,
            boolean ifNotExists,
            boolean unique,
            SqlIdentifier table,
            List<SqlIdentifier> columns)
            implements Statement {}

    /** CREATE SCHEMA. */
    record CreateSchema(String name, boolean ifNotExists) implements Statement {}

    /** ALTER TABLE, but for RENAME TO. */
    record Alter(SqlIdentifier table, boolean ifExists, List<TableChange> actions) implements Statement {}

    /** RENAME TO, of a table or a view. */
    record Rename(SqlIdentifier name, boolean ifExists, String newName) implements Statement {}

    /** What DROP can remove. */
    enum Target {
        TABLE,
        VIEW,
        INDEX,
        SCHEMA
    }

    /** DROP of one or more objects. */
    record Drop(Target target, boolean ifExists, List<SqlIdentifier> names, boolean cascade) implements Statement {}

    /** COPY FROM. */
    record Copy(SqlIdentifier table, List<SqlIdentifier> columns, FileCall files) implements Statement {}

    /** COPY TO. */
    record Export(SqlNode query, FileCall file) implements WithQuery {}

    /** SET search_path or SET SCHEMA. */
    record SearchPath(List<String> schemas) implements Statement {}

    /** SET. */
    record Assign(String setting, String value) implements Statement {}

    /**
     * A statement that begins, ends or sets up a transaction, or CHECKPOINT.
     *
     * @param readOnly null unless it says READ ONLY or READ WRITE
     * @param savepoint empty unless it names one
     */
    record Control(Verb verb, @Nullable Boolean readOnly, String savepoint) implements Statement {
        /** What it does. */
        public enum Verb {
            BEGIN,
            SET_MODES,
            SET_DEFAULT_MODES,
            COMMIT,
            COMMIT_AND_CHAIN,
            ROLLBACK,
            ROLLBACK_AND_CHAIN,
            SAVEPOINT,
            RELEASE,
            ROLLBACK_TO,
            CHECKPOINT
        }
    }

    /** RESET. */
    record Reset(String setting) implements Statement {}

    /** ATTACH. */
    record Attach(String name, boolean ifNotExists, Map<Part, Text> parts) implements Statement {
        /** The URL, and the options. */
        public enum Part {
            URL,
            USER,
            PASSWORD,
            TEXT_COLUMNS
        }
    }

    /** A string literal that may be secret, or else a parameter. */
    record Text(@Nullable String literal, int parameter) {
        @Override
        public String toString() {
            return "?";
        }
    }

    /** DETACH. */
    record Detach(String name, boolean ifExists) implements Statement {}
}
