package dev.tufa.planner.bind;

import dev.tufa.exec.error.SqlState;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.AggregateOperator;
import dev.tufa.planner.parse.TableForms;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Moves each aggregate of nothing but outer columns to the innermost query whose columns it reads, as SQL demands.
 * Calcite must know which queries aggregate before it resolves any name, so this goes by the names of tables.
 */
final class OuterAggregates {
    /** A query whose tables are in scope, and whether this is one of its clauses that can hold an aggregate. */
    private record Level(SqlSelect query, boolean aggregates) {}

    private final Deque<Level> levels = new ArrayDeque<>();

    private OuterAggregates() {}

    static void move(SqlNode statement) {
        new OuterAggregates().visit(statement);
    }

    /** Returns what takes the place of a node, whose operands are changed in place. */
    private @Nullable SqlNode visit(@Nullable SqlNode node) {
        if (node instanceof SqlSelect select) {
            visitSelect(select);
        } else if (node instanceof SqlNodeList list) {
            for (int i = 0; i < list.size(); i++) {
                list.set(i, visit(list.get(i)));
            }
        } else if (node instanceof SqlCall call && call.getKind() == SqlKind.OVER) {
            visitOperands(call.operand(0));
            visit(call.operand(1));
        } else if (node instanceof SqlCall call && call.getOperator() instanceof AggregateOperator) {
            return visitAggregate(call);
        } else if (node instanceof SqlCall call) {
            visitOperands(call);
        }
        return node;
    }

    private void visitOperands(SqlCall call) {
        List<SqlNode> operands = call.getOperandList();
        for (int i = 0; i < operands.size(); i++) {
            SqlNode operand = visit(operands.get(i));
            if (!Objects.equals(operand, operands.get(i))) {
                call.setOperand(i, operand);
            }
        }
    }

    private void visitSelect(SqlSelect select) {
        visitFrom(select.getFrom(), select);
        select.setWhere(visitClause(select.getWhere(), select, false));
        visitClause(select.getGroup(), select, false);
        // Each of these conditions is a call that demands a boolean, and so stays in its place.
        for (SqlNode clause :
                Arrays.asList(select.getHaving(), select.getQualify(), select.getSelectList(), select.getOrderList())) {
            visitClause(clause, select, true);
        }
    }

    private void visitFrom(@Nullable SqlNode from, SqlSelect select) {
        if (from instanceof SqlJoin join) {
            visitFrom(join.getLeft(), select);
            visitFrom(join.getRight(), select);
            visitClause(join.getCondition(), select, false);
        } else if (from != null && SqlUtil.stripAs(from).getKind() == SqlKind.LATERAL) {
            visitClause(from, select, false);
        } else {
            visit(from);
        }
    }

    private @Nullable SqlNode visitClause(@Nullable SqlNode clause, SqlSelect select, boolean aggregates) {
        levels.push(new Level(select, aggregates));
        SqlNode visited = visit(clause);
        levels.pop();
        return visited;
    }

    private SqlNode visitAggregate(SqlCall call) {
        Level current = levels.peek();
        if (current == null) {
            return call;
        } else if (SqlUtil.containsCall(call, inner -> inner.isA(SqlKind.QUERY))) {
            refuseIfOuter(call, current);
            call.getOperandList().forEach(operand -> visitClause(operand, current.query(), false));
            return call;
        }
        List<SqlIdentifier> columns = TableForms.columnsIn(call.getOperandList());
        Level owner = levels.size() > 1 ? ownerOf(columns) : null;
        if (owner == null || owner.equals(current)) {
            visitOperands(call);
            return call;
        } else if (!owner.aggregates()) {
            throw Errors.at(call.getParserPosition(), SqlState.GROUPING_ERROR, OuterAggregate.MISPLACED);
        }
        return OuterAggregate.move(call, columns, owner.query());
    }

    /** An aggregate cannot be moved with a subquery in it, whose plain names could be anyone's. */
    private void refuseIfOuter(SqlCall call, Level current) {
        List<SqlIdentifier> columns = TableForms.columnsIn(call.getOperandList());
        List<SqlIdentifier> qualified =
                columns.stream().filter(column -> !column.isSimple()).toList();
        Level owner = ownerOf(qualified);
        boolean outer = current.query().getFrom() == null
                ? levels.size() > 1 && !columns.isEmpty()
                : owner != null && !owner.equals(current) && !hasPlainName(call);
        if (outer) {
            throw Errors.unsupported(
                    call.getParserPosition(), "a subquery in an aggregate that names only an outer query's tables");
        }
    }

    /** Whether a name without its table's occurs outside any subquery. */
    private static boolean hasPlainName(@Nullable SqlNode node) {
        if (node instanceof SqlCall call) {
            return !call.isA(SqlKind.QUERY) && call.getOperandList().stream().anyMatch(OuterAggregates::hasPlainName);
        }
        return node instanceof SqlIdentifier name && name.isSimple();
    }

    /**
     * Returns the innermost query that may have one of the columns. Where the current one cannot hold an aggregate, a
     * plain name is taken to be an outer one; the stand-in checks that.
     */
    private @Nullable Level ownerOf(List<SqlIdentifier> columns) {
        boolean unqualified = columns.stream().anyMatch(SqlIdentifier::isSimple);
        for (Level level : levels) {
            SqlNode from = level.query().getFrom();
            if (columns.stream().anyMatch(column -> !column.isSimple() && names(column, from))) {
                return level;
            } else if (from != null && unqualified && (level.aggregates() || !level.equals(levels.peek()))) {
                return level;
            }
        }
        return null;
    }

    private static boolean names(SqlIdentifier column, @Nullable SqlNode from) {
        return Util.skipLast(column.names).stream().anyMatch(part -> FromColumns.table(from, part) != null);
    }
}
