package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.stored.Key;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Schema;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.function.RowFunctions;
import dev.tufa.planner.parse.RowAction;
import dev.tufa.planner.parse.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Binds UPDATE, DELETE, MERGE and ON CONFLICT DO UPDATE as one query, which has a row for each change.
 *
 * <p>Its columns are the table's, the id of the row to delete (NULL for an insert), and whether there is a new row to
 * store. A statement that stores no rows has the id alone.
 */
public final class RowChanges {
    private static final SqlParserPos NOWHERE = SqlParserPos.ZERO;
    /** Names that no WITH query or table hides. */
    private static final String TARGET = "\1target";

    private static final String PROPOSED = "\1proposed";
    private static final String IN_SOURCE = "\1present";
    private static final String EXCLUDED = "excluded";

    private final Binder binder;
    private final TableDefinition table;
    private final Schema schema;
    private final String alias;
    private final StoredExpressions stored;
    private final Map<String, Table> ownTables = new HashMap<>();
    private final List<SqlNode> items = new ArrayList<>();
    private final BitSet assigned = new BitSet();

    public RowChanges(Binder binder, TableDefinition table, Statement.Written target) {
        this.binder = binder;
        this.table = table;
        this.schema = table.schema();
        this.alias = target.alias();
        this.stored = new StoredExpressions(binder, table);
        ownTables.put(TARGET, binder.relations().stored(table, StoredTable.withRowId(schema)));
    }

    /** Whether the statement that was bound leaves these columns as they are, in every row that it stores. */
    public boolean keeps(List<Integer> columns) {
        return columns.stream().noneMatch(assigned::get);
    }

    public BoundQuery bind(Statement.Change change) {
        SqlNode source = change.source();
        SqlNode from = source == null ? target() : join(target(), JoinType.COMMA, source, null);
        return bind(change.with(), from, change.where(), List.of(change.action()), List.of());
    }

    public BoundQuery bind(Statement.Merge merge) {
        return merge(merge.with(), merge.source(), merge.on(), merge.actions());
    }

    /** Binds an upsert: a merge of the proposed rows, which have all of the table's columns, on a key. */
    public BoundQuery bind(BoundQuery proposed, Key key, RowAction update) {
        ownTables.put(PROPOSED, new ViewTable(schema.names(), proposed::rel));
        List<SqlNode> equalities = key.columns().stream()
                .map(column -> call(
                        Operators.EQUAL, column(EXCLUDED, schema.name(column)), column(alias, schema.name(column))))
                .toList();
        List<SqlNode> values =
                schema.names().stream().map(name -> column(EXCLUDED, name)).toList();
        RowAction insert =
                new RowAction(RowAction.Match.ONLY_IN_SOURCE, null, RowAction.Verb.INSERT, List.of(), values);
        return merge(
                null,
                as(new SqlIdentifier(PROPOSED, NOWHERE), EXCLUDED),
                Operators.AND.createCall(NOWHERE, equalities),
                List.of(update, insert));
    }

