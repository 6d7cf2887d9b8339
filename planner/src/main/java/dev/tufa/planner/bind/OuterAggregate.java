package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/**
 * In a subquery, the result of an aggregate that an enclosing query computes. That query lists such calls after its
 * HAVING condition, where Calcite finds them.
 */
final class OuterAggregate extends SqlSpecialOperator {
    /** What is refused where the text does not show which query an aggregate belongs to. */
    static final String UNCLEAR =
            "an aggregate of an outer query's columns, unless each has its table's name in front,";

    /** A condition, which is its value, and then calls of aggregates. */
    private static final SqlOperator LIST =
            new SqlFunction("HAVING", SqlKind.OTHER_FUNCTION, null, null, null, SqlFunctionCategory.SYSTEM) {
                @Override
                public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
                    return validator.deriveType(scope, call.operand(0));
                }
            };

    private final SqlSelect owner;
    private final int position;

    private OuterAggregate(SqlSelect owner, int position, SqlParserPos place) {
        super("$aggregate at " + place, SqlKind.OTHER_FUNCTION);
        this.owner = owner;
        this.position = position;
    }

    /** Gives a call to {@code owner}, and returns what stands in its place. */
    static SqlNode move(SqlCall call, SqlSelect owner) {
        SqlParserPos place = call.getParserPosition();
        SqlNode having = Objects.requireNonNullElse(owner.getHaving(), SqlLiteral.createBoolean(true, place));
        List<SqlNode> list = new ArrayList<>(isList(having) ? ((SqlCall) having).getOperandList() : List.of(having));
        list.add(call);
        owner.setHaving(LIST.createCall(place, list));
        return new OuterAggregate(owner, list.size() - 1, place).createCall(place);
    }

    static boolean isList(SqlNode node) {
        return node instanceof SqlCall call && call.getOperator().equals(LIST);
    }

    SqlSelect owner() {
        return owner;
    }

    /** Returns the call as its owner now has it. */
    SqlNode call() {
        return ((SqlCall) requireNonNull(owner.getHaving())).operand(position);
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall standIn) {
        return validator.deriveType(validator.getSelectScope(owner), call());
    }

    @Override
    public void validateCall(
            SqlCall call, SqlValidator validator, SqlValidatorScope scope, SqlValidatorScope operandScope) {
        deriveType(validator, scope, call);
    }

    @Override
    public void unparse(SqlWriter writer, SqlCall call, int leftPrecedence, int rightPrecedence) {
        writer.literal(getName());
    }
}
