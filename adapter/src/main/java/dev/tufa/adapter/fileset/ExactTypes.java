package dev.tufa.adapter.fileset;

import dev.tufa.adapter.file.Unseen;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Supertypes;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a type that holds every value of two others without loss. */
final class ExactTypes {
    /** A double gives back any decimal of this many digits. */
    private static final int DOUBLE_DIGITS = 15;

    private ExactTypes() {}

    /**
     * Returns null if there is no such type.
     *
     * @param parsed whether the values are text in their files. Rows may then differ in their fields, and text is the
     *     last resort
     */
    static @Nullable Type common(Type left, Type right, boolean parsed) {
        if (Unseen.yieldsTo(right, left)) {
            return left.withNullable(true);
        } else if (Unseen.yieldsTo(left, right)) {
            return right.withNullable(true);
        }
        Type common = left.kind() == right.kind() && left.kind().isNested()
                ? nested(left, right, parsed)
                : scalar(left, right);
        if (common == null && parsed) {
            common = mayBeReadAsDouble(left) && mayBeReadAsDouble(right) ? Type.DOUBLE : Type.VARCHAR;
        }
        return common == null ? null : common.withNullable(left.nullable() || right.nullable());
    }

    private static @Nullable Type scalar(Type left, Type right) {
        Type common = Supertypes.of(left, right);
        if (common == null || (left.kind() == right.kind() && left.kind() != Kind.DECIMAL)) {
            return common;
        }
        return switch (common.kind()) {
            case TIMESTAMP_TZ -> null;
            case REAL, DOUBLE -> fitsDouble(left) && fitsDouble(right) ? Type.DOUBLE : null;
            case DECIMAL -> holdsWholeDigits(common, left) && holdsWholeDigits(common, right) ? common : null;
            default -> common;
        };
    }

    /** Types found in text are wider than their values need. Parsing refuses a value that a double would change. */
    private static boolean mayBeReadAsDouble(Type type) {
        return type.kind().isNumeric() && type.precision() < Type.MAX_PRECISION;
    }

    private static boolean fitsDouble(Type number) {
        return number.kind().isFloating() || Supertypes.wholeDigits(number) + number.scale() <= DOUBLE_DIGITS;
    }

    private static boolean holdsWholeDigits(Type wide, Type narrow) {
        return Supertypes.wholeDigits(wide) >= Supertypes.wholeDigits(narrow);
    }

    private static @Nullable Type nested(Type left, Type right, boolean parsed) {
        boolean named = left.kind() == Kind.STRUCT;
        List<Field> children = new ArrayList<>();
        for (Field child : left.children()) {
            int namesake = named ? right.indexOf(child.name()) : children.size();
            Type alone = parsed ? child.type().withNullable(true) : null;
            Type common = namesake < 0 ? alone : common(child.type(), right.child(namesake), parsed);
            if (common == null) {
                return null;
            }
            children.add(new Field(child.name(), common));
        }
        for (Field child : right.children()) {
            if (named && left.indexOf(child.name()) < 0) {
                if (!parsed) {
                    return null;
                }
                children.add(new Field(child.name(), child.type().withNullable(true)));
            }
        }
        return new Type(left.kind(), 0, 0, true, children);
    }
}