    private BoundQuery merge(@Nullable SqlNodeList with, SqlNode source, SqlNode on, List<RowAction> actions) {
        boolean allOfSource = actions.stream().anyMatch(action -> action.match() == RowAction.Match.ONLY_IN_SOURCE);
        boolean allOfTarget = actions.stream().anyMatch(action -> action.match() == RowAction.Match.ONLY_IN_TARGET);
        String sourceAlias = source instanceof SqlJoin ? null : SqlValidatorUtil.alias(source);
        if (allOfTarget && sourceAlias == null) {
            throw Errors.unsupported(source.getParserPosition(), "NOT MATCHED BY SOURCE for a source without a name");
        }
        List<RowAction> scoped = new ArrayList<>();
        List<SqlNode> tests = new ArrayList<>();
        for (RowAction action : actions) {
            RowAction.Match match = action.match();
            SqlNode test =
                    call(match == RowAction.Match.ONLY_IN_SOURCE ? Operators.IS_NULL : Operators.IS_NOT_NULL, rowId());
            if (allOfTarget && match != RowAction.Match.ONLY_IN_SOURCE) {
                SqlOperator present = match == RowAction.Match.MATCHED ? Operators.IS_NOT_NULL : Operators.IS_NULL;
                test = call(Operators.AND, test, call(present, column(requireNonNull(sourceAlias), IN_SOURCE)));
            }
            RowAction inScope = switch (match) {
                case MATCHED -> action;
                case ONLY_IN_SOURCE -> seeingOnly(sourceAlias, alias, action);
                case ONLY_IN_TARGET -> seeingOnly(alias, sourceAlias, action);
            };
            scoped.add(inScope);
            SqlNode condition = inScope.condition();
            tests.add(condition == null ? test : call(Operators.AND, test, condition));
        }
        SqlNode from = allOfTarget
                ? join(
                        marked(source, requireNonNull(sourceAlias)),
                        allOfSource ? JoinType.FULL : JoinType.RIGHT,
                        target(),
                        on)
                : join(source, allOfSource ? JoinType.LEFT : JoinType.INNER, target(), on);
        return bind(with, from, null, scoped, tests);
    }

    /** An action for unmatched rows has only one of the two tables in scope. */
    private static RowAction seeingOnly(@Nullable String visible, @Nullable String hidden, RowAction action) {
        NameRewriter qualifier = new NameRewriter(
                name -> {
                    if (!name.isSimple()
                            && name.names.get(name.names.size() - 2).equalsIgnoreCase(hidden)) {
                        throw Errors.at(
                                name.getParserPosition(),
                                SqlState.UNDEFINED_TABLE,
                                "\"" + hidden + "\" has no row in this WHEN clause, so " + name + " cannot be used");
                    }
                    return name.isSimple() && visible != null
                            ? new SqlIdentifier(List.of(visible, name.getSimple()), name.getParserPosition())
                            : name;
                },
                UnaryOperator.identity());
        SqlNode condition = action.condition();
        return new RowAction(
                action.match(),
                condition == null ? null : qualifier.rewrite(condition),
                action.verb(),
                action.columns(),
                action.values().stream().map(qualifier::rewrite).toList());
    }

    /** Adds a column to the source that is NULL only where the join has found no row of it. */
    private static SqlNode marked(SqlNode source, String sourceAlias) {
        List<SqlNode> columns =
                List.of(SqlIdentifier.star(NOWHERE), as(SqlLiteral.createBoolean(true, NOWHERE), IN_SOURCE));
        return as(select(columns, source, null), sourceAlias);
    }

    /**
     * Binds one select list of all the expressions, and then picks from it.
     *
     * @param tests when each action applies, or none if there is one action for every row
     */
    private BoundQuery bind(
            @Nullable SqlNodeList with,
            SqlNode from,
            @Nullable SqlNode where,
            List<RowAction> actions,
            List<SqlNode> tests) {
        actions.stream().flatMap(RowAction::expressions).forEach(node -> refuseAggregates(node, "a change of rows"));
        items.add(rowId());
        items.addAll(tests);
        List<Integer> firstItems = new ArrayList<>();
        for (RowAction action : actions) {
            firstItems.add(action.stores() ? items.size() : -1);
            items.addAll(action.stores() ? newRow(action) : List.of());
        }
        List<SqlNode> named = IntStream.range(0, items.size())
                .mapToObj(item -> as(withoutSchema(items.get(item)), "\1item" + item))
                .toList();
        SqlNode query = select(named, from, where == null ? null : withoutSchema(where));
        RelNode rel = binder.bind(with == null ? query : new SqlWith(NOWHERE, with, query), ownTables)
                .rel();
        RelNode changes = new ActionChoice(rel, actions, firstItems, schema.size()).build(tests.size());
        return new BoundQuery(changes, changes.getRowType().getFieldNames());
    }

