package dev.tufa.planner.bind;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** Gives all mentions of a WITH query one spelling, since Calcite matches those names by case. */
final class WithNames {
    private final Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** Takes every node of a query, each before those inside it. */
    void respell(@Nullable SqlNode node) {
        if (node instanceof SqlWith with) {
            for (SqlNode item : with.withList) {
                SqlIdentifier name = ((SqlWithItem) item).name;
                spellings.putIfAbsent(name.getSimple(), name.getSimple());
                respellTables(name);
            }
        } else if (node instanceof SqlSelect select) {
            respellTables(select.getFrom());
        } else if (node instanceof SqlCall call && call.getKind() == SqlKind.EXPLICIT_TABLE) {
            respellTables(call.operand(0));
        }
    }

    Collection<String> names() {
        return spellings.values();
    }

    private void respellTables(@Nullable SqlNode from) {
        if (from instanceof SqlJoin join) {
            respellTables(join.getLeft());
            respellTables(join.getRight());
        } else if (SqlUtil.stripAs(from) instanceof SqlIdentifier name && name.isSimple()) {
            name.setNames(List.of(spellings.getOrDefault(name.getSimple(), name.getSimple())), null);
        }
    }
}
