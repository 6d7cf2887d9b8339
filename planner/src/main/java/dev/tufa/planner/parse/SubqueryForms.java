package dev.tufa.planner.parse;

import dev.tufa.exec.type.Type;
import dev.tufa.planner.function.AnyOperator;
import dev.tufa.planner.function.CallClauses;
import dev.tufa.planner.function.Composites;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.function.RowFunctions;
import dev.tufa.planner.type.DeclaredType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Writes further kinds of subqueries in terms of scalar ones and ANY. */
final class SubqueryForms {
    private SubqueryForms() {}

    /** Returns {@code ARRAY(query)}, which is empty where the query has no rows. */
    static SqlNode array(SqlNode query, SqlParserPos place) {
        SqlNode elements = new CallClauses(place).call(Nodes.function("array_agg", place), columns(1, place));
        return Nodes.call("coalesce", List.of(scalar(elements, query, 1), Nodes.text("{}", place)), place);
    }

    /** Compares a row of values with the one row of a query. */
    static SqlNode compare(SqlNode row, SqlKind comparison, SqlNode query, SqlParserPos place) {
        int width = Nodes.fields(row).size();
        SqlNode test = Nodes.compare(row, comparison, Operators.ROW.createCall(place, columns(width, place)), place);
        return scalar(test, query, width);
    }

    /** Returns whether any or all of the patterns that an array or a query holds pass a test. */
    static SqlNode quantified(UnaryOperator<SqlNode> test, boolean all, SqlNode patterns, SqlParserPos place) {
        if (patterns instanceof SqlCall list
                && list.getOperator().equals(Composites.ARRAY)
                && list.operandCount() > 0) {
            return (all ? Operators.AND : Operators.OR)
                    .createCall(place, list.getOperandList().stream().map(test).toList());
        }
        SqlNode outcome = Nodes.notIf(all, test.apply(columns(1, place).get(0)));
        if (patterns.isA(SqlKind.QUERY)) {
            return Nodes.notIf(all, anyTrue(outcome, patterns, place));
        }
        SqlNode array = Nodes.cast(patterns, DeclaredType.of(Type.VARCHAR).array(), place);
        SqlNode elements = select(RowFunctions.UNNEST.createCall(place, columns(1, place)), null);
        SqlNode unlessNull = Operators.CASE.createCall(
                place,
                Operators.IS_NOT_NULL.createCall(place, columns(1, place)),
                anyTrue(outcome, elements, place),
                SqlLiteral.createNull(place));
        return Nodes.notIf(all, scalar(unlessNull, select(array, null), 1));
    }

    private static SqlNode anyTrue(SqlNode outcome, SqlNode query, SqlParserPos place) {
        return AnyOperator.call(
                List.of(SqlLiteral.createBoolean(true, place)), SqlKind.EQUALS, scalar(outcome, query, 1), place);
    }

    /** Selects a value from a query of so many {@link #columns}. */
    private static SqlNode scalar(SqlNode value, SqlNode query, int width) {
        SqlParserPos place = query.getParserPosition();
        List<SqlNode> alias = new ArrayList<>(List.of(query, new SqlIdentifier(Names.SUBQUERY, place)));
        alias.addAll(columns(width, place));
        return select(value, SqlStdOperatorTable.AS.createCall(place, alias));
    }

    private static SqlNode select(SqlNode value, @Nullable SqlNode from) {
        return TableForms.select(List.of(Nodes.alias(value, "value")), from, null);
    }

    /** Returns names that hide no column of the user's. */
    private static List<SqlNode> columns(int count, SqlParserPos place) {
        return IntStream.range(0, count)
                .<SqlNode>mapToObj(column -> new SqlIdentifier(Names.SUBQUERY + column, place))
                .toList();
    }
}
