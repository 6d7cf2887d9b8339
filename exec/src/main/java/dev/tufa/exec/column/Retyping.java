package dev.tufa.exec.column;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Type;
import java.util.List;

/** Decides whether a column's buffers may stand for another type. */
final class Retyping {
    private Retyping() {}

    static void check(Column column, Type target) {
        Type source = column.type();
        if (source.equals(target)) {
            return;
        }
        if (!sameShape(source, target)) {
            throw new TufaException(
                    SqlState.DATATYPE_MISMATCH,
                    "a column of " + source.sqlName() + " cannot stand for " + target.sqlName() + "; cast it instead");
        }
        if (!target.nullable() && column.nullCount() > 0) {
            Cells.checkNullAllowed(target);
        }
        if (!holdsEveryValue(source, target)) {
            for (int position = 0; position < column.count(); position++) {
                CellChecks.fit(target, column.at(position));
            }
        }
    }

    private static boolean sameShape(Type source, Type target) {
        List<Field> from = source.children();
        List<Field> to = target.children();
        boolean same = source.kind() == target.kind() && source.scale() == target.scale() && from.size() == to.size();
        for (int i = 0; same && i < from.size(); i++) {
            same = from.get(i).name().equals(to.get(i).name()) && sameShape(source.child(i), target.child(i));
        }
        return same;
    }

    /** Whether the types alone prove that every value, a top-level NULL aside, fits the target. */
    private static boolean holdsEveryValue(Type source, Type target) {
        boolean holds = target.unrounded().precision() == 0
                || (source.precision() != 0 && source.precision() <= target.precision());
        for (int i = 0; holds && i < source.children().size(); i++) {
            holds = (target.child(i).nullable() || !source.child(i).nullable())
                    && holdsEveryValue(source.child(i), target.child(i));
        }
        return holds;
    }
}
