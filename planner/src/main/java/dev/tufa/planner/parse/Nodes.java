package dev.tufa.planner.parse;

import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.error.Spelling;
import dev.tufa.planner.function.AnyOperator;
import dev.tufa.planner.function.Composites;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.type.DeclaredType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Builds syntax trees for the grammar, writing SQL's shorthands in terms of a few operators. */
final class Nodes {
    private static final String CATALOG = "pg_catalog.";
    private static final Set<String> BARE_FUNCTIONS = Set.of(
            "current_schema", "current_date", "current_time", "current_timestamp", "localtimestamp", "localtime");

    private Nodes() {}

    static SqlNode text(String value, SqlParserPos place) {
        return SqlLiteral.createCharString(value, place);
    }

    static List<SqlIdentifier> identifiers(SqlNodeList names) {
        return names.stream().map(SqlIdentifier.class::cast).toList();
    }

    static SqlNode alias(SqlNode node, String name) {
        return SqlStdOperatorTable.AS.createCall(
                node.getParserPosition(), node, new SqlIdentifier(name, node.getParserPosition()));
    }

    static SqlNode condition(String clause, SqlNode node) {
        return Operators.condition(clause).createCall(node.getParserPosition(), node);
    }

    static SqlNode cast(SqlNode node, DeclaredType type, SqlParserPos place) {
        return Operators.cast(type).createCall(place, node);
    }

    static SqlNode cast(SqlNode node, Type type) {
        return cast(node, DeclaredType.of(type), node.getParserPosition());
    }

    static DeclaredType type(String name, List<Integer> sizes, SqlParserPos place) {
        try {
            return DeclaredType.named(name, sizes);
        } catch (TufaException e) {
            throw Errors.at(place, e);
        }
    }

    static SqlNode notIf(boolean negated, SqlNode node) {
        return negated ? Operators.NOT.createCall(node.getParserPosition(), node) : node;
    }

    /** The sign is part of a number, so that -2147483648 is an INTEGER. */
    static SqlNode negate(SqlNode node, SqlParserPos place) {
        return node instanceof SqlNumericLiteral number
                ? SqlLiteral.createNegative(number, place)
                : Operators.NEGATE.createCall(place, node);
    }

    static SqlNode compare(SqlNode left, SqlKind comparison, SqlNode right, SqlParserPos place) {
        List<SqlNode> lefts = fields(left);
        List<SqlNode> rights = fields(right);
        boolean equality = comparison == SqlKind.EQUALS || comparison == SqlKind.NOT_EQUALS;
        if (lefts.size() > 1 && right.isA(SqlKind.QUERY)) {
            return SubqueryForms.compare(left, comparison, right, place);
        } else if (!isRow(left) || !isRow(right) || lefts.size() != rights.size()) {
            return Operators.comparison(comparison).createCall(place, left, right);
        } else if (!equality) {
            return CompositeNodes.order(lefts, comparison, rights, place);
        }
        List<SqlNode> tests = new ArrayList<>();
        for (int i = 0; i < lefts.size(); i++) {
            tests.add(compare(lefts.get(i), SqlKind.EQUALS, rights.get(i), place));
        }
        return notIf(comparison == SqlKind.NOT_EQUALS, Operators.AND.createCall(place, tests));
    }

    static SqlNode between(SqlNode value, SqlNode low, SqlNode high, boolean symmetric, SqlParserPos place) {
        SqlNode test = isRow(value)
                ? Operators.AND.createCall(
                        place,
                        compare(value, SqlKind.GREATER_THAN_OR_EQUAL, low, place),
                        compare(value, SqlKind.LESS_THAN_OR_EQUAL, high, place))
                : Operators.BETWEEN.createCall(place, value, low, high);
        return symmetric ? Operators.OR.createCall(place, test, between(value, high, low, false, place)) : test;
    }

    static SqlNode in(SqlNode value, SqlNodeList items, SqlParserPos place) {
        if (items.size() == 1 && items.get(0).isA(SqlKind.QUERY)) {
            return AnyOperator.call(fields(value), SqlKind.EQUALS, items.get(0), place);
        } else if (fields(value).size() > 1) {
            return Operators.OR.createCall(
                    place,
                    items.stream()
                            .map(item -> compare(value, SqlKind.EQUALS, item, place))
                            .toList());
        }
        List<SqlNode> operands = new ArrayList<>(List.of(value));
        operands.addAll(items);
        return Operators.IN.createCall(place, operands);
    }

    static SqlNode quantified(SqlNode value, SqlKind comparison, boolean all, SqlNodeList items, SqlParserPos place) {
        if (items.size() != 1) {
            throw Errors.at(place, SqlState.SYNTAX_ERROR, "ANY and ALL take one subquery or array");
        }
        SqlKind any = all ? comparison.negateNullSafe() : comparison;
        if (!items.get(0).isA(SqlKind.QUERY)) {
            return notIf(all, Composites.any(any).createCall(place, value, items.get(0)));
        }
        return notIf(all, AnyOperator.call(fields(value), any, items.get(0), place));
    }

