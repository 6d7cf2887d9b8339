package dev.tufa.planner.parse;

import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlPrefixOperator;
import org.jspecify.annotations.Nullable;

/** Marks the count of a FETCH that also takes the rows which tie with the last. */
public final class WithTies {
    private static final SqlOperator OPERATOR = new SqlPrefixOperator("WITH TIES", SqlKind.OTHER, 0, null, null, null);

    private WithTies() {}

    static SqlNode mark(SqlNode count) {
        return OPERATOR.createCall(count.getParserPosition(), count);
    }

    /** Returns the count, if it is marked. */
    public static @Nullable SqlNode countOf(@Nullable SqlNode fetch) {
        return fetch instanceof SqlCall call && call.getOperator().equals(OPERATOR) ? call.operand(0) : null;
    }
}
