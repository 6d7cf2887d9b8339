package dev.tufa.exec.window;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.expression.Constants;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.value.ValueFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A frame clause with its offsets evaluated, which finds each row's frame. */
final class Framing {
    private final WindowCall.Frame frame;
    private final List<SortKey> orderKeys;
    private final @Nullable Vector startOffset;
    private final @Nullable Vector endOffset;

    Framing(WindowCall.Frame frame, List<SortKey> orderKeys, Bindings bindings) {
        this.frame = frame;
        this.orderKeys = orderKeys;
        this.startOffset = evaluate(frame.start().offset(), "starting", bindings);
        this.endOffset = evaluate(frame.end().offset(), "ending", bindings);
    }

    private static @Nullable Vector evaluate(@Nullable Expr offset, String which, Bindings bindings) {
        if (offset == null) {
            return null;
        }
        Object value = Constants.evaluate(offset, bindings);
        if (value == null) {
            throw new TufaException(
                    SqlState.NULL_VALUE_NOT_ALLOWED,
                    "frame " + which + " offset must not be null; use UNBOUNDED for no limit");
        }
        Vector vector = new Vector(offset.type());
        vector.appendPhysical(Cells.toPhysical(offset.type(), value));
        long word = vector.words()[0];
        boolean valid = offset.type().kind().isFloating() ? Double.longBitsToDouble(word) >= 0 : vector.high(0) >= 0;
        if (!valid) {
            throw new TufaException(
                    SqlState.INVALID_FRAME_OFFSET,
                    "frame " + which + " offset must not be negative or NaN, but is "
                            + ValueFormatter.toText(offset.type(), vector.high(0), word)
                            + "; PRECEDING or FOLLOWING gives the direction");
        }
        return vector;
    }

    /** Returns each row's frame. */
    Spans of(Chunk chunk) {
        return new Spans(
                edges(chunk, frame.start().edge(), startOffset, false),
                edges(chunk, frame.end().edge(), endOffset, true));
    }

    private int[] edges(Chunk chunk, WindowCall.Edge edge, @Nullable Vector offset, boolean isEnd) {
        boolean rows = frame.unit() == WindowCall.Unit.ROWS;
        return switch (edge) {
            case UNBOUNDED_PRECEDING -> chunk.partitions().starts();
            case UNBOUNDED_FOLLOWING -> chunk.partitions().ends();
            case CURRENT_ROW -> {
                if (rows) {
                    yield rowsAway(chunk.partitions(), isEnd ? 1 : 0);
                }
                yield isEnd ? chunk.peers().ends() : chunk.peers().starts();
            }
            case PRECEDING, FOLLOWING -> {
                boolean following = edge == WindowCall.Edge.FOLLOWING;
                if (rows) {
                    long distance = Math.min(requireNonNull(offset).words()[0], chunk.rowCount());
                    yield rowsAway(chunk.partitions(), (following ? distance : -distance) + (isEnd ? 1 : 0));
                }
                yield new RangeEdges(chunk, orderKeys.get(0), requireNonNull(offset), following, isEnd).find();
            }
        };
    }

    private static int[] rowsAway(Spans partitions, long distance) {
        int[] starts = partitions.starts();
        int[] ends = partitions.ends();
        int[] edges = new int[starts.length];
        for (int row = 0; row < edges.length; row++) {
            edges[row] = (int) Math.max(starts[row], Math.min(ends[row], row + distance));
        }
        return edges;
    }
}
