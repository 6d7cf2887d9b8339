package dev.tufa.planner.function;

import static dev.tufa.exec.type.Type.BOOLEAN;
import static dev.tufa.exec.type.Type.VARCHAR;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.registry.Registry;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.planner.type.DeclaredType;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** The operators that the grammar puts into syntax trees. */
public final class Operators {
    private static final Map<SqlKind, SqlOperator> COMPARISONS = Maps.toMap(
            Sets.union(SqlKind.ORDER_COMPARISON, Set.of(SqlKind.EQUALS, SqlKind.NOT_EQUALS)),
            kind -> comparison(kind.sql, Kernels.comparison(kind)));

    public static final SqlOperator AND = new ScalarOperator("AND", operands -> Logic.connect(Function.AND, operands));
    public static final SqlOperator OR = new ScalarOperator("OR", operands -> Logic.connect(Function.OR, operands));
    public static final SqlOperator NOT = new ScalarOperator("NOT", operands -> Logic.not(operands.get(0)));
    public static final SqlOperator IS_TRUE = new ScalarOperator("IS TRUE", operands -> Logic.isTrue(operands.get(0)));
    public static final SqlOperator IS_NULL = test("IS NULL", Function.IS_NULL);
    public static final SqlOperator IS_NOT_NULL = test("IS NOT NULL", Function.IS_NOT_NULL);

    public static final SqlOperator EQUAL = comparison(SqlKind.EQUALS);
    public static final SqlOperator NOT_DISTINCT = comparison("IS DISTINCT FROM", Function.NOT_DISTINCT);
    public static final SqlOperator BETWEEN = new ScalarOperator("BETWEEN", Comparisons::between);

    /** A value, then the items of a list. */
    public static final SqlOperator IN = new ScalarOperator("IN", Comparisons::in);

    /** A condition and a result for each WHEN, then the result of ELSE. */
    public static final SqlOperator CASE = new ScalarOperator("CASE", Logic::choose);

    public static final SqlOperator ADD = arithmetic("+", Function.ADD);
    public static final SqlOperator SUBTRACT = arithmetic("-", Function.SUBTRACT);
    public static final SqlOperator MULTIPLY = arithmetic("*", Function.MULTIPLY);
    public static final SqlOperator DIVIDE = arithmetic("/", Function.DIVIDE);
    public static final SqlOperator MODULO = arithmetic("%", Function.MODULO);
    public static final SqlOperator NEGATE =
            new ScalarOperator("operator -", operands -> Arithmetic.unary(Function.NEGATE, operands));
    public static final SqlOperator PLUS = new ScalarOperator("operator +", operands -> operands.get(0));

    public static final SqlOperator CONCAT = new ScalarOperator("operator ||", Functions::concatenate);
    public static final SqlOperator LIKE = like(Function.LIKE);
    public static final SqlOperator ILIKE = like(Function.ILIKE);

    /** Values in parentheses. The grammar takes a row apart where it is compared with another. */
    public static final SqlOperator ROW = new ScalarOperator("ROW", Composites::row);

    private Operators() {}

    /** Returns the scalar, aggregate or window function of a name, or null if there is none. */
    public static @Nullable SqlOperator function(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (lower.equals("grouping")) {
            return SqlStdOperatorTable.GROUPING;
        }
        SqlOperator generator = RowFunctions.named(lower);
        if (generator != null) {
            return generator;
        }
        Rule rule = Functions.named(lower);
        if (rule != null) {
            return new ScalarOperator("function " + lower, rule, lower.equals("random"));
        }
        SqlOperator aggregate = Aggregates.named(lower);
        return aggregate != null ? aggregate : registered("function", lower);
    }

    /** Returns the operator that only the registry has for a symbol, such as {@code ~*}, or null if there is none. */
    public static @Nullable SqlOperator symbol(String symbol) {
        return registered("operator", symbol);
    }

    private static @Nullable SqlOperator registered(String kind, String name) {
        return NamedCalls.exists(name)
                ? new ScalarOperator(kind + " " + name, operands -> null, NamedCalls.isVolatile(name))
                : null;
    }

    /** Whether a syntax tree may give another value each time that it is evaluated. */
    public static boolean isVolatile(SqlNode node) {
        return SqlUtil.containsCall(
                node, call -> call.getOperator() instanceof ScalarOperator operator && operator.isVolatile());
    }

    /** Returns the operator of an equality or inequality. */
    public static SqlOperator comparison(SqlKind kind) {
        return requireNonNull(COMPARISONS.get(kind));
    }

    public static SqlOperator cast(DeclaredType type) {
        String name = "CAST AS " + (type.open() ? type.type().kind() : type.type());
        return new ScalarOperator(name, operands -> Casts.explicit(operands.get(0), type));
    }

    public static SqlOperator tryCast(DeclaredType type) {
        return new ScalarOperator("TRY_" + cast(type).getName(), operands -> Shorthands.tryCast(operands.get(0), type));
    }

    /** Returns the names of all scalar functions, and the symbols of the registry's operators. */
    public static Set<String> scalarNames() {
        return Sets.union(Functions.names(), Registry.names());
    }

    /** Returns the names of all functions. */
    public static Set<String> functionNames() {
        return Sets.union(
                Sets.union(scalarNames(), Aggregates.names()), Set.of("generate_series", "grouping", "unnest"));
    }

    /** Returns the operator that converts a value to be stored in a column. */
    public static SqlOperator assign(Field column) {
        return new ScalarOperator("ASSIGN TO " + column, operands -> Casts.assign(operands.get(0), column));
    }

    /** Returns the operator that makes sure that the argument of a clause is BOOLEAN. */
    public static SqlOperator condition(String clause) {
        return new ScalarOperator(clause, operands -> Logic.condition(operands.get(0), clause));
    }

    private static SqlOperator test(String name, Function function) {
        return new ScalarOperator(
                name,
                operands -> Casts.typeOf(operands.get(0)).kind() == Kind.STRUCT
                        ? Composites.testFields(function, operands.get(0))
                        : Kernels.call(function, BOOLEAN, operands));
    }

    private static SqlOperator comparison(String symbol, Function function) {
        return new ScalarOperator("operator " + symbol, operands -> Comparisons.compare(function, operands));
    }

    private static SqlOperator arithmetic(String symbol, Function function) {
        return new ScalarOperator("operator " + symbol, operands -> Arithmetic.binary(function, operands));
    }

    private static SqlOperator like(Function function) {
        return new ScalarOperator(function.name(), Functions.fixed(function, BOOLEAN, 2, VARCHAR, VARCHAR, VARCHAR));
    }
}
