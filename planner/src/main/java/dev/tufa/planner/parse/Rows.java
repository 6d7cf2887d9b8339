package dev.tufa.planner.parse;

import dev.tufa.planner.function.Operators;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;

/** Compares rows that are written out, field by field. */
final class Rows {
    private Rows() {}

    /** Returns the fields of a row, or else the one value. */
    static List<SqlNode> fields(SqlNode node) {
        return node instanceof SqlCall call && call.getOperator().equals(Operators.ROW)
                ? call.getOperandList()
                : List.of(node);
    }
}
