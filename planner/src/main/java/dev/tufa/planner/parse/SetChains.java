package dev.tufa.planner.parse;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSetOperator;

/** Builds chains of set operations. A run of one operator is one call, so that a long chain does not nest. */
public final class SetChains {
    static final SqlOperator UNION_BY_NAME = new SqlSetOperator("UNION BY NAME", SqlKind.UNION, 0, false);
    static final SqlOperator UNION_ALL_BY_NAME = new SqlSetOperator("UNION ALL BY NAME", SqlKind.UNION, 0, true);

    private final List<SqlNode> operands = new ArrayList<>();
    private final List<SqlOperator> operators = new ArrayList<>();

    SetChains(SqlNode first) {
        operands.add(first);
    }

    /** Whether an operation pairs columns by their names, not their places. */
    public static boolean isByName(SqlCall operation) {
        return operation.getOperator().equals(UNION_BY_NAME)
                || operation.getOperator().equals(UNION_ALL_BY_NAME);
    }

    void add(SqlOperator operator, SqlNode operand) {
        operators.add(operator);
        operands.add(operand);
    }

    /** INTERSECT binds more tightly than the others. */
    SqlNode build() {
        List<SqlNode> terms = new ArrayList<>();
        List<SqlOperator> loose = new ArrayList<>();
        int start = 0;
        for (int end = 0; end <= operators.size(); end++) {
            if (end == operators.size() || operators.get(end).getKind() != SqlKind.INTERSECT) {
                terms.add(fromLeft(operands.subList(start, end + 1), operators.subList(start, end)));
                loose.addAll(operators.subList(end, Math.min(end + 1, operators.size())));
                start = end + 1;
            }
        }
        return fromLeft(terms, loose);
    }

    private static SqlNode fromLeft(List<SqlNode> operands, List<SqlOperator> operators) {
        List<SqlNode> run = new ArrayList<>(operands.subList(0, 1));
        for (int i = 0; i < operators.size(); i++) {
            run.add(operands.get(i + 1));
            if (i + 1 == operators.size() || !operators.get(i + 1).equals(operators.get(i))) {
                run = new ArrayList<>(List.of(call(operators.get(i), run)));
            }
        }
        return run.get(0);
    }

    /** Returns the operation, or its only operand. */
    static SqlNode call(SqlOperator operator, List<SqlNode> operands) {
        return operands.size() == 1
                ? operands.get(0)
                : operator.createCall(operands.get(0).getParserPosition(), operands);
    }
}
