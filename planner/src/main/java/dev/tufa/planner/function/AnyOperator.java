package dev.tufa.planner.function;

import com.google.common.collect.ImmutableList;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlPrefixOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** Compares values with any row of a subquery. IN is {@code = ANY}, and ALL is written with NOT. */
public final class AnyOperator extends SqlFunction {
    /** Holds the subquery. Its kind keeps Calcite from looking inside, or from turning the subquery into a join. */
    private static final SqlOperator ROWS = new SqlPrefixOperator("ROWS", SqlKind.SCALAR_QUERY, 0, null, null, null) {
        @Override
        public boolean argumentMustBeScalar(int ordinal) {
            return false;
        }

        @Override
        public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
            return validator.deriveType(scope, call.operand(0));
        }
    };

    private final SqlKind comparison;

    private AnyOperator(SqlKind comparison) {
        super(comparison.sql + " ANY", SqlKind.OTHER_FUNCTION, null, null, null, SqlFunctionCategory.SYSTEM);
        this.comparison = comparison;
    }

    public static SqlCall call(List<SqlNode> values, SqlKind comparison, SqlNode query, SqlParserPos place) {
        List<SqlNode> operands = new ArrayList<>(values);
        operands.add(ROWS.createCall(place, query));
        return new AnyOperator(comparison).createCall(place, operands);
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        int count = call.operandCount() - 1;
        int columns = validator.deriveType(scope, call.operand(count)).getFieldCount();
        if (columns != count) {
            throw Errors.at(
                    call.getParserPosition(),
                    SqlState.SYNTAX_ERROR,
                    "the subquery has " + columns + " columns but is compared with " + count);
        }
        return Types.toCalcite(Type.BOOLEAN);
    }

    /** Returns the subquery of a call of this operator. */
    public static SqlNode query(SqlCall call) {
        return call.<SqlCall>operand(call.operandCount() - 1).operand(0);
    }

    /** Converts a call whose subquery is {@code rel}, with both sides cast so that they can be compared. */
    public RexNode convert(SqlCall call, RelNode rel, Function<SqlNode, RexNode> converter) {
        ImmutableList.Builder<RexNode> values = ImmutableList.builder();
        List<RexNode> columns = new ArrayList<>();
        for (int i = 0; i < call.operandCount() - 1; i++) {
            List<RexNode> pair =
                    List.of(ScalarOperator.operand(call.operand(i), converter), RexInputRef.of(i, rel.getRowType()));
            List<RexNode> aligned = Comparisons.align(pair);
            if (aligned == null) {
                throw Errors.at(call.getParserPosition(), ScalarOperator.undefined("operator " + comparison.sql, pair));
            }
            values.add(aligned.get(0));
            columns.add(aligned.get(1));
        }
        RelNode rows = RexUtil.isIdentity(columns, rel.getRowType())
                ? rel
                : LogicalProject.create(rel, List.of(), columns, (List<String>) null, Set.of());
        return RexSubQuery.some(rows, values.build(), SqlStdOperatorTable.some(comparison));
    }
}
