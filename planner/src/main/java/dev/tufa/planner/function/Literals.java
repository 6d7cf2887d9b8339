package dev.tufa.planner.function;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.ByteCells;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.type.Coercion;
import dev.tufa.planner.type.Types;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Converts constants between the syntax tree, Calcite's expressions and Tufa's logical values. */
public final class Literals {
    private static final ExpressionFactory REX = ExpressionFactory.INSTANCE;
    private static final int MAX_CALCITE_YEAR = 9999;

    private Literals() {}

    /** Returns the value and type of a number, string, boolean or NULL as it was written. */
    private static Expr.Literal read(SqlLiteral literal) {
        if (literal instanceof SqlCharStringLiteral) {
            String text = literal.getValueAs(String.class);
            if (hasLoneSurrogate(text)) {
                throw Errors.at(
                        literal.getParserPosition(),
                        SqlState.INVALID_ENCODING,
                        "this string holds half of a surrogate pair, which is not a character");
            }
            return new Expr.Literal(text, Type.VARCHAR);
        } else if (literal instanceof SqlNumericLiteral number) {
            return number(number);
        }
        return new Expr.Literal(literal.getValue(), literal.getValue() == null ? Type.VARCHAR : Type.BOOLEAN);
    }

    private static boolean hasLoneSurrogate(String text) {
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            if (Character.getType(text.codePointAt(at)) == Character.SURROGATE) {
                return true;
            }
        }
        return false;
    }

    /** Returns a literal of the syntax tree as one of Calcite's expressions. */
    public static RexLiteral convert(SqlLiteral literal) {
        Expr.Literal constant = read(literal);
        return constant.value() == null ? REX.makeNullLiteral(Types.NULL) : of(constant.value(), constant.type());
    }

    static RexLiteral of(@Nullable Object value, Type type) {
        return requireNonNull(tryOf(value, type));
    }

    /** Returns null for the values that Calcite has no literal for: far dates, NaN and the infinities. */
    static @Nullable RexLiteral tryOf(@Nullable Object value, Type type) {
        RelDataType calcite = Types.toCalcite(type.withNullable(value == null));
        if (value == null) {
            return REX.makeNullLiteral(calcite);
        } else if (Types.isOpaque(calcite)) {
            return REX.opaque(pack(value, type), calcite);
        } else if (value instanceof Boolean flag) {
            return REX.makeLiteral(flag.booleanValue());
        } else if (value instanceof String text) {
            return REX.text(text, calcite);
        } else if (value instanceof BigDecimal decimal) {
            return REX.makeExactLiteral(decimal, calcite);
        } else if (value instanceof Number number) {
            if (type.kind().isInteger()) {
                return REX.makeExactLiteral(BigDecimal.valueOf(number.longValue()), calcite);
            }
            return Double.isFinite(number.doubleValue()) ? REX.makeApproxLiteral(number.doubleValue(), calcite) : null;
        } else if (value instanceof LocalDate date) {
            return fits(date)
                    ? REX.makeDateLiteral(new DateString(date.getYear(), date.getMonthValue(), date.getDayOfMonth()))
                    : null;
        }
        LocalDateTime time = (LocalDateTime) value;
        return fits(time.toLocalDate()) ? REX.makeTimestampLiteral(timestamp(time), calcite.getPrecision()) : null;
    }

    /** Returns the logical value of a literal. */
    static @Nullable Object value(RexLiteral literal) {
        if (literal.isNull()) {
            return null;
        }
        Type type = Types.toTufa(literal.getType());
        return switch (type.kind()) {
            case BOOLEAN -> literal.getValueAs(Boolean.class);
            case TINYINT -> exact(literal).byteValueExact();
            case SMALLINT -> exact(literal).shortValueExact();
            case INTEGER -> exact(literal).intValueExact();
            case BIGINT -> exact(literal).longValueExact();
            case REAL -> literal.getValueAs(Float.class);
            case DOUBLE -> literal.getValueAs(Double.class);
            case DECIMAL -> exact(literal).setScale(type.scale());
            case VARCHAR -> literal.getValueAs(String.class);
            case DATE -> LocalDate.ofEpochDay(requireNonNull(literal.getValueAs(Integer.class)));
            case TIMESTAMP ->
                LocalDateTime.parse(String.valueOf(literal.getValueAs(TimestampString.class))
                        .replace(' ', 'T'));
            case INTERVAL, TIME, TIMESTAMP_TZ, VARBINARY, UUID, LIST, MAP, STRUCT -> unpack(literal, type);
        };
    }

    /** Returns the number in a literal of an exact type. */
    static BigDecimal exact(RexLiteral literal) {
        return (BigDecimal) requireNonNull(literal.getValue());
    }

    /** Whether an operand is an exact number that an exact type holds with a digit to spare, and so without a kernel. */
    static boolean fitsExactly(RexNode operand, Type type) {
        return Coercion.isExact(type.kind())
                && operand instanceof RexLiteral literal
                && !literal.isNull()
                && Coercion.isExact(Types.toTufa(literal.getType()).kind())
                && exact(literal).scale() <= type.scale()
                && exact(literal).precision() - exact(literal).scale() < Coercion.wholeDigits(type);
    }

    /** Returns the narrowest decimal type that holds a value. */
    static Type decimalFor(BigDecimal value) {
        return Coercion.decimal(Math.max(0, value.precision() - value.scale()), value.scale());
    }

    private static Expr.Literal number(SqlNumericLiteral literal) {
        BigDecimal value = literal.getValueAs(BigDecimal.class);
        boolean isLong = LongNumbers.digits(value) > Type.MAX_PRECISION;
        BigDecimal rounded = literal.isExact() && isLong ? LongNumbers.forLiteral(value) : null;
        if (rounded != null) {
            return new Expr.Literal(rounded, decimalFor(rounded));
        } else if (!literal.isExact() || isLong) {
            double approximate = value.doubleValue();
            if (Double.isInfinite(approximate) || (approximate == 0 && value.signum() != 0)) {
                throw Errors.at(
                        literal.getParserPosition(),
                        SqlState.NUMERIC_OUT_OF_RANGE,
                        value + " is out of range for DOUBLE");
            }
            return new Expr.Literal(approximate, Type.DOUBLE);
        }
        int bits = value.scale() == 0 ? value.unscaledValue().bitLength() : Long.SIZE;
        if (bits < Integer.SIZE) {
            return new Expr.Literal(value.intValue(), Type.INTEGER);
        }
        return bits < Long.SIZE
                ? new Expr.Literal(value.longValue(), Type.BIGINT)
                : new Expr.Literal(value, decimalFor(value));
    }

    /** A literal of an opaque type holds the bytes of a list of its one value. */
    private static byte[] pack(Object value, Type type) {
        return ByteCells.toBytes(Type.list(type), Collections.singletonList(Cells.toPhysical(type, value)));
    }

    private static @Nullable Object unpack(RexLiteral literal, Type type) {
        byte[] bytes = ((ByteString) requireNonNull(literal.getValue())).getBytes();
        return Cells.toLogical(type, ((List<?>) ByteCells.toCell(Type.list(type), bytes, 0, bytes.length)).get(0));
    }

    private static boolean fits(LocalDate date) {
        return date.getYear() >= 1 && date.getYear() <= MAX_CALCITE_YEAR;
    }

    private static TimestampString timestamp(LocalDateTime time) {
        return new TimestampString(
                        time.getYear(),
                        time.getMonthValue(),
                        time.getDayOfMonth(),
                        time.getHour(),
                        time.getMinute(),
                        time.getSecond())
                .withNanos(time.getNano());
    }
}
