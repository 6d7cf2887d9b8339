package dev.tufa.planner.type;

import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/** Which conversions exist between types, and which of them happen without a cast. PostgreSQL decides. */
public final class Coercion {
    private Coercion() {}

    /** Returns the type that holds the values of both, as in CASE or UNION, or null if there is none. */
    public static @Nullable Type common(Type left, Type right) {
        Kind a = left.kind();
        Kind b = right.kind();
        if (a == b && a != Kind.DECIMAL) {
            return left;
        } else if (a.isNumeric() && b.isNumeric()) {
            return commonNumber(left, right);
        }
        return isDatetime(a) && isDatetime(b) ? Type.TIMESTAMP : null;
    }

    /** Whether kernels take values of the two types side by side, so that neither needs a cast. */
    public static boolean alike(Type left, Type right) {
        return (left.kind().isInteger() && right.kind().isInteger())
                || (left.kind() == right.kind() && left.scale() == right.scale());
    }

    /** Whether a function that wants {@code to} accepts {@code from}. */
    public static boolean isImplicit(Kind from, Kind to) {
        return from == to
                || (from.isInteger() && to.isNumeric())
                || (from.isNumeric() && to.isFloating())
                || (from == Kind.DATE && to == Kind.TIMESTAMP);
    }

    /** Whether a column of kind {@code to} accepts {@code from}. */
    public static boolean isAssignable(Kind from, Kind to) {
        return from == to
                || to == Kind.VARCHAR
                || (from.isNumeric() && to.isNumeric())
                || (isDatetime(from) && isDatetime(to));
    }

    /** Whether CAST converts between the kinds. */
    public static boolean isCastable(Kind from, Kind to) {
        return isAssignable(from, to)
                || from == Kind.VARCHAR
                || (from == Kind.BOOLEAN && to.isInteger())
                || (from.isInteger() && to == Kind.BOOLEAN);
    }

    /** Returns how many digits an exact type may have before the point. */
    public static int wholeDigits(Type exact) {
        return switch (exact.kind()) {
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case INTEGER -> 10;
            case BIGINT -> 19;
            default -> exact.precision() - exact.scale();
        };
    }

    /** Returns the decimal with these digits. Past 38 in all, values are checked as they are computed. */
    public static Type decimal(int wholeDigits, int scale) {
        return Type.decimal(Math.max(1, Math.min(Type.MAX_PRECISION, wholeDigits + scale)), scale);
    }

    public static boolean isExact(Kind kind) {
        return kind.isInteger() || kind == Kind.DECIMAL;
    }

    public static boolean isDatetime(Kind kind) {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP;
    }

    public static boolean isInterval(Kind kind) {
        return kind == Kind.INTERVAL_MONTH || kind == Kind.INTERVAL_DAY;
    }

    private static Type commonNumber(Type left, Type right) {
        if (left.kind() == Kind.DOUBLE || right.kind() == Kind.DOUBLE) {
            return Type.DOUBLE;
        } else if (left.kind() == Kind.REAL || right.kind() == Kind.REAL) {
            return Type.REAL;
        } else if (left.kind().isInteger() && right.kind().isInteger()) {
            return wholeDigits(left) >= wholeDigits(right) ? left : right;
        }
        return decimal(Math.max(wholeDigits(left), wholeDigits(right)), Math.max(left.scale(), right.scale()));
    }
}
