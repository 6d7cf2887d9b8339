package dev.tufa.planner.bind;

import com.google.common.collect.Lists;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.error.Spelling;
import dev.tufa.planner.function.Composites;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.parse.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Expands the stars of one select list. */
final class Stars {
    private final FromColumns fromColumns;
    private final @Nullable SqlNode from;
    private final Function<SqlNode, Type> types;

    Stars(FromColumns fromColumns, @Nullable SqlNode from, Function<SqlNode, Type> types) {
        this.types = types;
        this.fromColumns = fromColumns;
        this.from = from;
    }

    /** Returns the columns that an item stands for. Its REPLACE values go through {@code rewriter}. */
    List<FromColumns.Column> expand(SqlNode item, SqlIdentifier star, NameRewriter rewriter) {
        List<FromColumns.Column> all = columnsOf(star);
        List<FromColumns.Column> columns = new ArrayList<>(all);
        for (SqlIdentifier name : Wildcards.excluded(item)) {
            columns.removeAll(matching(all, name));
        }
        for (SqlNode replacement : Wildcards.replacements(item)) {
            SqlNode value = rewriter.rewrite(SqlUtil.stripAs(replacement));
            // A column that has been left out or replaced already is no longer found.
            List<FromColumns.Column> left =
                    columns.stream().filter(all::contains).toList();
            for (FromColumns.Column column : matching(left, ((SqlCall) replacement).operand(1))) {
                columns.set(columns.indexOf(column), new FromColumns.Column(column.label(), false, place -> value));
            }
        }
        return columns;
    }

    private List<FromColumns.Column> columnsOf(SqlIdentifier star) {
        if (from == null) {
            throw Errors.at(star.getParserPosition(), SqlState.SYNTAX_ERROR, "SELECT * needs a FROM clause");
        } else if (star.names.size() == 1) {
            return fromColumns.of(from);
        }
        SqlNode table = FromColumns.table(from, SelectNames.qualifier(star));
        if (table == null
                && !FromColumns.named(fromColumns.of(from), SelectNames.qualifier(star))
                        .isEmpty()) {
            SqlNode row = star.skipLast(1);
            return fieldsOf(row, types.apply(row));
        } else if (table == null) {
            throw Errors.at(
                    star.getParserPosition(),
                    SqlState.UNDEFINED_TABLE,
                    "FROM has no table \"" + SelectNames.qualifier(star) + "\"");
        }
        return fromColumns.of(table);
    }

    /** Returns the fields of a row as columns. */
    static List<FromColumns.Column> fieldsOf(SqlNode row, Type type) {
        if (type.kind() != Kind.STRUCT) {
            throw Errors.at(
                    row.getParserPosition(),
                    SqlState.WRONG_OBJECT_TYPE,
                    ".* needs a table or a row, but this is " + type.sqlName());
        } else if (Operators.isVolatile(row)) {
            throw Errors.unsupported(row.getParserPosition(), ".* of a volatile row");
        }
        return type.children().stream()
                .map(field -> new FromColumns.Column(
                        field.name(),
                        false,
                        place -> Composites.SUBSCRIPT.createCall(
                                place, row, SqlLiteral.createCharString(field.name(), place))))
                .toList();
    }

    private static List<FromColumns.Column> matching(List<FromColumns.Column> columns, SqlIdentifier name) {
        List<FromColumns.Column> matches = FromColumns.named(columns, Util.last(name.names)).stream()
                .filter(column -> name.isSimple()
                        || (column.reference().apply(SqlParserPos.ZERO) instanceof SqlIdentifier own
                                && SelectNames.qualifier(own).equalsIgnoreCase(SelectNames.qualifier(name))))
                .toList();
        if (matches.isEmpty()) {
            throw Errors.at(
                    name.getParserPosition(),
                    SqlState.UNDEFINED_COLUMN,
                    "column \"" + name + "\" does not exist among those of *"
                            + Spelling.suggest(
                                    Util.last(name.names), Lists.transform(columns, FromColumns.Column::label)));
        }
        return matches;
    }
}
