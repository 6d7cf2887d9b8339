package dev.tufa.planner.bind;

import dev.tufa.planner.function.ExpressionFactory;
import dev.tufa.planner.function.Literals;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.function.ScalarOperator;
import dev.tufa.planner.parse.RowAction;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;

/**
 * Makes the columns of {@link RowChanges} out of its select list: the row id, each action's test, and each action's new
 * row. The tests run once for a row, and only the chosen action's values are computed.
 */
final class ActionChoice {
    private final RelNode input;
    private final List<RexNode> items;
    private final List<RowAction> actions;
    private final List<Integer> firstItems;
    private final int width;

    /** Takes, for each action, where its new row of {@code width} columns starts in the select list. */
    ActionChoice(RelNode select, List<RowAction> actions, List<Integer> firstItems, int width) {
        this.input = select instanceof Project project ? project.getInput() : select;
        this.items = select instanceof Project project ? project.getProjects() : columnsOf(select);
        this.actions = actions;
        this.firstItems = firstItems;
        this.width = width;
    }

    RelNode build(int testCount) {
        RelNode rows = testCount == 0 ? input : withChosenAction();
        RexNode chosen = Util.last(columnsOf(rows));
        List<Integer> storing = IntStream.range(0, actions.size())
                .filter(action -> actions.get(action).stores())
                .boxed()
                .toList();
        if (storing.isEmpty()) {
            return Projections.project(rows, items.subList(0, 1));
        }
        List<RexNode> columns = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            int offset = column;
            IntFunction<RexNode> value = action -> items.get(firstItems.get(action) + offset);
            columns.add(testCount == 0 ? value.apply(0) : byAction(chosen, storing, value));
        }
        columns.add(items.get(0));
        RexNode yes = Literals.convert(SqlLiteral.createBoolean(true, SqlParserPos.ZERO));
        columns.add(testCount == 0 ? yes : call(Operators.IS_TRUE, List.of(byAction(chosen, storing, action -> yes))));
        return Projections.project(rows, columns);
    }

    /** Adds the number of the first action whose test passes, and drops the rows for which nothing is done. */
    private RelNode withChosenAction() {
        List<RexNode> branches = new ArrayList<>();
        for (int action = 0; action < actions.size(); action++) {
            branches.add(items.get(1 + action));
            branches.add(number(actions.get(action).verb() == RowAction.Verb.NOTHING ? -1 : action));
        }
        branches.add(number(-1));
        List<RexNode> columns = new ArrayList<>(columnsOf(input));
        columns.add(call(Operators.CASE, branches));
        RelNode numbered = Projections.project(input, columns);
        return LogicalFilter.create(
                numbered,
                call(
                        Operators.comparison(SqlKind.GREATER_THAN_OR_EQUAL),
                        List.of(Util.last(columnsOf(numbered)), number(0))));
    }

    private static RexNode byAction(RexNode chosen, List<Integer> candidates, IntFunction<RexNode> value) {
        List<RexNode> branches = new ArrayList<>();
        for (int action : candidates) {
            branches.add(call(Operators.EQUAL, List.of(chosen, number(action))));
            branches.add(value.apply(action));
        }
        branches.add(ExpressionFactory.INSTANCE.makeNullLiteral(Types.NULL));
        return call(Operators.CASE, branches);
    }

    private static List<RexNode> columnsOf(RelNode rel) {
        return ExpressionFactory.INSTANCE.identityProjects(rel.getRowType());
    }

    private static RexNode number(int value) {
        return Literals.convert(SqlLiteral.createExactNumeric(Integer.toString(value), SqlParserPos.ZERO));
    }

    /** Applies an operator to converted operands, for which numbered placeholders stand in the syntax tree. */
    private static RexNode call(SqlOperator operator, List<RexNode> operands) {
        List<SqlNode> placeholders = IntStream.range(0, operands.size())
                .<SqlNode>mapToObj(index -> new SqlDynamicParam(index, SqlParserPos.ZERO))
                .toList();
        return ((ScalarOperator) operator)
                .convert(
                        operator.createCall(SqlParserPos.ZERO, placeholders),
                        placeholder -> operands.get(((SqlDynamicParam) placeholder).getIndex()));
    }
}
