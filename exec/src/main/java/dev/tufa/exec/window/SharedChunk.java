package dev.tufa.exec.window;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.LazyColumn;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.sort.SortedRows;
import dev.tufa.exec.span.FrameAggregate;
import dev.tufa.exec.span.FrameValues;
import dev.tufa.exec.span.Marks;
import dev.tufa.exec.span.ResultColumns;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a window over rows that the sort holds in memory, as one chunk that all workers share. They take a few
 * blocks at a time wherever those lie, so one huge partition keeps them all busy. The input's columns are passed on
 * unread.
 */
final class SharedChunk {
    private static final int BATCHES_PER_BLOCK = 4;
    private static final int BLOCKS_PER_MORSEL = 4;
    /** How many blocks' worth of rows an aggregate reads at once. */
    private static final int BLOCKS_PER_EXCERPT = 3;

    private final Context context;
    private final PlanNode.Window node;
    private final Schema schema;
    private final Map<WindowCall.Frame, Framing> framings;
    private final MaterializedBatch rows;
    private final Reservation reservation;
    private final Workspace workspace;
    private final int blockRows;
    /** For each call that is an aggregate, by its place. */
    private final Map<Integer, FrameAggregate> aggregates = new HashMap<>();

    private SharedChunk(
            Context context, PlanNode.Window node, Map<WindowCall.Frame, Framing> framings, MaterializedBatch rows) {
        this.context = context;
        this.node = node;
        this.schema = Schema.unnamed(node.types());
        this.framings = framings;
        this.rows = rows;
        this.reservation = context.reserve();
        this.workspace = context.workspace().part();
        this.blockRows = (int) Math.min(rows.rowCount(), (long) BATCHES_PER_BLOCK * context.batchRows());
        for (int i = 0; i < node.calls().size(); i++) {
            AggregateCall call = node.calls().get(i).aggregate();
            if (call != null) {
                aggregates.put(
                        i,
                        new FrameAggregate(
                                context, reservation, call, node.input().types()));
            }
        }
    }

    /** Returns null if the rows are on disk, a call needs whole partitions in vectors, or memory is short. */
    static @Nullable Flow evaluate(
            Context context, PlanNode.Window node, Map<WindowCall.Frame, Framing> framings, SortedRows sorted) {
        MaterializedBatch rows = sorted.inMemory();
        if (rows == null) {
            return null;
        }
        SharedChunk shared = new SharedChunk(context, node, framings, rows);
        boolean suits = shared.aggregates.values().stream().noneMatch(FrameAggregate::needsRows) && shared.tryReserve();
        return suits
                ? Flow.of(shared.morsels()).afterwards(() -> {
                    shared.workspace.close();
                    shared.reservation.close();
                    sorted.release();
                })
                : null;
    }

    private boolean tryReserve() {
        long bytesPerRow = WindowCalls.blockBytesPerRow(node, rows);
        for (FrameAggregate aggregate : aggregates.values()) {
            bytesPerRow += BLOCKS_PER_EXCERPT * aggregate.excerptBytesPerRow(rows);
        }
        long workers = Math.min(context.threads(), 1 + rows.rowCount() / ((long) BLOCKS_PER_MORSEL * blockRows));
        long workerBytes = bytesPerRow * blockRows;
        return workerBytes <= HeapSizes.MAX_SAFE_ARRAY_BYTES && reservation.tryResize(workers * workerBytes);
    }

    private List<Split> morsels() {
        int morselRows = BLOCKS_PER_MORSEL * blockRows;
        Tasks tasks = rows.rowCount() > morselRows ? Tasks.onWorkers(context) : Tasks.inTurn(context);
        Chunk chunk = context.timed(() -> new Chunk(context, reservation, node, rows, tasks).prepared());
        Map<Integer, Supplier<FrameValues>> values = new HashMap<>();
        aggregates.forEach((call, aggregate) -> values.put(
                call,
                context.timed(
                        () -> aggregate.shared(reservation, workspace, tasks, rows, BLOCKS_PER_EXCERPT * blockRows))));
        Marks cuts = allowedCuts(chunk);
        List<Split> morsels = new ArrayList<>();
        for (int next = 0; next < rows.rowCount(); ) {
            int from = next;
            int least = from + Math.min(morselRows, rows.rowCount() - from);
            int to = cuts == null ? least : cuts.runEnd(least - 1);
            morsels.add(Split.of(to - from, () -> new Reader(chunk, values, from, to)));
            next = to;
        }
        return morsels;
    }

    /** Rows with the same frame must be rounded alike, and so stay in one morsel. Returns null if any cut will do. */
    private @Nullable Marks allowedCuts(Chunk chunk) {
        Marks cuts = null;
        for (Map.Entry<Integer, FrameAggregate> call : aggregates.entrySet()) {
            WindowCall.Frame frame = node.calls().get(call.getKey()).frame();
            if (call.getValue().rounds() && frame.isUnbounded()) {
                return chunk.partitionStarts();
            } else if (call.getValue().rounds() && frame.unit() != WindowCall.Unit.ROWS) {
                cuts = chunk.peerStarts();
            }
        }
        return cuts;
    }

    private final class Reader implements BatchReader {
        private final Chunk chunk;
        private final Map<Integer, FrameValues> frameValues = new HashMap<>();
        private final LazyColumn[] inputs = LazyColumn.array(rows.columnCount());
        private final int end;
        private ResultColumns results = new ResultColumns(List.of());
        private int row;
        private int blockEnd;

        Reader(Chunk chunk, Map<Integer, Supplier<FrameValues>> values, int from, int to) {
            this.chunk = chunk;
            this.row = from;
            this.blockEnd = from;
            this.end = to;
            values.forEach((call, maker) -> frameValues.put(call, maker.get()));
        }

        @Override
        public @Nullable MaterializedBatch next() {
            if (row == end) {
                return null;
            } else if (row == blockEnd) {
                Block block = new Block(chunk, row, Math.min(blockRows, end - row), framings);
                results = WindowCalls.evaluate(context, node, block, frameValues);
                blockEnd += block.rowCount();
            }
            int count = results.available(blockEnd - row);
            Column[] output = new Column[schema.size()];
            for (int i = 0; i < inputs.length; i++) {
                output[i] = inputs[i].pointAt(rows.column(i), SelectionVector.range(row, count));
            }
            row += count;
            if (context.mayBypassBackend()) {
                results.lend(count, output);
                return MaterializedBatch.borrowing(schema, output, count);
            }
            try (Owner owner = new Owner()) {
                results.take(count, schema, context.backend(), owner, output);
                return MaterializedBatch.borrowing(schema, output, count).owning(owner.pin());
            }
        }

        @Override
        public boolean lendsColumns() {
            return true;
        }
    }
}
