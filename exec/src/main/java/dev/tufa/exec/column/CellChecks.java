package dev.tufa.exec.column;

import com.google.common.base.Ascii;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Binary;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks that a physical cell is one that its type can hold. */
final class CellChecks {
    private static final int SHOWN_CHARS = 60;

    private CellChecks() {}

    /** Returns the cell in the type's own form, nested ones copied. A top-level NULL is left to the caller. */
    static @Nullable Object fit(Type type, @Nullable Object cell) {
        if (cell == null) {
            return null;
        }
        checkClass(type, cell);
        return switch (type.kind()) {
            case BOOLEAN, BIGINT, DOUBLE, TIMESTAMP, TIMESTAMP_TZ, VARBINARY, UUID -> cell;
            case TIME -> fitTime(type, (Long) cell);
            case TINYINT, SMALLINT, INTEGER, DATE -> fitWord(type, (Long) cell);
            case INTERVAL -> fitInterval(type, (Interval) cell);
            case REAL -> fitReal(type, (Double) cell);
            case DECIMAL -> fitDecimal(type, Cells.decimal(cell, type.scale()));
            case VARCHAR -> fitText(type, (String) cell);
            case LIST -> Cells.convertAll((List<?>) cell, item -> fitChild(type.child(0), item));
            case MAP -> Cells.convertAll((List<?>) cell, entry -> fitChildren(type, entry));
            case STRUCT -> fitChildren(type, cell);
        };
    }

    static void checkClass(Type type, Object cell) {
        boolean matches = switch (type.kind()) {
            case BOOLEAN -> cell instanceof Boolean;
            case TINYINT, SMALLINT, INTEGER, BIGINT, DATE, TIMESTAMP, TIMESTAMP_TZ, TIME -> cell instanceof Long;
            case INTERVAL -> cell instanceof Interval;
            case REAL, DOUBLE -> cell instanceof Double;
            case DECIMAL -> cell instanceof Long || (cell instanceof BigInteger wide && wide.bitLength() < 128);
            case VARCHAR -> cell instanceof String;
            case VARBINARY -> cell instanceof Binary;
            case UUID -> cell instanceof java.util.UUID;
            case LIST, MAP, STRUCT -> cell instanceof List;
        };
        if (!matches) {
            throw mismatch(type, cell);
        }
    }

    private static Long fitWord(Type type, Long word) {
        long excess = word >> (8 * Canonical.width(type.kind()) - 1);
        if (excess != 0 && excess != -1) {
            throw outOfRange(type, word);
        }
        return word;
    }

    private static Long fitTime(Type type, Long micros) {
        if (micros < 0 || micros > Cells.MICROS_PER_DAY) {
            throw outOfRange(type, micros);
        }
        return micros;
    }

    private static Interval fitInterval(Type type, Interval span) {
        try {
            long unused = span.length();
            return span;
        } catch (ArithmeticException e) {
            throw outOfRange(type, span);
        }
    }

    private static Double fitReal(Type type, Double number) {
        if (Double.compare(number.floatValue(), number) != 0) {
            throw outOfRange(type, number);
        }
        return number;
    }

    private static Object fitDecimal(Type type, BigDecimal number) {
        if (number.precision() > type.precision()) {
            throw outOfRange(type, number);
        }
        BigInteger unscaled = number.unscaledValue();
        return type.isWide() ? unscaled : Long.valueOf(unscaled.longValue());
    }

    private static String fitText(Type type, String text) {
        int limit = type.precision();
        if (limit > 0 && text.length() > limit && text.codePointCount(0, text.length()) > limit) {
            throw new TufaException(
                    SqlState.STRING_TOO_LONG,
                    "'" + shown(text) + "' is too long for " + type.sqlName() + "; shorten it, or use VARCHAR");
        }
        return text;
    }

    /** Checks a struct, or one entry of a map. */
    private static List<@Nullable Object> fitChildren(Type type, @Nullable Object cell) {
        if (cell instanceof List<?> items && items.size() == type.children().size()) {
            return Cells.listOf(items.size(), i -> fitChild(type.child(i), items.get(i)));
        }
        throw mismatch(type, cell);
    }

    private static @Nullable Object fitChild(Type type, @Nullable Object cell) {
        if (cell == null) {
            Cells.checkNullAllowed(type);
        }
        return fit(type, cell);
    }

    static TufaException mismatch(Type type, @Nullable Object value) {
        String given = value == null ? "NULL" : "the " + value.getClass().getSimpleName() + " " + shown(value);
        return new TufaException(
                SqlState.DATATYPE_MISMATCH, given + " is not a value of " + type.sqlName() + "; convert it first");
    }

    static TufaException outOfRange(Type type, Object value) {
        return new TufaException(
                type.kind().isNumeric() ? SqlState.NUMERIC_OUT_OF_RANGE : SqlState.DATETIME_OVERFLOW,
                shown(value) + " does not fit " + type.sqlName() + " exactly; round it, or use a wider type");
    }

    private static String shown(Object value) {
        return Ascii.truncate(value.toString(), SHOWN_CHARS, "...");
    }
}
