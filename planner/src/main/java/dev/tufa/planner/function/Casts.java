package dev.tufa.planner.function;

import static dev.tufa.exec.function.Kernels.tooManyPlaces;

import com.google.common.math.LongMath;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.type.Coercion;
import dev.tufa.planner.type.DeclaredType;
import dev.tufa.planner.type.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Explicit and implicit conversions. As in PostgreSQL, a string literal and a bare NULL are <em>untyped</em>: they take
 * the type of what they meet. So does a parameter that was bound to a string.
 */
public final class Casts {
    private Casts() {}

    public static boolean isUntyped(RexNode operand) {
        return Types.isNull(operand.getType())
                || ((operand instanceof RexLiteral || operand instanceof RexDynamicParam)
                        && operand.getType().getSqlTypeName() == SqlTypeName.VARCHAR);
    }

    static Type typeOf(RexNode operand) {
        return Types.toTufa(operand.getType());
    }

    /** Converts to exactly this type. The caller knows that the conversion exists. */
    public static RexNode to(RexNode operand, Type type) {
        if (Types.isNull(operand.getType())) {
            return Literals.of(null, type);
        } else if (typeOf(operand).equals(type)) {
            return operand;
        } else if (Literals.fitsExactly(operand, type)) {
            return Literals.of(Literals.exact((RexLiteral) operand).setScale(type.scale()), type);
        }
        if (type.contains(Kind.TIMESTAMP_TZ) || typeOf(operand).contains(Kind.TIMESTAMP_TZ)) {
            return Zones.cast(operand, type);
        }
        RelDataType result = Types.toCalcite(type.withNullable(operand.getType().isNullable()));
        RexCall cast = Kernels.unfolded(Function.CAST, result, List.of(operand));
        // A misspelt literal is an error even if no row reaches it.
        return operand instanceof RexLiteral && isUntyped(operand) ? Kernels.evaluate(cast) : Kernels.fold(cast);
    }

    /** Converts only as far as a kernel needs, to take the operand beside others of this type. */
    static RexNode alike(RexNode operand, Type type) {
        return !Types.isNull(operand.getType()) && Coercion.alike(typeOf(operand), type) ? operand : to(operand, type);
    }

    /** Converts to the type that a function wants, or returns null if that needs a cast. */
    static @Nullable RexNode implicit(RexNode operand, Type type) {
        return isUntyped(operand) || Coercion.holds(Coercion::isImplicit, typeOf(operand), type)
                ? to(operand, type)
                : null;
    }

    /** Converts a column of VALUES or of a set operation to the type that all its rows or inputs have in common. */
    public static RexNode toColumn(RexNode operand, RelDataType column) {
        if (Types.isNull(column)) {
            return operand;
        }
        Type type = Types.toTufa(column);
        if (!isUntyped(operand) && Coercion.common(typeOf(operand), type) == null) {
            throw mismatch(typeOf(operand), type);
        }
        RexNode value = to(operand, type);
        boolean isText = isUntyped(operand) && !Types.isNull(operand.getType());
        return isText && type.contains(Kind.DECIMAL) ? unrounded(operand, value, type) : value;
    }

    /** Refuses text that lost places on its way to a value: a literal now, and a parameter at each run. */
    private static RexNode unrounded(RexNode text, RexNode value, Type type) {
        RexNode exact = like(text, type);
        if (text instanceof RexDynamicParam) {
            RexNode kept = Kernels.call(Function.NOT_DISTINCT, Type.BOOLEAN, exact, to(value, typeOf(exact)));
            return Kernels.call(Function.UNROUNDED, type, kept, value);
        } else if (exact instanceof RexLiteral && !to(value, typeOf(exact)).equals(exact)) {
            throw tooManyPlaces("'" + Literals.value((RexLiteral) text) + "'", type);
        }
        return value;
    }

    /** Converts a value that is to be stored in a column. */
    public static RexNode assign(RexNode operand, Field column) {
        Type type = column.type().withNullable(true);
        if (!isUntyped(operand)) {
            checkAssignable(typeOf(operand), column);
        }
        if (type.kind().isNested() && !type.equals(Coercion.unbounded(type))) {
            return Kernels.call(Function.ASSIGN, type, to(operand, Coercion.unbounded(type)));
        }
        return type.kind() == Kind.VARCHAR && type.precision() > 0
                ? bounded(Function.ASSIGN, operand, type)
                : toDeclared(operand, type);
    }

    private static RexNode toDeclared(RexNode operand, Type declared) {
        return rounded(to(LongNumbers.forCast(operand, declared), declared.unrounded()), declared);
    }

    /** Rounds a time to the places of a declared type. The result's own type has all six, as every expression's. */
    static RexNode rounded(RexNode value, Type declared) {
        if (!declared.isRounded()) {
            return value;
        }
        RexNode unit = Literals.of(LongMath.pow(10, declared.precision()), Type.BIGINT);
        return Kernels.call(Function.ROUND_TIME, declared.unrounded(), value, unit);
    }

