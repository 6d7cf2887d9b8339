package dev.tufa.planner.function;

import dev.tufa.exec.plan.SortKey;
import java.util.EnumSet;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** An item of an ORDER BY in a call or a window, with its direction and null order spelt out. */
record OrderItem(SqlNode value, boolean descending, boolean nullsFirst) {
    private static final Set<SqlKind> DIRECTIONS = Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST);

    static OrderItem of(SqlNode item) {
        Set<SqlKind> flags = EnumSet.noneOf(SqlKind.class);
        SqlNode value = item;
        while (value.isA(DIRECTIONS)) {
            flags.add(value.getKind());
            value = ((SqlCall) value).operand(0);
        }
        boolean descending = flags.contains(SqlKind.DESCENDING);
        return new OrderItem(
                value,
                descending,
                flags.contains(SqlKind.NULLS_FIRST) || (descending && !flags.contains(SqlKind.NULLS_LAST)));
    }

    SortKey at(int column) {
        return new SortKey(column, descending, nullsFirst);
    }
}
