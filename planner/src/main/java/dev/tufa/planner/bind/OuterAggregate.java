package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.SqlState;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.parse.TableForms;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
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
import org.apache.calcite.util.Util;

/**
 * In a subquery, the result of an aggregate that an enclosing query computes. That query lists such calls after its
 * HAVING condition, where Calcite finds them.
 */
final class OuterAggregate extends SqlSpecialOperator {
    /** What is refused where the text does not show which query an aggregate belongs to. */
    static final String UNCLEAR =
            "an aggregate of an outer query's columns, unless each has its table's name in front,";

    static final String MISPLACED =
            "an aggregate is allowed only in the select list, HAVING or ORDER BY of the query whose columns it reads";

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
    private final List<SqlIdentifier> columns;

    private OuterAggregate(SqlSelect owner, int position, List<SqlIdentifier> columns, SqlParserPos place) {
        super("$aggregate at " + place, SqlKind.OTHER_FUNCTION);
        this.owner = owner;
        this.position = position;
        this.columns = columns;
    }

    /** Gives a call, which reads these columns, to {@code owner}, and returns what stands in its place. */
    static SqlNode move(SqlCall call, List<SqlIdentifier> columns, SqlSelect owner) {
        SqlParserPos place = call.getParserPosition();
        SqlNode having = Objects.requireNonNullElse(owner.getHaving(), SqlLiteral.createBoolean(true, place));
        List<SqlNode> list = new ArrayList<>(isList(having) ? ((SqlCall) having).getOperandList() : List.of(having));
        list.add(call);
        owner.setHaving(LIST.createCall(place, list));
        return new OuterAggregate(owner, list.size() - 1, columns, place).createCall(place);
    }

    static boolean isList(SqlNode node) {
        return node instanceof SqlCall call && call.getOperator().equals(LIST);
    }

    /** Throws if a query was given an aggregate of a column that it lacks, which must then be the subquery's own. */
    static void checkGiven(SqlSelect query, SqlValidatorScope scope) {
        SqlNode having = query.getHaving();
        if (having == null || !isList(having)) {
            return;
        }
        for (SqlIdentifier column : TableForms.columnsIn(Util.skip(((SqlCall) having).getOperandList()))) {
            if (column.isSimple()
                    && scope.findQualifyingTableNames(column.getSimple(), column, NameMatcher.INSTANCE)
                            .isEmpty()) {
                throw Errors.at(column.getParserPosition(), SqlState.GROUPING_ERROR, MISPLACED);
            }
        }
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
        SqlValidatorScope ownerScope = validator.getWhereScope(owner);
        boolean readsOwner = false;
        for (SqlIdentifier column : columns) {
            SqlValidatorScope table = scopeOf(column, scope);
            if (!table.equals(scopeOf(column, ownerScope))) {
                throw Errors.at(standIn.getParserPosition(), SqlState.GROUPING_ERROR, MISPLACED);
            }
            readsOwner |= ownerScope.equals(table);
        }
        if (!readsOwner) {
            throw Errors.unsupported(standIn.getParserPosition(), UNCLEAR);
        }
        return validator.deriveType(validator.getSelectScope(owner), call());
    }

    /** Returns the scope of the query that has a column, or {@code scope} itself if none has. */
    private static SqlValidatorScope scopeOf(SqlIdentifier column, SqlValidatorScope scope) {
        Collection<String> tables = column.isSimple()
                ? scope.findQualifyingTableNames(column.getSimple(), column, NameMatcher.INSTANCE)
                        .keySet()
                : Util.skipLast(column.names);
        for (String table : tables) {
            SqlValidatorScope.ResolvedImpl resolved = new SqlValidatorScope.ResolvedImpl();
            scope.resolve(List.of(table), NameMatcher.INSTANCE, false, resolved);
            if (resolved.count() == 1) {
                return resolved.only().scope;
            }
        }
        return scope;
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
