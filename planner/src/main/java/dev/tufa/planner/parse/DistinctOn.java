package dev.tufa.planner.parse;

import static java.util.Objects.requireNonNull;

import dev.tufa.planner.error.Errors;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.util.Util;

/** SELECT DISTINCT ON. Its keys become the last items of ORDER BY, which gives them that clause's names. */
public final class DistinctOn extends SqlSelect {
    private final transient List<SqlNode> keys;

    DistinctOn(SqlSelect plain, SqlNodeList keys) {
        super(
                plain.getParserPosition(),
                null,
                plain.getSelectList(),
                plain.getFrom(),
                plain.getWhere(),
                plain.getGroup(),
                plain.getHaving(),
                plain.getWindowList(),
                plain.getQualify(),
                null,
                null,
                null,
                null);
        this.keys = keys.getList();
        for (SqlNode key : keys) {
            if (SqlUtil.containsCall(key, call -> call.isA(SqlKind.QUERY))) {
                throw Errors.unsupported(
                        key.getParserPosition(), "a subquery in DISTINCT ON, other than by its alias,");
            }
        }
    }

    /** Runs once, after Calcite has moved the written ORDER BY into this node. */
    public void appendKeysToOrder() {
        SqlNodeList order = new SqlNodeList(Objects.requireNonNullElse(getOrderList(), SqlNodeList.EMPTY), pos);
        order.addAll(keys);
        setOrderBy(order);
    }

    /** Returns the keys as ORDER BY now has them. */
    public List<SqlNode> keysInOrder() {
        return Util.last(requireNonNull(getOrderList()).getList(), keys.size());
    }
}
