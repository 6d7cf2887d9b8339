package dev.tufa.adapter.file;

import com.google.common.collect.Lists;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;

/** Stand-ins for the parts of a type where a text file holds no value, so that other files may give the type. */
public final class Unseen {
    /** The type of a place that held only NULLs. SQL cannot spell it. */
    public static final Type VALUE = Type.varchar(-1);

    /** The type of a place that held only empty objects, which may be rows or maps. */
    public static final Type OBJECT = Type.map(VALUE, VALUE);

    private Unseen() {}

    /** Whether {@code type} is a stand-in for values that {@code other} holds too. */
    public static boolean yieldsTo(Type type, Type other) {
        return type.equals(VALUE) || (type.equals(OBJECT) && (other.kind() == Kind.STRUCT || other.kind() == Kind.MAP));
    }

    /** Returns a type with VARCHAR for the stand-ins that are left in it. */
    public static Type asText(Type type) {
        if (type.withNullable(true).equals(VALUE)) {
            return Type.VARCHAR.withNullable(type.nullable());
        }
        return new Type(
                type.kind(),
                type.precision(),
                type.scale(),
                type.nullable(),
                Lists.transform(type.children(), child -> new Field(child.name(), asText(child.type()))));
    }
}
