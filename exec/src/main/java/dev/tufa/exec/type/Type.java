package dev.tufa.exec.type;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A SQL type.
 *
 * @param precision a DECIMAL's digits, a VARCHAR's most code points (0 for no limit), an INTERVAL's last
 *     {@link IntervalField}, or how many places of a second a time or timestamp lacks
 * @param children a list's element, a map's key and value, or a struct's fields
 */
public record Type(Kind kind, int precision, int scale, boolean nullable, List<Field> children)
        implements Serializable {
    public static final int MAX_PRECISION = 38;
    /** The most digits that always fit one word. */
    public static final int WORD_PRECISION = 18;

    /** The places of a second that a time has, unless it {@link #isRounded}. */
    public static final int SECOND_PLACES = 6;

    public static final Type BOOLEAN = of(Kind.BOOLEAN);
    public static final Type TINYINT = of(Kind.TINYINT);
    public static final Type SMALLINT = of(Kind.SMALLINT);
    public static final Type INTEGER = of(Kind.INTEGER);
    public static final Type BIGINT = of(Kind.BIGINT);
    public static final Type REAL = of(Kind.REAL);
    public static final Type DOUBLE = of(Kind.DOUBLE);
    public static final Type VARCHAR = of(Kind.VARCHAR);
    public static final Type DATE = of(Kind.DATE);
    public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
    public static final Type INTERVAL = of(Kind.INTERVAL);
    public static final Type TIMESTAMP_TZ = of(Kind.TIMESTAMP_TZ);
    public static final Type TIME = of(Kind.TIME);
    public static final Type VARBINARY = of(Kind.VARBINARY);
    public static final Type UUID = of(Kind.UUID);

    public Type {
        children = List.copyOf(children);
        checkArgument(
                kind != Kind.DECIMAL
                        || (precision >= 1 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision),
                "DECIMAL(%s,%s) needs 1 to 38 digits and a scale within them",
                precision,
                scale);
        checkArgument(kind.isNested() != children.isEmpty(), "%s cannot have %s children", kind, children.size());
    }

    /** Returns the nullable type of a kind that takes no parameters. */
    public static Type of(Kind kind) {
        return new Type(kind, 0, 0, true, List.of());
    }

    public static Type decimal(int precision, int scale) {
        return new Type(Kind.DECIMAL, precision, scale, true, List.of());
    }

    public static Type varchar(int maxCodePoints) {
        return new Type(Kind.VARCHAR, maxCodePoints, 0, true, List.of());
    }

    public static Type list(Type element) {
        return new Type(Kind.LIST, 0, 0, true, List.of(new Field("element", element)));
    }

    /** Returns a map type. Keys are never NULL. */
    public static Type map(Type key, Type value) {
        return new Type(Kind.MAP, 0, 0, true, List.of(new Field("key", key.notNull()), new Field("value", value)));
    }

    public static Type struct(List<Field> fields) {
        return new Type(Kind.STRUCT, 0, 0, true, fields);
    }

    public Type withNullable(boolean allowNull) {
        return allowNull == nullable ? this : new Type(kind, precision, scale, allowNull, children);
    }

    /** Written out, as the method handles of a record's own are slow until compiled, and planning compares many types. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Type type
                && kind == type.kind
                && precision == type.precision
                && scale == type.scale
                && nullable == type.nullable
                && (!kind.isNested() || children.equals(type.children));
    }

    @Override
    public int hashCode() {
        int flat = ((kind.name().hashCode() * 41 + precision) * 41 + scale) * 2 + (nullable ? 1 : 0);
        return kind.isNested() ? 31 * flat + children.hashCode() : flat;
    }

    public Type notNull() {
        return withNullable(false);
    }

    public Type child(int index) {
        return children.get(index).type();
    }

    /** Returns the index of the child with a name, in any case, or -1. */
    public int indexOf(String name) {
        for (int i = 0; i < children.size(); i++) {
            if (children.get(i).name().equalsIgnoreCase(name)) {
                return i;
            }
        }
        return -1;
    }

    /** Returns the type of a list's elements, or of a map's entries as structs. */
    public Type element() {
        return kind == Kind.MAP ? struct(children) : child(0);
    }

    /** Whether this type, or one inside it, is of a kind. */
    public boolean contains(Kind sought) {
        return kind == sought
                || children.stream().anyMatch(child -> child.type().contains(sought));
    }

    /** Returns this time or timestamp type with so many places of a second, of which it keeps at most six. */
    public Type withPlaces(int places) {
        return new Type(kind, Math.max(0, SECOND_PLACES - places), 0, nullable, children);
    }

    /** Whether this is a time or timestamp with fewer than six places, as only a column or a cast declares one. */
    public boolean isRounded() {
        return precision > 0 && (kind.isDatetime() || kind == Kind.TIME);
    }

    /** Returns this type with all the places of a second, if it {@link #isRounded}. */
    public Type unrounded() {
        return isRounded() ? withPlaces(SECOND_PLACES) : this;
    }

    /** Whether a value may need a high word. */
    public boolean isWide() {
        return (kind == Kind.DECIMAL && precision > WORD_PRECISION) || kind == Kind.INTERVAL;
    }

    /** Returns the type as SQL spells it, without its nullability. */
    public String sqlName() {
        String places = isRounded() ? "(" + (SECOND_PLACES - precision) + ")" : "";
        return switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case VARCHAR -> precision == 0 ? "VARCHAR" : "VARCHAR(" + precision + ")";
            case INTERVAL -> precision == 0 ? "INTERVAL" : "INTERVAL " + IntervalField.lastOf(this);
            case TIME, TIMESTAMP -> kind.name() + places;
            case TIMESTAMP_TZ -> "TIMESTAMP" + places + " WITH TIME ZONE";
            case LIST -> child(0) + " ARRAY";
            case MAP -> "MAP(" + child(0) + ", " + child(1) + ")";
            case STRUCT -> children.stream().map(Field::toString).collect(Collectors.joining(", ", "ROW(", ")"));
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DATE, VARBINARY, UUID -> kind.name();
        };
    }

    @Override
    public String toString() {
        return nullable ? sqlName() : sqlName() + " NOT NULL";
    }
}
