package dev.tufa.planner.function;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.type.Coercion;
import dev.tufa.planner.type.Types;
import java.util.List;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Arithmetic on numbers, dates, timestamps and intervals. */
final class Arithmetic {
    private Arithmetic() {}

    /** Returns the type in which an operator works. Unlike CASE, it takes a REAL beside another number as DOUBLE. */
    static @Nullable Type operandType(List<RexNode> operands) {
        Type common = Casts.common(operands);
        boolean mixedReal =
                Type.REAL.equals(common) && operands.stream().anyMatch(operand -> kind(operand) != Kind.REAL);
        return mixedReal ? Type.DOUBLE : common;
    }

    /** Calls ADD, SUBTRACT, MULTIPLY, DIVIDE or MODULO. */
    static @Nullable RexNode binary(Function function, List<RexNode> operands) {
        if (operands.size() != 2) {
            return null;
        }
        RexNode left = operands.get(0);
        RexNode right = operands.get(1);
        if (kind(left) == Kind.TIME || kind(right) == Kind.TIME) {
            boolean swap = function == Function.ADD && kind(left) != Kind.TIME;
            return swap ? ofTime(function, right, left) : ofTime(function, left, right);
        } else if (isTemporal(left) || isTemporal(right)) {
            boolean commutes = function == Function.ADD || function == Function.MULTIPLY;
            boolean swap = commutes && !Coercion.isDatetime(kind(left)) && (!isTemporal(left) || isDatetime(right));
            return swap ? temporal(function, right, left) : temporal(function, left, right);
        }
        boolean bareNulls = Types.isNull(left.getType()) && Types.isNull(right.getType());
        List<RexNode> values = Casts.resolve(bareNulls ? List.of(Casts.to(left, Type.INTEGER), right) : operands);
        Type common = operandType(values);
        if (common == null || !common.kind().isNumeric() || (function == Function.MODULO && !isExact(common))) {
            return null;
        } else if (common.kind() == Kind.DECIMAL && function != Function.DIVIDE) {
            return decimal(function, asDecimal(values.get(0)), asDecimal(values.get(1)));
        }
        Type type = common.kind() == Kind.DECIMAL ? Type.DOUBLE : common;
        return Kernels.call(function, type, Casts.alike(values.get(0), type), Casts.alike(values.get(1), type));
    }

    /** Calls NEGATE or ABS. */
    static @Nullable RexNode unary(Function function, List<RexNode> operands) {
        RexNode value = operands.size() == 1 ? number(operands.get(0)) : null;
        boolean fits = value != null && (kind(value).isNumeric() || (function == Function.NEGATE && isInterval(value)));
        return value != null && fits ? Kernels.call(function, Casts.typeOf(value), value) : null;
    }

    static @Nullable RexNode sign(List<RexNode> operands) {
        RexNode value = operands.size() == 1 ? number(operands.get(0)) : null;
        if (value == null || !kind(value).isNumeric()) {
            return null;
        }
        Type type = Casts.typeOf(value);
        return Kernels.call(Function.SIGN, type.kind() == Kind.DECIMAL ? Type.decimal(1, 0) : type, value);
    }

    /** Calls ROUND or TRUNC, which may have a number of places, or FLOOR or CEIL. */
    static @Nullable RexNode round(Function function, List<RexNode> operands) {
        int most = function == Function.ROUND || function == Function.TRUNC ? 2 : 1;
        if (operands.isEmpty() || operands.size() > most) {
            return null;
        }
        RexNode value = number(operands.get(0));
        RexNode places = operands.size() == 2 ? Casts.implicit(operands.get(1), Type.INTEGER) : null;
        if (!kind(value).isNumeric() || (operands.size() == 2 && places == null)) {
            return null;
        }
        value = kind(value).isFloating() ? Casts.to(value, Type.DOUBLE) : asDecimal(value);
        Type type = kind(value) == Kind.DOUBLE ? Type.DOUBLE : rounded(Casts.typeOf(value), places);
        if (type.scale() > Casts.typeOf(value).scale()) {
            return Casts.to(value, type);
        }
        return Kernels.call(function, type, places == null ? List.of(value) : List.of(value, places));
    }

    /** Returns the operand, read as a number if it is untyped. */
    static RexNode number(RexNode operand) {
        if (Types.isNull(operand.getType())) {
            return Casts.to(operand, Type.INTEGER);
        }
        return Casts.isUntyped(operand) ? Casts.to(operand, Type.DOUBLE) : operand;
    }

    private static Type rounded(Type decimal, @Nullable RexNode places) {
        int whole = Coercion.wholeDigits(decimal);
        int scale = places == null ? 0 : decimal.scale();
        if (places instanceof RexLiteral literal && Literals.value(literal) instanceof Integer count) {
            scale = Math.max(0, Math.min(count, Type.MAX_PRECISION - whole));
        }
        return Coercion.decimal(whole + 1, scale);
    }

