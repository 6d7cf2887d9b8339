package dev.tufa.planner.parse;

import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Operators;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Writes the samples that are not a percentage of one table as filters and limits on {@code random()}. */
final class Samples {
    private Samples() {}

    /** Takes a percentage or a number of rows. */
    static SqlNode of(SqlNode table, SqlNode size, boolean percent, @Nullable SqlNode seed, SqlParserPos place) {
        if (percent && SqlUtil.stripAs(table) instanceof SqlIdentifier) {
            return TableForms.sample(table, size, seed, place);
        } else if (table instanceof SqlJoin) {
            throw Errors.unsupported(place, "a sample of a join, unless that is in a subquery,");
        } else if (seed != null) {
            throw Errors.unsupported(place, "a seed for anything but a percentage of a table or file");
        }
        SqlNode random = Nodes.call("random", List.of(), place);
        SqlSelect rows = TableForms.select(List.of(SqlIdentifier.star(place)), table, null);
        if (percent) {
            SqlNode draw = Operators.MULTIPLY.createCall(place, random, SqlLiteral.createExactNumeric("100", place));
            rows.setWhere(Operators.comparison(SqlKind.LESS_THAN).createCall(place, draw, size));
        } else {
            rows.setOrderBy(SqlNodeList.of(random));
            rows.setFetch(Nodes.cast(size, Type.BIGINT));
        }
        String alias = SqlValidatorUtil.alias(table);
        return alias == null ? rows : Nodes.alias(rows, alias);
    }
}