    /** Calcite knows the target only by an alias, so {@code schema.table.column} must lose its first part. */
    private SqlNode withoutSchema(SqlNode expression) {
        QualifiedName own = table.name();
        return new NameRewriter(
                        name -> name.names.size() > 2
                                        && alias.equalsIgnoreCase(own.name())
                                        && !alias.equalsIgnoreCase(own.schemaLabel())
                                        && name.names.get(0).equalsIgnoreCase(own.schemaLabel())
                                        && name.names.get(1).equalsIgnoreCase(alias)
                                ? name.getComponent(1, name.names.size())
                                : name,
                        UnaryOperator.identity())
                .rewrite(expression);
    }

    private List<SqlNode> newRow(RowAction action) {
        boolean insert = action.verb() == RowAction.Verb.INSERT;
        List<SqlNode> values = action.values();
        List<Integer> columns =
                Namespace.columns(action.columns(), schema, insert ? SqlState.DUPLICATE_COLUMN : SqlState.SYNTAX_ERROR);
        if (insert && !values.isEmpty()) {
            columns = new InsertedRows(binder, table, columns)
                    .targets(values.size(), values.get(0).getParserPosition());
        }
        List<SqlNode> row = new ArrayList<>();
        for (int column = 0; column < schema.size(); column++) {
            int given = columns.indexOf(column);
            if (given < 0 && !insert) {
                row.add(column(alias, schema.name(column)));
            } else {
                SqlNode value = given < 0 ? stored.defaultNode(column) : stored.orDefault(values.get(given), column);
                row.add(Operators.assign(schema.fields().get(column)).createCall(value.getParserPosition(), value));
                assigned.set(column);
            }
        }
        return row;
    }

    /** Throws if an expression has an aggregate, a window function or a generator outside its subqueries. */
    public static void refuseAggregates(SqlNode node, String place) {
        if (RowFunctions.occurIn(node)) {
            throw Errors.unsupported(node.getParserPosition(), "a function that gives many rows, in " + place + ",");
        }
        if (node instanceof SqlCall call && !call.isA(SqlKind.QUERY)) {
            if (call.getKind() == SqlKind.OVER || call.getOperator().isAggregator()) {
                throw Errors.at(
                        call.getParserPosition(),
                        call.getKind() == SqlKind.OVER ? SqlState.WINDOWING_ERROR : SqlState.GROUPING_ERROR,
                        "an aggregate or window function is not allowed in " + place);
            }
            call.getOperandList().forEach(operand -> refuseAggregates(operand, place));
        }
    }

    private SqlNode target() {
        return as(new SqlIdentifier(TARGET, NOWHERE), alias);
    }

    private SqlNode rowId() {
        return column(alias, StoredTable.ROW_ID.name());
    }

    private static SqlNode column(String table, String name) {
        return new SqlIdentifier(List.of(table, name), NOWHERE);
    }

    private static SqlNode as(SqlNode node, String name) {
        return SqlValidatorUtil.addAlias(node, name);
    }

    private static SqlNode call(SqlOperator operator, SqlNode... operands) {
        return operator.createCall(NOWHERE, operands);
    }

    private static SqlNode join(SqlNode left, JoinType type, SqlNode right, @Nullable SqlNode on) {
        SqlLiteral conditionType = (on == null ? JoinConditionType.NONE : JoinConditionType.ON).symbol(NOWHERE);
        return new SqlJoin(
                NOWHERE,
                left,
                SqlLiteral.createBoolean(false, NOWHERE),
                type.symbol(NOWHERE),
                right,
                conditionType,
                on);
    }

    private static SqlNode select(List<SqlNode> columns, SqlNode from, @Nullable SqlNode where) {
        SqlNodeList list = new SqlNodeList(columns, NOWHERE);
        return new SqlSelect(NOWHERE, null, list, from, where, null, null, null, null, null, null, null, null);
    }
}