    private static RexNode decimal(Function function, RexNode left, RexNode right) {
        Type a = Casts.typeOf(left);
        Type b = Casts.typeOf(right);
        if (function == Function.MULTIPLY) {
            int scale = a.scale() + b.scale();
            if (scale > Type.MAX_PRECISION) {
                throw new TufaException(
                        SqlState.NUMERIC_OUT_OF_RANGE,
                        "the product of %s and %s needs more than 38 places; round a factor or cast it to DOUBLE"
                                .formatted(a.sqlName(), b.sqlName()));
            }
            Type product = Coercion.decimal(Coercion.wholeDigits(a) + Coercion.wholeDigits(b), scale);
            return Kernels.call(function, product, left, right);
        }
        int scale = Math.max(a.scale(), b.scale());
        int whole = Math.max(Coercion.wholeDigits(a), Coercion.wholeDigits(b));
        return Kernels.call(
                function,
                Coercion.decimal(function == Function.MODULO ? whole : whole + 1, scale),
                Casts.alike(left, Coercion.decimal(Coercion.wholeDigits(a), scale)),
                Casts.alike(right, Coercion.decimal(Coercion.wholeDigits(b), scale)));
    }

    /** Converts an exact number to DECIMAL. A literal takes only the digits it has, which keeps results narrow. */
    private static RexNode asDecimal(RexNode exact) {
        Type type = Casts.typeOf(exact);
        if (exact instanceof RexLiteral literal
                && !literal.isNull()
                && type.kind().isInteger()) {
            return Literals.of(Literals.exact(literal), Literals.decimalFor(Literals.exact(literal)));
        }
        return Casts.to(exact, Coercion.decimal(Coercion.wholeDigits(type), type.scale()));
    }

    private static @Nullable RexNode temporal(Function function, RexNode left, RexNode right) {
        if (function == Function.ADD || function == Function.SUBTRACT) {
            return shift(function, left, right);
        }
        RexNode factor = Casts.implicit(right, Type.DOUBLE);
        return factor != null && function != Function.MODULO && isInterval(left)
                ? Kernels.call(function, Type.INTERVAL, left, factor)
                : null;
    }

    private static @Nullable RexNode shift(Function function, RexNode first, RexNode second) {
        RexNode left = Casts.isUntyped(first) ? Casts.like(first, Casts.typeOf(second)) : first;
        RexNode right = second;
        if (Casts.isUntyped(second)) {
            boolean addsInterval = function == Function.ADD && isDatetime(left);
            right = addsInterval ? Casts.to(second, Type.INTERVAL) : Casts.like(second, Casts.typeOf(left));
        }
        if (kind(left) == Kind.DATE && kind(right).isInteger()) {
            return Kernels.call(function, Type.DATE, left, right);
        } else if (kind(left) == Kind.TIMESTAMP_TZ && isInterval(right)) {
            return Zones.shift(function, left, right);
        } else if (isDatetime(left) && isInterval(right)) {
            return Kernels.call(function, Type.TIMESTAMP, Casts.to(left, Type.TIMESTAMP), right);
        } else if (isInterval(left) && isInterval(right)) {
            return Kernels.call(function, Type.INTERVAL, left, right);
        } else if (function == Function.ADD || !isDatetime(left) || !isDatetime(right)) {
            return null;
        } else if (kind(left) == Kind.DATE && kind(right) == Kind.DATE) {
            return Kernels.call(function, Type.INTEGER, left, right);
        }
        Type common = requireNonNull(Casts.common(List.of(left, right)));
        return Kernels.call(function, Type.INTERVAL, Casts.to(left, common), Casts.to(right, common));
    }

    /** A TIME is an interval since midnight, and wraps around at the next. */
    private static @Nullable RexNode ofTime(Function function, RexNode time, RexNode other) {
        boolean adds = function == Function.ADD;
        if (!adds && function != Function.SUBTRACT) {
            return null;
        }
        RexNode left = Casts.implicit(time, Type.TIME);
        RexNode right = Casts.isUntyped(other) ? Casts.to(other, adds ? Type.INTERVAL : Type.TIME) : other;
        if (left == null) {
            return isDatetime(time) ? shift(function, time, Casts.to(right, Type.INTERVAL)) : null;
        }
        RexNode elapsed = Casts.to(left, Type.INTERVAL);
        return switch (kind(right)) {
            case TIME -> adds ? null : shift(function, elapsed, Casts.to(right, Type.INTERVAL));
            case INTERVAL -> Casts.to(Kernels.call(function, Type.INTERVAL, elapsed, right), Type.TIME);
            case DATE, TIMESTAMP, TIMESTAMP_TZ -> adds ? shift(function, right, elapsed) : null;
            default -> null;
        };
    }

    private static boolean isExact(Type type) {
        return Coercion.isExact(type.kind());
    }

    private static boolean isDatetime(RexNode operand) {
        return Coercion.isDatetime(kind(operand));
    }

    private static boolean isTemporal(RexNode operand) {
        return isDatetime(operand) || isInterval(operand);
    }

    private static boolean isInterval(RexNode operand) {
        return kind(operand) == Kind.INTERVAL;
    }

    private static Kind kind(RexNode operand) {
        return Casts.typeOf(operand).kind();
    }
}
