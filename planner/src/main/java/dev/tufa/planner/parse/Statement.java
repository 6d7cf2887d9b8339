package dev.tufa.planner.parse;

import dev.tufa.exec.type.Field;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** A parsed statement. Validation changes a query's syntax tree, so each tree is planned only once. */
public sealed interface Statement {
    /** Returns the syntax trees that the statement holds. */
    default List<SqlNode> queries() {
        return List.of();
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

    /** INSERT, into all columns in order if none are listed. */
    record Insert(SqlIdentifier table, List<SqlIdentifier> columns, SqlNode query) implements WithQuery {}

    /** CREATE TABLE AS, whose first columns take the listed names. */
    record CreateTableAs(SqlIdentifier name, boolean ifNotExists, List<SqlIdentifier> columns, SqlNode query)
            implements WithQuery {}

    /** CREATE VIEW, with the text of its query. */
    record CreateView(SqlIdentifier name, boolean orReplace, List<SqlIdentifier> columns, SqlNode query, String sql)
            implements WithQuery {}

    /** CREATE TABLE with column definitions. */
    record CreateTable(SqlIdentifier name, boolean ifNotExists, List<Field> columns, List<Key> keys)
            implements Statement {}

    /** A PRIMARY KEY or UNIQUE constraint. */
    record Key(boolean primary, List<SqlIdentifier> columns) {}

    /** CREATE INDEX. */
    record CreateIndex(
            SqlIdentifier name, boolean ifNotExists, boolean unique, SqlIdentifier table, List<SqlIdentifier> columns)
            implements Statement {}

    /** What DROP can remove. */
    enum Target {
        TABLE,
        VIEW,
        INDEX
    }

    /** DROP of one or more objects. */
    record Drop(Target target, boolean ifExists, List<SqlIdentifier> names, boolean cascade) implements Statement {}

    /** COPY FROM a file, with lower-case option names. */
    record Copy(SqlIdentifier table, List<SqlIdentifier> columns, String path, Map<String, String> options)
            implements Statement {}

    /** SET. */
    record Assign(String setting, String value) implements Statement {}
}
