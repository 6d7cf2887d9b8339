package dev.tufa.exec.window;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.WindowCall;

/** The functions that return another row's value. Each finds positions, and then gathers them. */
final class Picks {
    private static final int NONE = -1;

    private Picks() {}

    /** Evaluates LAG, whose {@code direction} is -1, or LEAD. */
    static Vector shifted(WindowCall call, Chunk chunk, int direction) {
        int rowCount = chunk.rowCount();
        Vector offsets = call.arguments().size() > 1 ? chunk.argument(call, 1) : null;
        boolean hasDefault = call.arguments().size() > 2;
        int[] starts = chunk.partitions().starts();
        int[] ends = chunk.partitions().ends();
        int[] positions = new int[rowCount];
        for (int row = 0; row < rowCount; row++) {
            // An offset so large that this wraps still lands outside the partition.
            long target = row + direction * (offsets == null ? 1 : offsets.words()[row]);
            int outside = hasDefault ? rowCount + row : NONE;
            int position = target >= starts[row] && target < ends[row] ? (int) target : outside;
            positions[row] = offsets != null && offsets.isNull(row) ? NONE : position;
        }
        if (!hasDefault) {
            return gather(chunk.argument(call, 0), positions);
        }
        Vector valuesThenDefaults = new Vector(call.type());
        valuesThenDefaults.append(chunk.argument(call, 0));
        valuesThenDefaults.append(chunk.argument(call, 2));
        return gather(valuesThenDefaults, positions);
    }

    static Vector first(WindowCall call, Chunk chunk) {
        Spans frames = chunk.frames(call.frame());
        return atEdge(chunk.argument(call, 0), frames, frames.starts(), 0);
    }

    static Vector last(WindowCall call, Chunk chunk) {
        Spans frames = chunk.frames(call.frame());
        return atEdge(chunk.argument(call, 0), frames, frames.ends(), -1);
    }

    private static Vector atEdge(Vector values, Spans frames, int[] edges, int step) {
        int[] starts = frames.starts();
        int[] ends = frames.ends();
        int[] positions = new int[edges.length];
        for (int row = 0; row < positions.length; row++) {
            positions[row] = starts[row] < ends[row] ? edges[row] + step : NONE;
        }
        return gather(values, positions);
    }

    static Vector nth(WindowCall call, Chunk chunk) {
        Spans frames = chunk.frames(call.frame());
        int[] starts = frames.starts();
        int[] ends = frames.ends();
        Vector places = chunk.argument(call, 1);
        int[] positions = new int[starts.length];
        for (int row = 0; row < positions.length; row++) {
            long place = places.isNull(row) ? Long.MAX_VALUE : places.words()[row];
            if (place <= 0) {
                throw new TufaException(
                        SqlState.INVALID_NTH_VALUE_ARGUMENT,
                        "argument of nth_value must be greater than zero, but is " + place);
            }
            positions[row] = place <= ends[row] - starts[row] ? starts[row] + (int) place - 1 : NONE;
        }
        return gather(chunk.argument(call, 0), positions);
    }

    /** Returns the value at each position, and NULL for {@link #NONE}. */
    private static Vector gather(Vector values, int[] positions) {
        int[] valid = new int[positions.length];
        int missing = 0;
        for (int row = 0; row < valid.length; row++) {
            valid[row] = Math.max(0, positions[row]);
            missing |= positions[row];
        }
        Vector result = values.read(SelectionVector.borrow(valid, valid.length), new Vector());
        if (missing < 0) {
            boolean[] nulls = result.writableNulls();
            for (int row = 0; row < valid.length; row++) {
                nulls[row] |= positions[row] == NONE;
            }
        }
        return result;
    }
}
