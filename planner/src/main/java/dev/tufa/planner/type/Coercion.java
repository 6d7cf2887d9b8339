package dev.tufa.planner.type;

import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Supertypes;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Which conversions exist between types, and which of them happen without a cast. PostgreSQL decides. */
public final class Coercion {
    private Coercion() {}

    /** Returns the type that holds the values of both, as in CASE or UNION, or null if there is none. */
    public static @Nullable Type common(Type left, Type right) {
        return Supertypes.of(left, right);
    }

    /** Returns a type without the length of any text in it, or the last field of any interval. */
    public static Type unbounded(Type type) {
        List<Field> children = type.children().stream()
                .map(child -> new Field(child.name(), unbounded(child.type())))
                .toList();
        int precision = type.kind() == Kind.DECIMAL ? type.precision() : 0;
        return new Type(type.kind(), precision, type.scale(), type.nullable(), children);
    }

    /** Whether kernels take values of the two types side by side, so that neither needs a cast. */
    public static boolean alike(Type left, Type right) {
        return (left.kind().isInteger() && right.kind().isInteger())
                || (left.kind() == right.kind()
                        && left.scale() == right.scale()
                        && left.children().equals(right.children()));
    }

    /** Whether a function that wants {@code to} accepts {@code from}. */
    public static boolean isImplicit(Kind from, Kind to) {
        return from == to
                || (from.isInteger() && to.isNumeric())
                || (from.isNumeric() && to.isFloating())
                || (from.isDatetime() && to.isDatetime() && to != Kind.DATE);
    }

    /** Whether a column of kind {@code to} accepts {@code from}. */
    public static boolean isAssignable(Kind from, Kind to) {
        return from == to
                || to == Kind.VARCHAR
                || (from.isNumeric() && to.isNumeric())
                || (isDatetime(from) && isDatetime(to))
                || (to == Kind.TIME && (from == Kind.TIMESTAMP || from == Kind.TIMESTAMP_TZ || from == Kind.INTERVAL))
                || (from == Kind.TIME && to == Kind.INTERVAL);
    }

    /** Whether CAST converts between the kinds. */
    public static boolean isCastable(Kind from, Kind to) {
        return isAssignable(from, to)
                || from == Kind.VARCHAR
                || (from == Kind.BOOLEAN && to.isInteger())
                || (from.isInteger() && to == Kind.BOOLEAN);
    }

    /** Whether a rule for kinds holds at every depth. Text inside a nested value converts as an untyped literal does. */
    public static boolean holds(BiPredicate<Kind, Kind> rule, Type from, Type to) {
        if (!from.kind().isNested() || from.kind() != to.kind()) {
            return rule.test(from.kind(), to.kind());
        }
        boolean holds = Supertypes.haveSameShape(from, to);
        for (int i = 0; holds && i < to.children().size(); i++) {
            Type source = from.child(Supertypes.source(from, to, i));
            holds = source.kind() == Kind.VARCHAR || holds(rule, source, to.child(i));
        }
        return holds;
    }

    /** Returns how many digits an exact type may have before the point. */
    public static int wholeDigits(Type exact) {
        return Supertypes.wholeDigits(exact);
    }

    /** Returns the decimal with these digits. Past 38 in all, values are checked as they are computed. */
    public static Type decimal(int wholeDigits, int scale) {
        return Supertypes.decimal(wholeDigits, scale);
    }

    public static boolean isExact(Kind kind) {
        return kind.isInteger() || kind == Kind.DECIMAL;
    }

    public static boolean isDatetime(Kind kind) {
        return kind.isDatetime();
    }
}