    private static void checkAssignable(Type from, Field column) {
        if (!Coercion.holds(Coercion::isAssignable, from, column.type())) {
            throw new TufaException(
                    SqlState.DATATYPE_MISMATCH,
                    "column \"%s\" is of type %s but the value is of type %s; add a cast"
                            .formatted(column.name(), column.type().sqlName(), from.sqlName()));
        }
    }

    /** Converts as CAST does. */
    static RexNode explicit(RexNode operand, DeclaredType declared) {
        Type type = declared.open() ? fitted(declared.type(), operand) : declared.type();
        if (!Coercion.holds(Coercion::isCastable, typeOf(operand), type)) {
            throw new TufaException(
                    SqlState.CANNOT_COERCE, "cannot cast " + typeOf(operand).sqlName() + " to " + type.sqlName());
        }
        return type.kind() == Kind.VARCHAR && type.precision() > 0
                ? to(bounded(Function.CAST, operand, type), Type.VARCHAR)
                : toDeclared(operand, type);
    }

    /** Returns the type that holds all the operands, or null if there is none. Untyped operands alone are text. */
    static @Nullable Type common(List<RexNode> operands) {
        Type common = null;
        for (RexNode operand : operands) {
            if (isUntyped(operand)) {
                continue;
            }
            common = common == null ? typeOf(operand) : Coercion.common(common, typeOf(operand));
            if (common == null) {
                return null;
            }
        }
        return common == null ? Type.VARCHAR : common;
    }

    /** Returns the operands with each untyped one, other than NULL, read as a value of the first typed one's kind. */
    static List<RexNode> resolve(List<RexNode> operands) {
        for (RexNode model : operands) {
            if (!isUntyped(model)) {
                List<RexNode> resolved = new ArrayList<>(operands.size());
                for (RexNode operand : operands) {
                    resolved.add(isUntyped(operand) ? like(operand, typeOf(model)) : operand);
                }
                return resolved;
            }
        }
        return operands;
    }

    /** Reads an untyped operand as a value of a type's kind, without rounding it to a decimal type's scale. */
    static RexNode like(RexNode untyped, Type model) {
        if (model.kind().isNested() || model.kind() == Kind.INTERVAL) {
            return to(untyped, NestedPlaces.widen(Coercion.unbounded(model), untyped));
        }
        boolean fit = model.kind() == Kind.DECIMAL && !Types.isNull(untyped.getType());
        if (!fit) {
            return to(untyped, model);
        }
        BigDecimal number = numberIn(untyped);
        BigDecimal rounded = number != null && number.scale() > 0 && LongNumbers.digits(number) > Type.MAX_PRECISION
                ? LongNumbers.forLiteral(number)
                : null;
        if (rounded != null) {
            return Literals.of(rounded, Literals.decimalFor(rounded));
        }
        Type bare = DeclaredType.named("decimal", List.of()).type();
        // A parameter's text is not known yet, and may well have all the model's places.
        return to(untyped, fitted(Type.decimal(bare.precision(), Math.max(bare.scale(), model.scale())), untyped));
    }

    static TufaException mismatch(Type left, Type right) {
        return new TufaException(
                SqlState.DATATYPE_MISMATCH,
                "the types " + left.sqlName() + " and " + right.sqlName() + " cannot be matched; add a cast");
    }

    /** Calls a conversion to VARCHAR(n), the one place where Calcite sees a length. */
    private static RexNode bounded(Function function, RexNode operand, Type type) {
        RelDataType result = Types.FACTORY.createTypeWithNullability(
                Types.FACTORY.createSqlType(SqlTypeName.VARCHAR, type.precision()),
                operand.getType().isNullable());
        return Kernels.fold(Kernels.unfolded(function, result, List.of(to(operand, Type.VARCHAR))));
    }

    /** Returns what a bare NUMERIC means for this operand. */
    private static Type fitted(Type bare, RexNode operand) {
        Type from = typeOf(operand);
        if (from.kind().isFloating()) {
            return Type.DOUBLE;
        } else if (Coercion.isExact(from.kind())) {
            return Coercion.decimal(Coercion.wholeDigits(from), from.scale());
        }
        BigDecimal value = numberIn(operand);
        if (value == null || value.scale() < 0) {
            return Type.decimal(bare.precision(), BoundText.places(operand, bare.scale()));
        }
        return LongNumbers.digits(value) <= Type.MAX_PRECISION
                ? Literals.decimalFor(value)
                : Type.decimal(Type.MAX_PRECISION, Math.max(0, LongNumbers.placesLeft(value)));
    }

    /** Returns the number that a string literal spells, if any. */
    private static @Nullable BigDecimal numberIn(RexNode operand) {
        try {
            return operand instanceof RexLiteral literal && Literals.value(literal) instanceof String text
                    ? new BigDecimal(text.strip())
                    : null;
        } catch (NumberFormatException _reportedByTheCast) {
            return null;
        }
    }
}
