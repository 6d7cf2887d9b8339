package dev.tufa.exec.window;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.span.ChunkReader;
import dev.tufa.exec.span.Frames;
import dev.tufa.exec.span.Spans;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Whole partitions in sorted order, and the spans that their calls share, each found when it is first needed. */
final class Chunk {
    private final PlanNode.Window node;
    private final ChunkReader rows;
    private final Map<WindowCall.Frame, Framing> framings;
    private final Spans partitions;
    private @Nullable Spans peers;
    private WindowCall.@Nullable Frame lastFrame;
    private @Nullable Frames lastFrames;

    /** Wraps the chunk that the reader holds. */
    Chunk(PlanNode.Window node, ChunkReader rows, Map<WindowCall.Frame, Framing> framings) {
        this.node = node;
        this.rows = rows;
        this.framings = framings;
        this.partitions = Spans.ofEqualRows(Lists.transform(node.partitionKeys(), rows::column), rows.rowCount(), null);
    }

    int rowCount() {
        return rows.rowCount();
    }

    Vector column(int index) {
        return rows.column(index);
    }

    Vector argument(WindowCall call, int index) {
        return rows.column(call.arguments().get(index));
    }

    Spans partitions() {
        return partitions;
    }

    /** Returns, for each row, the rows of its partition that tie with it in the order keys. */
    Spans peers() {
        if (peers == null) {
            List<Vector> keys = Lists.transform(node.orderKeys(), key -> column(key.column()));
            peers = keys.isEmpty() ? partitions : Spans.ofEqualRows(keys, rowCount(), partitions);
        }
        return peers;
    }

    Frames frames(WindowCall.Frame frame) {
        if (lastFrames == null || !frame.equals(lastFrame)) {
            lastFrame = frame;
            lastFrames = requireNonNull(framings.get(frame)).of(this);
        }
        return lastFrames;
    }
}
