package dev.tufa.planner.bind;

import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Casts;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.function.RexTranslator;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Shapes the rows that a statement stores: every column of the table, in its order and of its type. */
public final class InsertedRows {
    private final Binder binder;
    private final Schema table;
    private final StoredExpressions stored;
    private final Map<Integer, RexNode> defaults = new HashMap<>();
    private final List<Integer> targets;
    private final boolean listed;

    /** Takes the columns that the statement lists, or none if it fills the table's first columns. */
    public InsertedRows(Binder binder, TableDefinition definition, List<Integer> listedColumns) {
        this.binder = binder;
        this.table = definition.schema();
        this.stored = new StoredExpressions(binder, definition);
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

    /** Converts the columns of a query to those of the table. */
    public BoundQuery shape(BoundQuery query, SqlParserPos place) {
        List<RexNode> columns = assign(Projections.columns(query.rel()), place);
        return new BoundQuery(Projections.project(query.rel(), columns), table.names());
    }

    /** Returns the table's columns, computed from those of an input of the given types. */
    public List<Expr> over(List<Type> input) {
        List<RexNode> values = IntStream.range(0, input.size())
                .<RexNode>mapToObj(
                        i -> new RexInputRef(i, Types.toCalcite(input.get(i).withNullable(true))))
                .toList();
        return assign(values, SqlParserPos.ZERO).stream()
                .map(StoredExpressions::overColumns)
                .toList();
    }

    /** Each cell of VALUES is converted to its column's type by itself, not first to one that suits all rows. */
    private void assignInPlace(SqlCall row) {
        List<SqlNode> cells = cells(row);
        for (int i = 0; i < cells.size(); i++) {
            SqlNode cell = cells.get(i);
            row.setOperand(
                    i, Operators.assign(table.fields().get(targets.get(i))).createCall(cell.getParserPosition(), cell));
        }
    }

    /** Returns a row's values, with each DEFAULT replaced. */
    private List<SqlNode> cells(SqlCall row) {
        List<Integer> columns = targets(row.operandCount(), row.getParserPosition());
        return IntStream.range(0, columns.size())
                .mapToObj(cell -> stored.orDefault(SqlUtil.stripAs(row.operand(cell)), columns.get(cell)))
                .toList();
    }

    private List<RexNode> assign(List<RexNode> values, SqlParserPos place) {
        List<Integer> filled = targets(values.size(), place);
        List<RexNode> columns = new ArrayList<>(table.size());
        for (int column = 0; column < table.size(); column++) {
            int value = listed ? filled.indexOf(column) : column;
            boolean given = value >= 0 && value < values.size();
            columns.add(given ? values.get(value) : defaults.computeIfAbsent(column, stored::defaultValue));
        }
        try {
            for (int i = 0; i < columns.size(); i++) {
                columns.set(i, Casts.assign(columns.get(i), table.fields().get(i)));
                binder.scalars().uses().note(columns.get(i));
            }
        } catch (TufaException e) {
            throw Errors.at(place, e);
        }
        return columns;
    }

    /** Returns the columns that a row of so many values fills. */
    List<Integer> targets(int count, SqlParserPos place) {
        if (count > targets.size() || (listed && count < targets.size())) {
            throw Errors.at(
                    place, SqlState.SYNTAX_ERROR, "INSERT has " + count + " values for " + targets.size() + " columns");
        }
        return targets.subList(0, count);
    }
}
