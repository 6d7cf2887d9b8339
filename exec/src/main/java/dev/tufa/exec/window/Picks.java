package dev.tufa.exec.window;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.span.Frames;
import dev.tufa.exec.span.KeptRows;

/** The functions that return another row's value. Each finds rows, and then gathers them. */
final class Picks {
    private static final int NONE = -1;

    private Picks() {}

    /** Evaluates LAG, whose {@code direction} is -1, or LEAD. */
    static Vector shifted(WindowCall call, Block block, int direction) {
        Vector offsets = call.arguments().size() > 1 ? block.argument(call, 1) : null;
        KeptRows kept = block.chunk().kept(call);
        int[] starts = block.partitions().starts();
        int[] ends = block.partitions().ends();
        int[] rows = new int[block.rowCount()];
        for (int i = 0, row = block.firstRow(); i < rows.length; i++, row++) {
            long steps = direction * (offsets == null ? 1 : offsets.words()[i]);
            // An offset so large that this wraps still lands outside the partition.
            long target = steps + (steps > 0 ? kept.before(row + 1) - 1 : kept.before(row));
            rows[i] = target >= kept.before(starts[i]) && target < kept.before(ends[i]) ? (int) target : NONE;
        }
        kept.toChunkRows(rows);
        for (int i = 0; offsets != null && i < rows.length; i++) {
            rows[i] = offsets.isNull(i) ? NONE : offsets.words()[i] == 0 ? block.firstRow() + i : rows[i];
        }
        Vector values = KeptRows.gather(block.chunk().argument(call, 0), rows);
        return offsets != null && call.arguments().size() > 2
                ? withDefaults(values, rows, offsets, block.argument(call, 2))
                : values;
    }

    /** Gives its default to each row that found none, unless its offset is NULL. */
    private static Vector withDefaults(Vector values, int[] rows, Vector offsets, Vector defaults) {
        Vector valuesThenDefaults = new Vector(values.type().withNullable(true));
        valuesThenDefaults.append(values);
        valuesThenDefaults.append(defaults);
        for (int i = 0; i < rows.length; i++) {
            rows[i] = rows[i] == NONE && !offsets.isNull(i) ? rows.length + i : i;
        }
        return valuesThenDefaults.read(SelectionVector.borrow(rows, rows.length), new Vector());
    }

    /** Evaluates FIRST_VALUE or LAST_VALUE. */
    static Vector atEdge(WindowCall call, Block block, boolean last) {
        KeptRows kept = block.chunk().kept(call);
        int[] rows = kept.narrow(block.frames(call.frame())).edgeRows(last);
        return KeptRows.gather(block.chunk().argument(call, 0), kept.toChunkRows(rows));
    }

    static Vector nth(WindowCall call, Block block) {
        KeptRows kept = block.chunk().kept(call);
        Frames frames = kept.narrow(block.frames(call.frame()));
        Vector places = block.argument(call, 1);
        int[] rows = new int[frames.count()];
        for (int i = 0; i < rows.length; i++) {
            long place = places.isNull(i) ? Long.MAX_VALUE : places.words()[i];
            if (place <= 0) {
                throw new TufaException(
                        SqlState.INVALID_NTH_VALUE_ARGUMENT,
                        "argument of nth_value must be greater than zero, but is " + place);
            }
            rows[i] = frames.row(i, place - 1);
        }
        return KeptRows.gather(block.chunk().argument(call, 0), kept.toChunkRows(rows));
    }
}
