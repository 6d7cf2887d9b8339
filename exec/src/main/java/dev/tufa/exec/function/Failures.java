package dev.tufa.exec.function;

import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which calls can raise an error, from their types and literals alone. */
public final class Failures {
    private Failures() {}

    /** Whether the call itself can raise an error for some values of its operands. */
    public static boolean canRaise(Expr.Call call) {
        List<Expr> operands = call.operands();
        Kind kind = call.type().kind();
        return switch (call.function()) {
            case AND, OR, NOT, IS_NULL, IS_NOT_NULL, IS_TRUE, IN, CASE, COALESCE, NULLIF, GREATEST, LEAST -> false;
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, NOT_DISTINCT -> false;
            case CONCAT, LENGTH, UPPER, LOWER, TRIM, LTRIM, RTRIM, STRPOS, REPLACE, LEFT, RIGHT, STARTS_WITH -> false;
            case RANDOM, LOCAL_TIMESTAMP, TENTATIVE, SUBJECT, COUPON, SATURATE -> false;
            case SIGN ->
                kind == Kind.DECIMAL && call.type().precision() == call.type().scale();
            case SINGLE_ROW, UNROUNDED, NAMED, SQRT, POWER, EXP, LN, LOG10 -> true;
            case CAST, ASSIGN -> castCanRaise(call);
            case CAST_IN_ZONE -> ZoneKernels.castCanRaise(call);
            case ADD_IN_ZONE, ROUND_TIME, ZONE_OFFSET -> true;
            case ADD, SUBTRACT -> sumCanRaise(call);
            case MULTIPLY -> !holds(call.type(), digits(operands.get(0)) + digits(operands.get(1)));
            case DIVIDE -> !kind.isInteger() || !isSafeDivisor(operands.get(1));
            case MODULO -> !isSafeDivisor(operands.get(1));
            case NEGATE, ABS -> !kind.isFloating() && !holds(call.type(), digits(operands.get(0)));
            case ROUND, TRUNC, FLOOR, CEIL -> roundingCanRaise(call);
            case LIKE, ILIKE -> !Like.isValid(operands);
            case SUBSTRING ->
                operands.size() > 2 && !(literal(operands.get(2)) instanceof Number n && n.longValue() >= 0);
            case EXTRACT, DATE_TRUNC -> TimeKernels.canRaise(call);
        };
    }

    static @Nullable Object literal(Expr expr) {
        return expr instanceof Expr.Literal literal ? literal.value() : null;
    }

    private static boolean isSafeDivisor(Expr divisor) {
        return literal(divisor) instanceof Number number && number.doubleValue() != 0 && number.doubleValue() != -1;
    }

    private static boolean sumCanRaise(Expr.Call call) {
        Expr left = call.operands().get(0);
        Expr right = call.operands().get(1);
        if (right.type().kind() == Kind.DATE || right.type().kind() == Kind.TIMESTAMP) {
            return false; // any two lie close enough for their difference to fit
        }
        return !holds(call.type(), Math.max(digits(left), digits(right)) + 1);
    }

    private static boolean roundingCanRaise(Expr.Call call) {
        Expr value = call.operands().get(0);
        boolean staysRightOfPoint = call.operands().size() == 1
                || (literal(call.operands().get(1)) instanceof Number places && places.longValue() >= 0);
        boolean hasRoom = call.type().kind().isFloating()
                || holds(
                        call.type(),
                        digits(value) - value.type().scale() + call.type().scale() + 1);
        return !(staysRightOfPoint && hasRoom);
    }

    private static boolean castCanRaise(Expr.Call call) {
        Expr operand = call.operands().get(0);
        Type from = operand.type();
        Type to = call.type();
        if (Casts.isFree(from, to)) {
            return false;
        } else if (to.kind() == Kind.VARCHAR) {
            return call.function() == Function.ASSIGN && to.precision() > 0;
        } else if (Casts.isExactNumber(from) && Casts.isExactNumber(to)) {
            return !holds(to, rescaledDigits(operand, to));
        }
        return switch (from.kind()) {
            case BOOLEAN -> !to.kind().isInteger();
            case TINYINT, SMALLINT, INTEGER, BIGINT -> !to.kind().isFloating() && to.kind() != Kind.BOOLEAN;
            case DECIMAL -> !to.kind().isFloating();
            case DATE -> to.kind() != Kind.TIMESTAMP;
            case TIMESTAMP -> to.kind() != Kind.DATE && to.kind() != Kind.TIME;
            default -> true;
        };
    }

    /** Whether a type is an exact number that holds every unscaled value of so many digits. */
    static boolean holds(Type type, int digits) {
        return Casts.isExactNumber(type)
                && digits <= digits(type) - (type.kind().isInteger() ? 1 : 0);
    }

    /** Returns the most digits that an exact number's unscaled value can have. */
    static int digits(Type type) {
        return switch (type.kind()) {
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case INTEGER -> 10;
            case BIGINT -> 19;
            default -> type.precision();
        };
    }

    /** As for its type, but looking at a literal's value and through casts. */
    private static int digits(Expr expr) {
        Type type = expr.type();
        if (!Casts.isExactNumber(type)) {
            return Type.MAX_PRECISION;
        } else if (literal(expr) instanceof Number number) {
            BigDecimal value = number instanceof BigDecimal exact ? exact : BigDecimal.valueOf(number.longValue());
            return Math.max(1, value.precision() - value.scale() + type.scale());
        } else if (expr instanceof Expr.Call call
                && call.function() == Function.CAST
                && Casts.isExactNumber(Kernels.operandType(call, 0))) {
            return Math.min(digits(type), rescaledDigits(call.operands().get(0), type));
        }
        return digits(type);
    }

    private static int rescaledDigits(Expr value, Type to) {
        int added = to.scale() - value.type().scale();
        return digits(value) + added + (added < 0 ? 1 : 0); // rounding may carry
    }
}
