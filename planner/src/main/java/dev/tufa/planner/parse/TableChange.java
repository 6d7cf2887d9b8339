package dev.tufa.planner.parse;

import dev.tufa.exec.type.Type;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** One element of CREATE TABLE, or one action of ALTER TABLE. Expressions are given as their text. */
public sealed interface TableChange {
    /** A new column, and the constraints that are written with it. */
    record AddColumn(
            SqlIdentifier name,
            Type type,
            boolean ifNotExists,
            @Nullable String defaultSql,
            List<TableChange> constraints)
            implements TableChange {}

    /** PRIMARY KEY or UNIQUE. */
    record AddKey(@Nullable SqlIdentifier name, boolean primary, List<SqlIdentifier> columns) implements TableChange {}

    /** CHECK. */
    record AddCheck(@Nullable SqlIdentifier name, String sql) implements TableChange {}

    /** NOT NULL, or its removal. */
    record SetNullable(SqlIdentifier column, boolean nullable) implements TableChange {}

    /** SET DEFAULT, or without an expression DROP DEFAULT. */
    record SetDefault(SqlIdentifier column, @Nullable String sql) implements TableChange {}

    /** RENAME COLUMN. */
    record RenameColumn(SqlIdentifier column, SqlIdentifier newName) implements TableChange {}

    /** DROP COLUMN. */
    record DropColumn(SqlIdentifier column, boolean ifExists, boolean cascade) implements TableChange {}

    /** DROP CONSTRAINT. */
    record DropConstraint(SqlIdentifier name, boolean ifExists) implements TableChange {}
}
