package dev.tufa.planner.parse;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.registry.UserFunction;
import dev.tufa.exec.registry.UserFunctions;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.function.RowFunctions;
import dev.tufa.planner.function.UserCalls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Writes table functions and samples as subqueries. */
public final class TableForms {
    private TableForms() {}

    public static SqlSelect select(List<SqlNode> items, @Nullable SqlNode from, @Nullable SqlNode where) {
        SqlParserPos place = items.get(0).getParserPosition();
        return new SqlSelect(
                place,
                null,
                new SqlNodeList(items, place),
                from,
                where,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    /** Returns {@code left, right}. Where a join begins with a lateral item, that item is joined to the left first. */
    static SqlNode product(SqlNode left, SqlNode right, SqlParserPos place) {
        if (right instanceof SqlJoin join && beginsLaterally(join)) {
            join.setLeft(product(left, join.getLeft(), place));
            return join;
        }
        return join(left, false, JoinType.COMMA, right, null, place);
    }

    /** Returns the right side of a semi or anti join in a form that Calcite hides from the rest of the query. */
    static SqlNode asOneTable(SqlNode table) {
        SqlParserPos place = table.getParserPosition();
        SqlNode plain = SqlUtil.stripAs(table);
        if (plain instanceof SqlJoin || plain.getKind() == SqlKind.LATERAL) {
            throw Errors.unsupported(place, "a join or LATERAL on the right of a SEMI or ANTI JOIN");
        }
        String alias = SqlValidatorUtil.alias(table);
        SqlNode rows = select(List.of(SqlIdentifier.star(place)), table, null);
        return Nodes.alias(rows, alias != null ? alias : Names.SUBQUERY + place);
    }

    /** Only joins that give the same rows when their left side has more tables count. */
    private static boolean beginsLaterally(SqlNode from) {
        if (!(from instanceof SqlJoin join)) {
            return SqlUtil.stripAs(from).getKind() == SqlKind.LATERAL;
        }
        return !join.isNatural()
                && join.getConditionType() != JoinConditionType.USING
                && !join.getJoinType().generatesNullsOnLeft()
                && beginsLaterally(join.getLeft());
    }

    /** The grammar checks this early, since an unknown function may have syntax of its own. */
    static void checkExists(SqlIdentifier name, UserFunctions defined) {
        if (ownFunction(name, defined) == null) {
            function(name);
        }
    }

    private static UserFunction.@Nullable Rows ownFunction(SqlIdentifier name, UserFunctions defined) {
        return Iterables.getFirst(Iterables.filter(defined.named(name.toString()), UserFunction.Rows.class), null);
    }

    private static SqlOperator function(SqlIdentifier name) {
        return switch (name.toString().toLowerCase(Locale.ROOT)) {
            case "generate_series" -> RowFunctions.SERIES;
            case "range" -> RowFunctions.RANGE;
            case "unnest" -> RowFunctions.UNNEST;
            default -> throw Errors.unsupported(name.getParserPosition(), "the table function " + name);
        };
    }

    /** Calls a function in the select list of a subquery, which sees the tables to its left. */
    static SqlNode call(
            SqlIdentifier name,
            List<SqlNode> arguments,
            boolean ordinality,
            @Nullable SqlIdentifier alias,
            SqlNodeList columns,
            UserFunctions defined) {
        SqlParserPos place = name.getParserPosition();
        UserFunction.Rows own = ownFunction(name, defined);
        if (own != null) {
            return subquery(
                    name,
                    UserCalls.columns(own, arguments, place),
                    own.columns().names(),
                    arguments,
                    ordinality,
                    alias,
                    columns);
        }
        SqlOperator function = function(name);
        List<SqlNode> calls = new ArrayList<>();
        if (function.equals(RowFunctions.UNNEST) && !arguments.isEmpty()) {
            arguments.forEach(array -> calls.add(function.createCall(place, array)));
        } else {
            calls.add(function.createCall(place, arguments));
        }
        // DuckDB, whose function range is, never names a column after its table.
        boolean takesAlias = calls.size() == 1 && !function.equals(RowFunctions.RANGE);
        String label = (alias != null && takesAlias ? alias : name).getSimple();
        return subquery(name, calls, Collections.nCopies(calls.size(), label), arguments, ordinality, alias, columns);
    }

    private static SqlNode subquery(
            SqlIdentifier name,
            List<SqlNode> generators,
            List<String> ownLabels,
            List<SqlNode> arguments,
            boolean ordinality,
            @Nullable SqlIdentifier alias,
            SqlNodeList columns) {
        SqlParserPos place = name.getParserPosition();
        String table = (alias != null ? alias : name).getSimple();
        List<SqlNode> calls = new ArrayList<>(generators);
        List<String> labels = new ArrayList<>(ownLabels);
        if (ordinality) {
            calls.add(RowFunctions.ORDINALITY.createCall(place));
            labels.add("ordinality");
        }
        if (columns.size() > calls.size()) {
            throw Errors.at(
                    place,
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "%s has %d columns but is given %d names".formatted(name, calls.size(), columns.size()));
        }
        for (int i = 0; i < calls.size(); i++) {
            calls.set(
                    i,
                    Nodes.alias(
                            calls.get(i),
                            i < columns.size() ? ((SqlIdentifier) columns.get(i)).getSimple() : labels.get(i)));
        }
        SqlNode rows = select(calls, null, null);
        return Nodes.alias(
                columnsIn(arguments).isEmpty() ? rows : SqlStdOperatorTable.LATERAL.createCall(place, rows), table);
    }

    static SqlNode sample(SqlNode table, SqlNode percent, @Nullable SqlNode seed, SqlParserPos place) {
        String alias = requireNonNull(SqlValidatorUtil.alias(table));
        SqlNode sample = RowFunctions.SAMPLE.createCall(
                place,
                percent,
                seed != null
                        ? seed
                        : requireNonNull(Operators.function("random")).createCall(place));
        return Nodes.alias(select(List.of(SqlIdentifier.star(place)), table, sample), alias);
    }

    /** Returns the names that expressions hold. */
    public static List<SqlIdentifier> columnsIn(List<SqlNode> expressions) {
        List<SqlIdentifier> names = new ArrayList<>();
        new SqlNodeList(expressions, SqlParserPos.ZERO).accept(new SqlBasicVisitor<@Nullable Void>() {
            @Override
            public @Nullable Void visit(SqlIdentifier name) {
                names.add(name);
                return null;
            }
        });
        return names;
    }

    /** Takes an ON condition, the list of USING, or neither. */
    static SqlNode join(
            SqlNode left,
            boolean natural,
            JoinType type,
            SqlNode right,
            @Nullable SqlNode condition,
            SqlParserPos place) {
        JoinConditionType kind = condition == null
                ? JoinConditionType.NONE
                : condition instanceof SqlNodeList ? JoinConditionType.USING : JoinConditionType.ON;
        return new SqlJoin(
                place,
                left,
                SqlLiteral.createBoolean(natural, place),
                type.symbol(place),
                right,
                kind.symbol(place),
                condition);
    }
}
