package dev.tufa.adapter.text;

import dev.tufa.exec.type.Type;
import java.io.Serializable;

/**
 * How a column's text becomes values.
 *
 * @param declared whether the type was given. Then any text will do that means a value of it, such as 007 or 7.0 for an
 *     integer
 */
public record Reading(Type type, Spelling spelling, boolean declared) implements Serializable {
    static final Reading TEXT = found(Type.VARCHAR, Spelling.PLAIN);

    /** Returns the reading of a given type in its plain spelling. */
    public static Reading declared(Type type) {
        return new Reading(type, Spelling.PLAIN, true);
    }

    static Reading found(Type type, Spelling spelling) {
        return new Reading(type, spelling, false);
    }

    /** Returns this reading for a type that was widened to suit other files. No number may be rounded for that. */
    public Reading as(Type wider) {
        return wider.equals(type)
                ? this
                : new Reading(wider, spelling, !wider.kind().isFloating());
    }

    /** Whether any text is a value, as it stands. */
    public boolean takesAnyText() {
        return type.equals(Type.VARCHAR) && (declared || spelling != Spelling.EMPTY);
    }
}
