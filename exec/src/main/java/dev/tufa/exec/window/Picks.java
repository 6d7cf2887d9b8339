package dev.tufa.exec.window;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.span.Frames;
import dev.tufa.exec.span.KeptRows;
import java.util.List;

/** The functions that return another row's value. Each finds rows, and then gathers them. */
final class Picks {
    private static final int NONE = -1;

    private Picks() {}

    /** Evaluates LAG, whose {@code direction} is -1, or LEAD. */
    static Vector shifted(WindowCall call, Chunk chunk, int direction) {
        int rowCount = chunk.rowCount();
        Vector offsets = call.arguments().size() > 1 ? chunk.argument(call, 1) : null;
        boolean hasDefault = call.arguments().size() > 2;
        KeptRows kept = kept(call, chunk);
        int[] starts = chunk.partitions().starts();
        int[] ends = chunk.partitions().ends();
        int[] positions = new int[rowCount];
        for (int row = 0; row < rowCount; row++) {
            long steps = direction * (offsets == null ? 1 : offsets.words()[row]);
            // An offset so large that this wraps still lands outside the partition.
            long target = steps + (steps > 0 ? kept.before(row + 1) - 1 : kept.before(row));
            boolean inside = target >= kept.before(starts[row]) && target < kept.before(ends[row]);
            int outside = hasDefault ? rowCount + row : NONE;
            int position = steps == 0 ? row : inside ? kept.position((int) target) : outside;
            positions[row] = offsets != null && offsets.isNull(row) ? NONE : position;
        }
        if (!hasDefault) {
            return KeptRows.gather(chunk.argument(call, 0), positions);
        }
        Vector valuesThenDefaults = new Vector(call.type());
        valuesThenDefaults.append(chunk.argument(call, 0));
        valuesThenDefaults.append(chunk.argument(call, 2));
        return KeptRows.gather(valuesThenDefaults, positions);
    }

    /** Evaluates FIRST_VALUE or LAST_VALUE. */
    static Vector atEdge(WindowCall call, Chunk chunk, boolean last) {
        KeptRows kept = kept(call, chunk);
        Frames frames = kept.narrow(chunk.frames(call.frame()));
        return KeptRows.gather(kept.read(chunk.argument(call, 0)), frames.edgeRows(last));
    }

    static Vector nth(WindowCall call, Chunk chunk) {
        KeptRows kept = kept(call, chunk);
        Frames frames = kept.narrow(chunk.frames(call.frame()));
        Vector places = chunk.argument(call, 1);
        int[] rows = new int[frames.count()];
        for (int row = 0; row < rows.length; row++) {
            long place = places.isNull(row) ? Long.MAX_VALUE : places.words()[row];
            if (place <= 0) {
                throw new TufaException(
                        SqlState.INVALID_NTH_VALUE_ARGUMENT,
                        "argument of nth_value must be greater than zero, but is " + place);
            }
            rows[row] = frames.row(row, place - 1);
        }
        return KeptRows.gather(kept.read(chunk.argument(call, 0)), rows);
    }

    private static KeptRows kept(WindowCall call, Chunk chunk) {
        return new KeptRows(chunk.rowCount(), call.ignoreNulls() ? List.of(chunk.argument(call, 0)) : List.of(), null);
    }
}
