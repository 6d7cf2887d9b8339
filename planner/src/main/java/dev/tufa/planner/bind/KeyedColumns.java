package dev.tufa.planner.bind;

import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Source;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorTable;
import org.jspecify.annotations.Nullable;

/** Grouping by a table's primary key makes all of its columns usable. They become keys too, which changes no group. */
final class KeyedColumns extends SqlBasicVisitor<@Nullable Void> {
    private final SqlValidatorScope scope;
    private final SqlNodeList keys;
    private final List<List<String>> grouped = new ArrayList<>();

    private KeyedColumns(SqlValidatorScope scope, SqlNodeList keys) {
        this.scope = scope;
        this.keys = keys;
    }

    /** Adds to {@code keys} the columns that the query uses outside aggregates and that the keys determine. */
    static void addTo(SqlNodeList keys, SqlSelect select, SqlValidatorScope scope) {
        if (!Nodes.any(
                ((ListScope) scope).getChildren(), table -> !primaryKey(table).isEmpty())) {
            return;
        }
        KeyedColumns columns = new KeyedColumns(scope, keys);
        for (SqlNode key : keys) {
            if (key instanceof SqlIdentifier name) {
                columns.grouped.add(scope.fullyQualify(name).identifier.names);
            }
        }
        for (SqlNode clause : new SqlNode[] {select.getSelectList(), select.getHaving(), select.getOrderList()}) {
            if (clause != null) {
                clause.accept(columns);
            }
        }
    }

    @Override
    public @Nullable Void visit(SqlCall call) {
        boolean closed = call.isA(SqlKind.QUERY)
                || call.getKind() == SqlKind.FILTER
                || call.getOperator().isAggregator();
        if (!closed) {
            call.getOperator().acceptCall(this, call, true, ArgHandlerImpl.instance());
        }
        return null;
    }

    @Override
    public @Nullable Void visit(SqlIdentifier name) {
        SqlQualified column = scope.fullyQualify(name);
        if (!grouped.contains(column.identifier.names) && isDetermined(column)) {
            grouped.add(column.identifier.names);
            keys.add(column.identifier);
        }
        return null;
    }

    private static List<Integer> primaryKey(SqlValidatorNamespace namespace) {
        SqlValidatorTable table = namespace.getTable();
        Source source = table == null ? null : table.unwrap(Source.class);
        return source == null ? List.of() : source.primaryKey();
    }

    private boolean isDetermined(SqlQualified column) {
        SqlValidatorNamespace namespace = column.namespace;
        if (namespace == null || primaryKey(namespace).isEmpty()) {
            return false;
        }
        List<String> names = namespace.getRowType().getFieldNames();
        int last = column.identifier.names.size() - 1;
        return primaryKey(namespace).stream()
                .allMatch(key -> grouped.contains(column.identifier.setName(last, names.get(key)).names));
    }
}
