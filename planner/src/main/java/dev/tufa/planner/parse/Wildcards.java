package dev.tufa.planner.parse;

import dev.tufa.planner.function.Composites;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The words that stand for a list of columns: ALL, and a star with EXCLUDE or REPLACE. */
public final class Wildcards {
    /** Its operands are the star, the names to leave out, and the values to put in, each with an alias. */
    private static final SqlOperator CHANGED_STAR = new SqlSpecialOperator("*", SqlKind.OTHER);

    private Wildcards() {}

    static SqlNode all(SqlParserPos place) {
        return SqlSelectKeyword.ALL.symbol(place);
    }

    /** Whether an item of GROUP BY or ORDER BY is ALL. */
    public static boolean isAll(SqlNode item) {
        return item instanceof SqlLiteral literal && literal.getValue() == SqlSelectKeyword.ALL;
    }

    static SqlNode star(SqlNode star, List<? extends SqlNode> excluded, List<SqlNode> replacements) {
        SqlParserPos place = star.getParserPosition();
        return excluded.isEmpty() && replacements.isEmpty()
                ? star
                : CHANGED_STAR.createCall(
                        place, star, new SqlNodeList(excluded, place), new SqlNodeList(replacements, place));
    }

    static SqlNode fields(SqlNode row, SqlParserPos place) {
        return Composites.ALL_FIELDS.createCall(place, row);
    }

    /** Returns the row whose fields an item of the select list stands for, as in {@code (r).*}, or null. */
    public static @Nullable SqlNode rowOf(SqlNode item) {
        return SqlUtil.stripAs(item) instanceof SqlCall call
                        && call.getOperator().equals(Composites.ALL_FIELDS)
                ? call.operand(0)
                : null;
    }

    /** Returns the star that an item of the select list is, with or without changes, or null. */
    public static @Nullable SqlIdentifier starOf(SqlNode item) {
        if (item instanceof SqlCall call && call.getOperator().equals(CHANGED_STAR)) {
            return call.operand(0);
        }
        return item instanceof SqlIdentifier name && name.isStar() ? name : null;
    }

    /** Returns the columns that a star leaves out. */
    public static List<SqlIdentifier> excluded(SqlNode star) {
        return star instanceof SqlCall call ? Nodes.identifiers(call.operand(1)) : List.of();
    }

    /** Returns the values that take the place of the columns that their aliases name. */
    public static List<SqlNode> replacements(SqlNode star) {
        return star instanceof SqlCall call ? call.<SqlNodeList>operand(2) : List.<SqlNode>of();
    }
}
