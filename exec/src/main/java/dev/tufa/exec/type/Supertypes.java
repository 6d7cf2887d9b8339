package dev.tufa.exec.type;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the type that holds the values of two others, as the arms of a CASE or the elements of an array need. */
public final class Supertypes {
    private Supertypes() {}

    /** Returns null if there is no such type. */
    public static @Nullable Type of(Type left, Type right) {
        Kind a = left.kind();
        Kind b = right.kind();
        if (a.isNested() && a == b) {
            return ofNested(left, right);
        } else if (a == b && a != Kind.DECIMAL) {
            return left.precision() == right.precision() ? left : Type.of(a);
        } else if (a.isNumeric() && b.isNumeric()) {
            return ofNumbers(left, right);
        } else if (a.isDatetime() && b.isDatetime()) {
            return a == Kind.TIMESTAMP_TZ || b == Kind.TIMESTAMP_TZ ? Type.TIMESTAMP_TZ : Type.TIMESTAMP;
        }
        return null;
    }

    /** As {@link #of}, inside a nested value. Text yields there, since an empty array or a bare NULL has that type. */
    public static @Nullable Type ofItems(Type left, Type right) {
        if (left.kind() != right.kind() && (left.kind() == Kind.VARCHAR || right.kind() == Kind.VARCHAR)) {
            return left.kind() == Kind.VARCHAR ? right : left;
        }
        return of(left, right);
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

    /** Returns which child of {@code from} fills a child of {@code to}: its namesake, or else the one in its place. */
    public static int source(Type from, Type to, int child) {
        int namesake = from.indexOf(to.children().get(child).name());
        return namesake < 0 ? child : namesake;
    }

    /** Whether two types are of one nested kind, and each child of one has its own {@link #source} in the other. */
    public static boolean haveSameShape(Type from, Type to) {
        int count = to.children().size();
        return from.kind() == to.kind()
                && from.children().size() == count
                && IntStream.range(0, count)
                                .map(i -> source(from, to, i))
                                .distinct()
                                .count()
                        == count;
    }

    private static @Nullable Type ofNested(Type left, Type right) {
        if (!haveSameShape(right, left)) {
            return null;
        }
        List<Field> children = new ArrayList<>();
        for (Field child : left.children()) {
            Type other = right.child(source(right, left, children.size()));
            Type common = ofItems(child.type(), other);
            if (common == null) {
                return null;
            }
            children.add(
                    new Field(child.name(), common.withNullable(child.type().nullable() || other.nullable())));
        }
        return new Type(left.kind(), 0, 0, true, children);
    }

    private static Type ofNumbers(Type left, Type right) {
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
