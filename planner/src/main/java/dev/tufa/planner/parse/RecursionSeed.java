package dev.tufa.planner.parse;

import dev.tufa.exec.error.SqlState;
import dev.tufa.planner.error.Errors;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a recursive query. {@code r AS (seed UNION step)} is written as {@code r AS (WITH r AS (seed) SELECT
 * * FROM r UNION step)}, so that Calcite gives the step's {@code r} the columns of the seed; this is that inner item.
 */
public final class RecursionSeed extends SqlWithItem {
    private RecursionSeed(SqlIdentifier name, @Nullable SqlNodeList columns, SqlNode seed) {
        super(name.getParserPosition(), name, columns, seed, SqlLiteral.createBoolean(false, SqlParserPos.ZERO));
    }

    /** Returns the query of an item of WITH RECURSIVE, rewritten if it refers to itself. */
    static SqlNode rewrite(SqlIdentifier name, @Nullable SqlNodeList columns, SqlNode query) {
        SqlParserPos place = name.getParserPosition();
        if (!reads(query, name)) {
            return query;
        } else if (query instanceof SqlWith with && !reads(with.withList, name)) {
            with.body = rewrite(name, columns, with.body);
            return with;
        } else if (query instanceof SqlOrderBy) {
            throw Errors.unsupported(place, "ORDER BY or LIMIT on a whole recursive query");
        } else if (query instanceof SqlCall union
                && union.getKind() == SqlKind.UNION
                && !reads(union.operand(0), name)) {
            SqlNode seed = new RecursionSeed(name, columns, union.operand(0));
            SqlNode first = TableForms.select(List.of(SqlIdentifier.star(place)), name.clone(place), null);
            return new SqlWith(
                    place, SqlNodeList.of(seed), union.getOperator().createCall(place, first, union.operand(1)));
        }
        throw Errors.at(
                place,
                SqlState.INVALID_RECURSION,
                "the recursive query \"%s\" must be a UNION that refers to itself only in its last part"
                        .formatted(name));
    }

    /** Whether a FROM clause in the tree names the table. */
    private static boolean reads(SqlNode tree, SqlIdentifier name) {
        return SqlUtil.containsCall(
                tree,
                call -> call instanceof SqlSelect select
                        ? names(select.getFrom(), name)
                        : call.getKind() == SqlKind.EXPLICIT_TABLE && names(call.operand(0), name));
    }

    private static boolean names(@Nullable SqlNode from, SqlIdentifier name) {
        if (from instanceof SqlJoin join) {
            return names(join.getLeft(), name) || names(join.getRight(), name);
        }
        return SqlUtil.stripAs(from) instanceof SqlIdentifier table
                && table.isSimple()
                && table.getSimple().equalsIgnoreCase(name.getSimple());
    }
}
