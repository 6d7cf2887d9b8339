package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.catalog.Check;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Field;
import dev.tufa.planner.function.Casts;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.function.RexTranslator;
import dev.tufa.planner.function.ScalarOperator;
import dev.tufa.planner.function.UserCalls;
import dev.tufa.planner.parse.ParsedStatement;
import dev.tufa.planner.type.Types;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Reads the defaults and checks of a table, which the catalog keeps as text. */
public final class StoredExpressions {
    private final Binder binder;
    private final TableDefinition table;

    public StoredExpressions(Binder binder, TableDefinition table) {
        this.binder = binder;
        this.table = table;
    }

    /** Returns a new syntax tree of a column's default, which is NULL if it has none. */
    SqlNode defaultNode(int column) {
        String sql = table.defaults().get(column);
        return sql == null ? SqlLiteral.createNull(SqlParserPos.ZERO) : parse(sql);
    }

    /** Returns a value, or the column's default if the value is the word DEFAULT. */
    SqlNode orDefault(SqlNode value, int column) {
        return value.getKind() == SqlKind.DEFAULT ? defaultNode(column) : value;
    }

    RexNode defaultValue(int column) {
        Field field = table.schema().fields().get(column);
        return within("the default of column \"" + field.name() + "\"", () -> {
            RexNode value = convert(defaultNode(column), name -> {
                throw TufaException.unsupported("a column in a default");
            });
            return Casts.assign(value, field);
        });
    }

    /** Returns a column's default, as a value of its type. */
    public Expr defaultOf(int column) {
        return table.defaults().containsKey(column)
                ? RexTranslator.translateConstant(defaultValue(column))
                : new Expr.Literal(null, table.schema().type(column).withNullable(true));
    }

    /** Returns the column that each name in a new check stands for, or throws if the check is not valid. */
    public Map<String, Integer> columnsOfCheck(String sql) {
        Map<String, Integer> columns = new HashMap<>();
        condition(sql, name -> {
            if (!name.isSimple()
                    && !name.names
                            .get(name.names.size() - 2)
                            .equalsIgnoreCase(table.name().name())) {
                throw new TufaException(SqlState.UNDEFINED_TABLE, name + " is not a column of this table");
            }
            return columns.computeIfAbsent(name.toString(), absent -> Namespace.column(name, table.schema()));
        });
        return columns;
    }

    /** Returns a check as a condition over the table's columns. */
    public Expr conditionOf(Check check) {
        return condition(check.sql(), name -> requireNonNull(check.columns().get(name.toString())));
    }

    private Expr condition(String sql, Function<SqlIdentifier, Integer> places) {
        return within("CHECK (" + sql + ")", () -> {
            RexNode condition =
                    convert(Operators.condition("CHECK").createCall(SqlParserPos.ZERO, parse(sql)), name -> {
                        int column = places.apply(name);
                        return new RexInputRef(
                                column,
                                Types.toCalcite(table.schema().type(column).withNullable(true)));
                    });
            return overColumns(condition);
        });
    }

    /** Translates an expression whose only leaves are the columns of one input. */
    static Expr overColumns(RexNode expression) {
        return RexTranslator.translate(
                expression, leaf -> new Expr.ColumnRef(((RexInputRef) leaf).getIndex(), Types.toTufa(leaf.getType())));
    }

    private RexNode convert(SqlNode node, Function<SqlIdentifier, RexNode> columns) {
        RexNode value = node instanceof SqlIdentifier name
                ? columns.apply(name)
                : binder.scalars().convert(node, operand -> convert(operand, columns));
        if (value == null) {
            RowChanges.refuseAggregates(node, "a table's definition");
            throw TufaException.unsupported("a subquery in a table's definition");
        }
        return value;
    }

    private SqlNode parse(String sql) {
        SqlNode select = ParsedStatement.parse(
                        "SELECT " + sql, binder.depthLeft(), binder.namespace().functions())
                .statement()
                .queries()
                .get(0);
        if (UserCalls.occurIn(select)) {
            // Every connection that writes to the table must be able to run it.
            throw TufaException.unsupported("a connection's own function in a table's definition");
        }
        return withoutPlaces(
                SqlUtil.stripAs(((SqlSelect) select).getSelectList().get(0)));
    }

    /** An error must not name a place in the stored text as if it lay in the statement. */
    private static SqlNode withoutPlaces(SqlNode node) {
        if (node instanceof SqlCall call && call.getOperator() instanceof ScalarOperator operator) {
            return operator.createCall(
                    SqlParserPos.ZERO,
                    call.getOperandList().stream()
                            .map(StoredExpressions::withoutPlaces)
                            .toList());
        }
        return node;
    }

    /** Names the expression in an error, in place of a line and column that count within the stored text. */
    private static <T> T within(String expression, Supplier<T> step) {
        try {
            return step.get();
        } catch (TufaException e) {
            String problem = String.valueOf(e.getMessage()).replaceFirst("^line \\d+, column \\d+: ", "");
            throw new TufaException(e.state(), "in " + expression + ": " + problem, e.getCause());
        }
    }
}
