package dev.tufa.planner.logical;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.registry.Registry;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds and takes apart boolean expressions. */
public final class Predicates {
    public static final Expr.Literal FALSE = new Expr.Literal(false, Type.BOOLEAN);

    private Predicates() {}

    public static boolean is(Expr expr, Function function) {
        return expr instanceof Expr.Call call && call.function() == function;
    }

    public static boolean isLiteral(Expr expr, @Nullable Boolean value) {
        return expr instanceof Expr.Literal literal && Objects.equals(literal.value(), value);
    }

    /** Whether an expression has the same value for every row. */
    public static boolean isConstant(Expr expr) {
        return expr instanceof Expr.Literal || expr instanceof Expr.Parameter;
    }

    /** Whether an expression may be evaluated on any row, any number of times. */
    public static boolean isSafe(Expr expr) {
        return !Effects.canFail(expr) && !Effects.isVolatile(expr);
    }

    public static boolean areSafe(List<Expr> expressions) {
        for (Expr expr : expressions) {
            if (!isSafe(expr)) {
                return false;
            }
        }
        return true;
    }

    public static Expr test(Function function, Expr... operands) {
        return Expr.Call.of(function, Type.BOOLEAN, operands);
    }

    public static Expr and(List<Expr> operands) {
        return connect(Function.AND, operands, Expr.Literal.TRUE);
    }

    public static Expr or(List<Expr> operands) {
        return connect(Function.OR, operands, FALSE);
    }

    private static Expr connect(Function connective, List<Expr> operands, Expr identity) {
        return switch (operands.size()) {
            case 0 -> identity;
            case 1 -> operands.get(0);
            default -> new Expr.Call(connective, operands, Type.BOOLEAN);
        };
    }

    /** Returns a predicate that is TRUE where {@code predicate} is, and FALSE elsewhere. */
    public static Expr isTrue(Expr predicate) {
        return isNeverNull(predicate) ? predicate : test(Function.IS_TRUE, predicate);
    }

    /** Whether a predicate is plainly two-valued. */
    public static boolean isNeverNull(Expr predicate) {
        return (predicate instanceof Expr.Literal literal && literal.value() != null)
                || is(predicate, Function.IS_TRUE)
                || is(predicate, Function.IS_NULL)
                || is(predicate, Function.IS_NOT_NULL)
                || is(predicate, Function.NOT_DISTINCT)
                || (is(predicate, Function.NOT)
                        && isNeverNull(predicate.operands().get(0)));
    }

    public static boolean isNeverTrue(Expr condition) {
        return isLiteral(condition, false) || isLiteral(condition, null);
    }

    /** Splits a condition of which only TRUE matters into its conjuncts, in order. */
    public static List<Expr> conjuncts(Expr condition) {
        return conjuncts(List.of(condition));
    }

    public static List<Expr> conjuncts(List<Expr> conditions) {
        List<Expr> conjuncts = new ArrayList<>();
        for (Expr condition : conditions) {
            if (is(condition, Function.AND) || is(condition, Function.IS_TRUE)) {
                conjuncts.addAll(conjuncts(condition.operands()));
            } else if (!isLiteral(condition, true)) {
                conjuncts.add(condition);
            }
        }
        return conjuncts;
    }

    /** Returns a predicate for each pair of columns, under which NULL matches NULL. */
    public static List<Expr> notDistinct(Columns columns, List<Integer> left, List<Integer> right) {
        List<Expr> conditions = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            conditions.add(test(Function.NOT_DISTINCT, columns.ref(left.get(i)), columns.ref(right.get(i))));
        }
        return conditions;
    }

    /** Returns a count that an outer join or an empty sum may have made NULL, with 0 for that. */
    public static Expr orZero(Expr count) {
        return Expr.Call.of(Function.COALESCE, Type.BIGINT, count, new Expr.Literal(0L, Type.BIGINT));
    }

    /** Whether a predicate cannot be TRUE when all of {@code columns} are NULL. */
    public static boolean rejectsNulls(Expr predicate, BitSet columns) {
        if (!(predicate instanceof Expr.Call call)) {
            return isNullWith(predicate, columns);
        }
        return switch (call.function()) {
            case AND, IS_TRUE, TENTATIVE -> Nodes.any(call.operands(), operand -> rejectsNulls(operand, columns));
            case OR -> !Nodes.any(call.operands(), operand -> !rejectsNulls(operand, columns));
            case IS_NOT_NULL -> isNullWith(call.operands().get(0), columns);
            default -> isNullWith(call, columns);
        };
    }

    /** Whether an expression is sure to be NULL when all of {@code columns} are. */
    public static boolean isNullWith(Expr expr, BitSet columns) {
        if (!(expr instanceof Expr.Call call)) {
            return expr instanceof Expr.ColumnRef column ? columns.get(column.index()) : isLiteral(expr, null);
        }
        // Listed one by one, so that a new function is taken to accept NULL until it is added here.
        return switch (call.function()) {
            case NAMED ->
                Registry.of(call).isStrict() && Nodes.any(call.operands(), operand -> isNullWith(operand, columns));
            case IN, SINGLE_ROW -> isNullWith(call.operands().get(0), columns);
            case NOT,
                    EQUAL,
                    NOT_EQUAL,
                    LESS,
                    LESS_OR_EQUAL,
                    GREATER,
                    GREATER_OR_EQUAL,
                    LIKE,
                    ILIKE,
                    CAST,
                    ADD,
                    SUBTRACT,
                    MULTIPLY,
                    DIVIDE,
                    MODULO,
                    NEGATE,
                    ABS,
                    ROUND,
                    SUBSTRING,
                    LENGTH,
                    UPPER,
                    LOWER,
                    EXTRACT -> Nodes.any(call.operands(), operand -> isNullWith(operand, columns));
            default -> false;
        };
    }
}
