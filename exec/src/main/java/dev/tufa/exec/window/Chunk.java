package dev.tufa.exec.window;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Whole partitions in sorted order, and the spans that their calls share, each found when it is first needed. */
final class Chunk {
    private final PlanNode.Window node;
    private final Vector[] columns;
    private final int rowCount;
    private final Map<WindowCall.Frame, Framing> framings;
    private final Spans partitions;
    private @Nullable Spans peers;
    private WindowCall.@Nullable Frame lastFrame;
    private @Nullable Spans lastFrames;

    /** Wraps a vector for each input column, of which those that the window uses hold {@code rowCount} rows. */
    Chunk(PlanNode.Window node, Vector[] columns, int rowCount, Map<WindowCall.Frame, Framing> framings) {
        this.node = node;
        this.columns = columns;
        this.rowCount = rowCount;
        this.framings = framings;
        this.partitions = Spans.ofEqualRows(Lists.transform(node.partitionKeys(), this::column), rowCount, null);
    }

    int rowCount() {
        return rowCount;
    }

    List<Type> types() {
        return node.input().types();
    }

    Vector column(int index) {
        return columns[index];
    }

    Vector argument(WindowCall call, int index) {
        return columns[call.arguments().get(index)];
    }

    MaterializedBatch batch() {
        return MaterializedBatch.borrowing(Schema.unnamed(types()), columns, rowCount);
    }

    Spans partitions() {
        return partitions;
    }

    /** Returns, for each row, the rows of its partition that tie with it in the order keys. */
    Spans peers() {
        if (peers == null) {
            List<Vector> keys = Lists.transform(node.orderKeys(), key -> column(key.column()));
            peers = keys.isEmpty() ? partitions : Spans.ofEqualRows(keys, rowCount, partitions);
        }
        return peers;
    }

    Spans frames(WindowCall.Frame frame) {
        if (lastFrames == null || !frame.equals(lastFrame)) {
            lastFrame = frame;
            lastFrames = requireNonNull(framings.get(frame)).of(this);
        }
        return lastFrames;
    }
}
