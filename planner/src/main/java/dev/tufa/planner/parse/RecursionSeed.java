package dev.tufa.planner.parse;

import static java.util.Objects.requireNonNull;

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
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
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
                && Util.skipLast(union.getOperandList()).stream().noneMatch(part -> reads(part, name))) {
            if (SetChains.isByName(union)) {
                throw Errors.unsupported(place, "UNION BY NAME in a recursive query");
            }
            SqlNode seed = new RecursionSeed(
                    name, columns, SetChains.call(union.getOperator(), Util.skipLast(union.getOperandList())));
            SqlNode first = TableForms.select(List.of(SqlIdentifier.star(place)), name.clone(place), null);
            return new SqlWith(
                    place,
                    SqlNodeList.of(seed),
                    union.getOperator().createCall(place, first, Util.last(union.getOperandList())));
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
                        ? aliasIn(select.getFrom(), name) != null
                        : call.getKind() == SqlKind.EXPLICIT_TABLE && aliasIn(call.operand(0), name) != null);
    }

    /** Returns the alias under which a FROM clause names the table, or null if it does not. */
    static @Nullable String aliasIn(@Nullable SqlNode from, SqlIdentifier name) {
        if (from instanceof SqlJoin join) {
            String left = aliasIn(join.getLeft(), name);
            return left != null ? left : aliasIn(join.getRight(), name);
        }
        return SqlUtil.stripAs(from) instanceof SqlIdentifier table
                        && table.isSimple()
                        && table.getSimple().equalsIgnoreCase(name.getSimple())
                ? SqlValidatorUtil.alias(requireNonNull(from))
                : null;
    }
}
