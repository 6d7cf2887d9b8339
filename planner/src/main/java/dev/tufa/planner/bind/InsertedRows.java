package dev.tufa.planner.bind;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.type.Schema;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Casts;
import dev.tufa.planner.function.ExpressionFactory;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.function.RexTranslator;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Shapes the rows that a statement stores: every column of the table, in its order and of its type. */
public final class InsertedRows {
    private static final RexNode NULL = ExpressionFactory.INSTANCE.makeNullLiteral(Types.NULL);

    private final Binder binder;
    private final Schema table;
    private final List<Integer> targets;
    private final boolean listed;

    /** Takes the columns that the statement lists, or none if it fills the table's first columns. */
    public InsertedRows(Binder binder, Schema table, List<Integer> listedColumns) {
        this.binder = binder;
        this.table = table;
        this.listed = !listedColumns.isEmpty();
        this.targets = listed
                ? listedColumns
                : IntStream.range(0, table.size()).boxed().toList();
    }

    /** Plans VALUES without subqueries at once, with no validator or optimizer. Returns null for any other query. */
    public @Nullable PlanNode planValues(SqlNode query) {
        if (query.getKind() != SqlKind.VALUES) {
            return null;
        }
        List<SqlNode> rows = ((SqlCall) query).getOperandList();
        List<List<Expr>> planned = new ArrayList<>(rows.size());
        for (SqlNode row : rows) {
            List<SqlNode> cells = cells((SqlCall) row);
            if (!cells.stream().allMatch(Scalars::isStandalone)) {
                return null;
            }
            List<RexNode> values =
                    cells.stream().map(binder.scalars()::convertStandalone).toList();
            planned.add(assign(values, row.getParserPosition()).stream()
                    .map(RexTranslator::translateConstant)
                    .toList());
        }
        return new PlanNode.Values(planned.get(0).stream().map(Expr::type).toList(), planned);
    }

    public BoundQuery bind(SqlNode query) {
        if (query.getKind() == SqlKind.VALUES) {
            ((SqlCall) query).getOperandList().forEach(row -> assignInPlace((SqlCall) row));
        }
        return shape(binder.bind(query), query.getParserPosition());
    }

    private BoundQuery shape(BoundQuery query, SqlParserPos place) {
        List<RexNode> columns = assign(Converter.columns(query.rel()), place);
        return new BoundQuery(Converter.project(query.rel(), columns), table.names());
    }

    /** Each cell of VALUES is converted to its column's type by itself, not first to one that suits all rows. */
    private void assignInPlace(SqlCall row) {
        List<SqlNode> cells = cells(row);
        checkCount(cells.size(), row.getParserPosition());
        for (int i = 0; i < cells.size(); i++) {
            SqlNode cell = cells.get(i);
            row.setOperand(
                    i, Operators.assign(table.fields().get(targets.get(i))).createCall(cell.getParserPosition(), cell));
        }
    }

    /** Columns have no defaults yet, so DEFAULT is NULL. */
    private static List<SqlNode> cells(SqlCall row) {
        return row.getOperandList().stream()
                .map(SqlUtil::stripAs)
                .map(cell -> cell.getKind() == SqlKind.DEFAULT ? SqlLiteral.createNull(cell.getParserPosition()) : cell)
                .toList();
    }

    private List<RexNode> assign(List<RexNode> values, SqlParserPos place) {
        checkCount(values.size(), place);
        List<RexNode> columns = new ArrayList<>(Collections.nCopies(table.size(), NULL));
        for (int i = 0; i < values.size(); i++) {
            columns.set(targets.get(i), values.get(i));
        }
        try {
            for (int i = 0; i < columns.size(); i++) {
                columns.set(i, Casts.assign(columns.get(i), table.fields().get(i)));
            }
        } catch (TufaException e) {
            throw Errors.at(place, e);
        }
        return columns;
    }

    private void checkCount(int count, SqlParserPos place) {
        if (count > targets.size() || (listed && count < targets.size())) {
            throw Errors.at(
                    place, SqlState.SYNTAX_ERROR, "INSERT has " + count + " values for " + targets.size() + " columns");
        }
    }
}
