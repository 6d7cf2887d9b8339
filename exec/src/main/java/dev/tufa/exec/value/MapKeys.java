package dev.tufa.exec.value;

import dev.tufa.exec.column.Items;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import java.util.Set;
import java.util.TreeSet;

/** The rule that a map's keys are distinct and never NULL. */
public final class MapKeys {
    private MapKeys() {}

    /** Throws unless a row of maps keeps the rule. */
    public static void check(Vector maps, int row) {
        Type type = maps.type();
        Items entries = new Items(type).open(maps, row);
        Items entry = new Items(type.element());
        Vector keys = new Vector(type.child(0));
        Items other = new Items(type.element());
        Set<Integer> seen =
                new TreeSet<>((left, right) -> entry.open(entries, left).compare(0, other.open(entries, right), 0));
        for (int i = 0; i < entries.size(); i++) {
            entry.open(entries, i).appendTo(0, keys);
            if (keys.isNull(i)) {
                throw new TufaException(SqlState.NULL_VALUE_NOT_ALLOWED, "a map's key cannot be NULL; give it a value");
            } else if (!seen.add(i)) {
                throw new TufaException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "the key %s appears twice in a map; make the keys distinct"
                                .formatted(ValueFormatter.toText(keys.type(), keys, i)));
            }
        }
    }
}