    /** Returns a column, or a call of one of the functions that need no parentheses. */
    static SqlNode name(SqlIdentifier name) {
        boolean bare = name.isSimple()
                && !name.isComponentQuoted(0)
                && BARE_FUNCTIONS.contains(name.getSimple().toLowerCase(Locale.ROOT));
        return bare ? call(name.getSimple(), List.of(), name.getParserPosition()) : name;
    }

    /** Drops this database's name from the front of a name that has so many parts that it can be nothing else. */
    static SqlIdentifier withoutCatalog(SqlIdentifier name, int fullParts) {
        int parts = name.names.size();
        return parts >= fullParts && name.names.get(0).equalsIgnoreCase(QualifiedName.CATALOG)
                ? name.getComponent(1, parts)
                : name;
    }

    /** Calls an operator of the registry, or one of the {@code ~} family that stands for LIKE or for a negation. */
    static SqlNode symbol(String symbol, SqlParserPos place, SqlNode... operands) {
        String positive = symbol.startsWith("!") ? symbol.substring(1) : symbol;
        SqlOperator operator = switch (positive) {
            case "~~" -> Operators.LIKE;
            case "~~*" -> Operators.ILIKE;
            default -> Operators.symbol(positive);
        };
        if (operator == null) {
            throw Errors.unsupported(place, "the operator " + symbol);
        }
        return notIf(symbol.startsWith("!"), operator.createCall(place, operands));
    }

    /** Returns a maker of calls of an operator with this left operand. */
    static UnaryOperator<SqlNode> symbolTest(String symbol, SqlNode left, SqlParserPos place) {
        return right -> symbol(symbol, place, left, right);
    }

    /** Returns a SIMILAR TO of a text, a pattern and optionally an escape character. */
    static SqlNode similar(List<SqlNode> operands, SqlParserPos place) {
        SqlNode regex = call("similar_to_escape", operands.subList(1, operands.size()), place);
        return symbol("~", place, operands.get(0), regex);
    }

    /** Looks a function up. The grammar does so early, since an unknown one may have syntax of its own. */
    static SqlOperator function(String name, SqlParserPos place) {
        SqlOperator function = Operators.function(name.startsWith(CATALOG) ? name.substring(CATALOG.length()) : name);
        if (function == null) {
            throw unknownFunction(name, place);
        }
        return function;
    }

    /** Calls a scalar function. */
    static SqlCall call(String name, List<SqlNode> arguments, SqlParserPos place) {
        return function(name, place).createCall(place, arguments);
    }

    /** Names the columns of VALUES as PostgreSQL does. Calcite takes the names from the first row. */
    static SqlNode values(List<SqlNodeList> rows, SqlParserPos place) {
        SqlNodeList first = rows.get(0);
        for (int i = 0; i < first.size(); i++) {
            first.set(i, alias(first.get(i), "column" + (i + 1)));
        }
        List<SqlNode> constructors = new ArrayList<>(rows.size());
        for (SqlNodeList row : rows) {
            if (row.size() != first.size()) {
                throw Errors.at(
                        row.getParserPosition(),
                        SqlState.SYNTAX_ERROR,
                        "this row of VALUES has " + row.size() + " values but the first has " + first.size());
            }
            constructors.add(SqlStdOperatorTable.ROW.createCall(row.getParserPosition(), row.getList()));
        }
        return SqlStdOperatorTable.VALUES.createCall(place, constructors);
    }

    /** Returns a file's name without its folder and extension, which is its alias unless it is given one. */
    static String fileAlias(String path) {
        return path.replaceAll("(?s)^.*[/\\\\]|(?<=[^/\\\\])\\.[^/\\\\]*$", "");
    }

    static List<SqlNode> fields(SqlNode node) {
        return isRow(node) ? ((SqlCall) node).getOperandList() : List.of(node);
    }

    private static boolean isRow(SqlNode node) {
        return node instanceof SqlCall call && call.getOperator().equals(Operators.ROW);
    }

    private static TufaException unknownFunction(String name, SqlParserPos place) {
        boolean known = SqlStdOperatorTable.instance().getOperatorList().stream()
                .anyMatch(operator -> operator.getName().equalsIgnoreCase(name));
        return known || name.equalsIgnoreCase("columns")
                ? Errors.unsupported(place, "the function " + name)
                : Errors.at(
                        place,
                        SqlState.UNDEFINED_FUNCTION,
                        "function " + name + " does not exist" + Spelling.suggest(name, Operators.functionNames()));
    }
}
