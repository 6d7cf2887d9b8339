package dev.tufa.exec.window;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.span.Allowance;
import dev.tufa.exec.span.ChunkReader;
import dev.tufa.exec.span.FrameAggregate;
import dev.tufa.exec.span.FrameValues;
import dev.tufa.exec.span.ResultColumns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evaluates a window's calls over one chunk after another: all of it at once if that fits, or else block by block. */
final class WindowCalls implements AutoCloseable {
    /** The bounds of a row's partition, peers and frame, and the arrays that one call needs while it is computed. */
    private static final int WORKING_BYTES_PER_ROW = 48;

    /** The further pieces of a frame with EXCLUDE, and their copies. */
    private static final int EXCLUSION_BYTES_PER_ROW = 40;

    /** A block of so many rows stays in the processor's cache, so it is preferred even where memory is ample. */
    private static final int CACHED_ROWS = 1 << 13;

    private final Context context;
    private final PlanNode.Window node;
    private final Map<WindowCall.Frame, Framing> framings;
    private final Reservation working;
    private final Reservation longResults;
    private final Map<AggregateCall, FrameAggregate> aggregates = new HashMap<>();
    /** For each call that is an aggregate, by its place, the way to its values in this chunk. */
    private final Map<Integer, FrameValues> frameValues = new HashMap<>();

    private @Nullable Chunk chunk;
    private int blockRows;

    WindowCalls(Context context, PlanNode.Window node, Map<WindowCall.Frame, Framing> framings) {
        this.context = context;
        this.node = node;
        this.framings = framings;
        this.working = context.reserve();
        this.longResults = context.reserve();
        for (WindowCall call : node.calls()) {
            if (call.aggregate() != null) {
                aggregates.computeIfAbsent(
                        call.aggregate(),
                        key -> new FrameAggregate(
                                context, longResults, key, node.input().types()));
            }
        }
    }

    /** Starts on the chunk that the reader holds, which this may move to disk. */
    void start(ChunkReader reader) {
        int rowCount = reader.rows().rowCount();
        // Calls that need rows pass over all of them for each block, so their blocks are as large as can be.
        boolean needsRows = aggregates.values().stream().anyMatch(FrameAggregate::needsRows);
        boolean whole = !reader.isSpilled()
                && (needsRows || rowCount <= 4 * CACHED_ROWS)
                && Allowance.tryWhole(context, working, rowCount * wholeBytesPerRow(reader.rows()));
        long share = whole ? 0 : Allowance.forPortions(context, working, reader) / 2;
        MaterializedBatch rows = reader.rows();
        blockRows = whole ? rowCount : Allowance.portionRows(context, share, blockBytesPerRow(node, rows), rowCount);
        blockRows = whole || needsRows ? blockRows : Math.min(blockRows, CACHED_ROWS);
        chunk = new Chunk(context, working, node, rows, Tasks.inTurn(context));
        long count = aggregatesInTurn().count();
        for (int i = 0; i < node.calls().size(); i++) {
            FrameAggregate aggregate = aggregates.get(node.calls().get(i).aggregate());
            if (aggregate != null) {
                frameValues.put(
                        i, whole ? aggregate.whole(working, rows) : aggregate.inPortions(working, rows, share / count));
            }
        }
    }

    private Stream<FrameAggregate> aggregatesInTurn() {
        return node.calls().stream()
                .map(call -> aggregates.get(call.aggregate()))
                .filter(Objects::nonNull);
    }

    private long wholeBytesPerRow(MaterializedBatch rows) {
        return blockBytesPerRow(node, rows)
                + aggregatesInTurn()
                        .mapToLong(aggregate -> aggregate.bytesPerRow(rows, true))
                        .sum();
    }

    /** Returns what a row needs for its frames, and for the arguments and results that are read into vectors. */
    static long blockBytesPerRow(PlanNode.Window node, MaterializedBatch rows) {
        long bytes = WORKING_BYTES_PER_ROW;
        for (WindowCall call : node.calls()) {
            bytes += 2 * Long.BYTES + 2 * Allowance.bytesPerRow(rows, call.arguments());
            bytes += call.frame().exclusion() == WindowCall.Exclusion.NO_OTHERS ? 0 : EXCLUSION_BYTES_PER_ROW;
        }
        return bytes;
    }

    /** Returns the row at which the block ends that starts at a row of the chunk. */
    int endOfBlock(int firstRow) {
        return firstRow + Math.min(blockRows, requireNonNull(chunk).rowCount() - firstRow);
    }

    /** Returns the results for the block that starts at a row of the chunk. */
    ResultColumns evaluate(int firstRow) {
        Block block = new Block(requireNonNull(chunk), firstRow, endOfBlock(firstRow) - firstRow, framings);
        return evaluate(context, node, block, frameValues);
    }

    /** Takes the way to the values of each call that is an aggregate, by its place. */
    static ResultColumns evaluate(
            Context context, PlanNode.Window node, Block block, Map<Integer, FrameValues> frameValues) {
        List<Supplier<Vector>> results = new ArrayList<>();
        for (WindowCall call : node.calls()) {
            context.checkCancelled();
            FrameValues values = frameValues.get(results.size());
            results.add(
                    values == null
                            ? Suppliers.ofInstance(evaluate(call, block))
                            : values.over(block.frames(call.frame())));
        }
        return new ResultColumns(results);
    }

    private static Vector evaluate(WindowCall call, Block block) {
        return switch (call.operation()) {
            case ROW_NUMBER -> Rankings.rowNumber(call, block);
            case RANK -> Rankings.rank(call, block);
            case DENSE_RANK -> Rankings.denseRank(call, block);
            case PERCENT_RANK -> Rankings.percentRank(call, block);
            case CUME_DIST -> Rankings.cumulativeDistribution(call, block);
            case NTILE -> Rankings.ntile(call, block);
            case LAG -> Picks.shifted(call, block, -1);
            case LEAD -> Picks.shifted(call, block, 1);
            case FIRST_VALUE -> Picks.atEdge(call, block, false);
            case LAST_VALUE -> Picks.atEdge(call, block, true);
            case NTH_VALUE -> Picks.nth(call, block);
            case AGGREGATE -> throw new IllegalArgumentException("the call lacks its aggregate");
        };
    }

    /** Lets go of the chunk. */
    void end() {
        chunk = null;
        frameValues.clear();
        working.close();
    }

    @Override
    public void close() {
        end();
        longResults.close();
    }
}
