package dev.tufa.planner.bind;

import dev.tufa.planner.function.Composites;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Reads {@code column.field} and {@code table.column.field} as fields of rows. A table's name comes first. */
final class FieldNames {
    private static final int JOIN_CONDITION = 5;

    private final SqlValidatorScope scope;

    FieldNames(SqlValidatorScope scope) {
        this.scope = scope;
    }

    void resolve(SqlSelect select) {
        SqlNodeList items = select.getSelectList();
        for (int i = 0; i < items.size(); i++) {
            if (items.get(i) instanceof SqlIdentifier name && namesField(name)) {
                items.set(i, SqlValidatorUtil.addAlias(name, Util.last(name.names)));
            }
        }
        rewriteAll(items);
        rewriteAll(select.getGroup());
        rewriteAll(select.getOrderList());
        rewriteAll(select.getWindowList());
        select.setWhere(rewrite(select.getWhere()));
        select.setHaving(rewrite(select.getHaving()));
        select.setQualify(rewrite(select.getQualify()));
    }

    void resolve(SqlJoin join) {
        join.setOperand(JOIN_CONDITION, rewrite(join.getCondition()));
    }

    private void rewriteAll(@Nullable SqlNodeList list) {
        for (int i = 0; list != null && i < list.size(); i++) {
            list.set(i, rewrite(list.get(i)));
        }
    }

    private @Nullable SqlNode rewrite(@Nullable SqlNode node) {
        return node != null && mentionsField(node)
                ? new NameRewriter(this::toField, UnaryOperator.identity()).rewrite(node)
                : node;
    }

    private boolean mentionsField(@Nullable SqlNode node) {
        if (node instanceof SqlIdentifier name) {
            return namesField(name);
        }
        List<SqlNode> parts = node instanceof SqlCall call && !call.isA(SqlKind.QUERY)
                ? call.getOperandList()
                : node instanceof SqlNodeList list ? list : List.of();
        for (SqlNode part : parts) {
            if (mentionsField(part)) {
                return true;
            }
        }
        return false;
    }

    private boolean namesField(SqlIdentifier name) {
        return columnParts(name) < name.names.size();
    }

    private SqlNode toField(SqlIdentifier name) {
        int parts = columnParts(name);
        SqlParserPos place = name.getParserPosition();
        SqlNode value = parts == name.names.size() ? name : new SqlIdentifier(name.names.subList(0, parts), place);
        for (String field : name.names.subList(parts, name.names.size())) {
            value = Composites.SUBSCRIPT.createCall(place, value, SqlLiteral.createCharString(field, place));
        }
        return value;
    }

    /** Returns how many of a name's first parts name a column. */
    private int columnParts(SqlIdentifier name) {
        if (name.names.size() == 1 || name.isStar()) {
            return name.names.size();
        }
        SqlValidatorScope.ResolvedImpl table = new SqlValidatorScope.ResolvedImpl();
        scope.resolve(name.names.subList(0, 1), NameMatcher.INSTANCE, false, table);
        if (table.count() > 0) {
            return 2;
        }
        return scope.findQualifyingTableNames(name.names.get(0), name, NameMatcher.INSTANCE)
                        .isEmpty()
                ? name.names.size()
                : 1;
    }
}
