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
import dev.tufa.exec.span.Frames;
import dev.tufa.exec.span.Marks;
import dev.tufa.exec.span.Spans;
import dev.tufa.exec.value.ValueFormatter;
import dev.tufa.exec.value.Zone;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A frame clause with its offsets evaluated, which finds each row's frame. */
final class Framing {
    private final WindowCall.Frame frame;
    private final List<SortKey> orderKeys;
    private final @Nullable Vector startOffset;
    private final @Nullable Vector endOffset;

    private final ZoneId zone;

    Framing(WindowCall.Frame frame, List<SortKey> orderKeys, Bindings bindings) {
        this.frame = frame;
        this.orderKeys = orderKeys;
        this.zone = bindings.start().getZone();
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
        boolean valid =
                offset.type().kind().isFloating() ? Double.longBitsToDouble(word) >= 0 : vector.comparedHigh(0) >= 0;
        if (!valid) {
            throw new TufaException(
                    SqlState.INVALID_FRAME_OFFSET,
                    "frame " + which + " offset must not be negative or NaN, but is "
                            + ValueFormatter.toText(offset.type(), vector.high(0), word)
                            + "; PRECEDING or FOLLOWING gives the direction");
        }
        return vector;
    }

    static boolean needsPeers(WindowCall.Frame frame) {
        return (frame.unit() != WindowCall.Unit.ROWS && !frame.isUnbounded())
                || frame.exclusion() == WindowCall.Exclusion.GROUP
                || frame.exclusion() == WindowCall.Exclusion.TIES;
    }

    /** Returns each row's frame. */
    Frames of(Block block) {
        Spans whole = new Spans(
                edges(block, frame.start().edge(), startOffset, false),
                edges(block, frame.end().edge(), endOffset, true));
        if (frame.exclusion() == WindowCall.Exclusion.NO_OTHERS) {
            return Frames.of(whole);
        }
        Spans partitions = block.partitions();
        Spans self = new Spans(rowsAway(block, 0), rowsAway(block, 1));
        Spans excluded = frame.exclusion() == WindowCall.Exclusion.CURRENT_ROW ? self : block.peers();
        Spans before = overlap(whole, partitions.starts(), excluded.starts());
        Spans after = overlap(whole, excluded.ends(), partitions.ends());
        return new Frames(
                frame.exclusion() == WindowCall.Exclusion.TIES
                        ? List.of(before, overlap(whole, self.starts(), self.ends()), after)
                        : List.of(before, after));
    }

    private static Spans overlap(Spans spans, int[] starts, int[] ends) {
        Spans overlap = new Spans(new int[starts.length], new int[starts.length]);
        for (int row = 0; row < starts.length; row++) {
            overlap.starts()[row] = Math.max(spans.starts()[row], starts[row]);
            overlap.ends()[row] = Math.min(spans.ends()[row], ends[row]);
        }
        return overlap;
    }

    private int[] edges(Block block, WindowCall.Edge edge, @Nullable Vector offset, boolean isEnd) {
        boolean rows = frame.unit() == WindowCall.Unit.ROWS;
        return switch (edge) {
            case UNBOUNDED_PRECEDING -> block.partitions().starts();
            case UNBOUNDED_FOLLOWING -> block.partitions().ends();
            case CURRENT_ROW -> {
                if (rows) {
                    yield rowsAway(block, isEnd ? 1 : 0);
                }
                yield isEnd ? block.peers().ends() : block.peers().starts();
            }
            case PRECEDING, FOLLOWING -> {
                boolean following = edge == WindowCall.Edge.FOLLOWING;
                if (frame.unit() == WindowCall.Unit.RANGE) {
                    yield new RangeEdges(
                                    block, orderKeys.get(0), requireNonNull(offset), following, isEnd, new Zone(zone))
                            .find();
                }
                long distance = Math.min(
                        requireNonNull(offset).words()[0], block.chunk().rowCount());
                long steps = (following ? distance : -distance) + (isEnd ? 1 : 0);
                yield rows ? rowsAway(block, steps) : groupsAway(block, steps);
            }
        };
    }

    /** Returns, for each row, where the run of peers starts that is some runs from its own, within its partition. */
    private static int[] groupsAway(Block block, long distance) {
        Marks peerStarts = block.chunk().peerStarts();
        int[] edges = new int[block.rowCount()];
        for (int i = 0; i < edges.length; i++) {
            long group = peerStarts.before(block.firstRow() + i + 1) - 1 + distance;
            edges[i] = (int) Math.max(0, Math.min(peerStarts.count(), group));
        }
        peerStarts.toRows(edges);
        Spans partitions = block.partitions();
        for (int i = 0; i < edges.length; i++) {
            edges[i] = Math.max(partitions.starts()[i], Math.min(partitions.ends()[i], edges[i]));
        }
        return edges;
    }

    private static int[] rowsAway(Block block, long distance) {
        int[] starts = block.partitions().starts();
        int[] ends = block.partitions().ends();
        int[] edges = new int[starts.length];
        long first = block.firstRow() + distance;
        for (int i = 0; i < edges.length; i++) {
            edges[i] = (int) Math.max(starts[i], Math.min(ends[i], first + i));
        }
        return edges;
    }
}
