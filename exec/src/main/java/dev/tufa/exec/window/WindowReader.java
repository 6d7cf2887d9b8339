package dev.tufa.exec.window;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.span.ChunkReader;
import dev.tufa.exec.span.FrameAggregates;
import dev.tufa.exec.span.Frames;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads sorted rows a chunk at a time, and hands them on with the calls' results. */
final class WindowReader implements BatchReader {
    /** The bounds of a row's partition, peers and frame, and the arrays that one call needs while it is computed. */
    private static final int WORKING_BYTES_PER_ROW = 48;

    /** The further pieces of a frame with EXCLUDE, and their copies. */
    private static final int EXCLUSION_BYTES_PER_ROW = 40;

    private final Context context;
    private final PlanNode.Window node;
    private final Map<WindowCall.Frame, Framing> framings;
    private final ChunkReader rows;
    private final Schema schema;
    private final Reservation reservation;
    private final Vector scratch = new Vector();

    /** The chunk's rows, as the backend built them. They become the first columns of the output. */
    private final Deque<MaterializedBatch> batches = new ArrayDeque<>();

    private final List<Vector> results = new ArrayList<>();
    private final Set<Object> countedBuffers = Sets.newIdentityHashSet();
    private int rowsEmitted;
    private long batchBytes;

    WindowReader(Context context, PlanNode.Window node, Map<WindowCall.Frame, Framing> framings, BatchReader sorted) {
        this.context = context;
        this.node = node;
        this.framings = framings;
        this.rows = new ChunkReader(context, sorted, node.input().types(), node.partitionKeys(), usedColumns(node));
        this.schema = Schema.unnamed(node.types());
        this.reservation = context.reserve();
    }

    private static Set<Integer> usedColumns(PlanNode.Window node) {
        Set<Integer> used = new HashSet<>(node.partitionKeys());
        node.orderKeys().forEach(key -> used.add(key.column()));
        for (WindowCall call : node.calls()) {
            used.addAll(call.arguments());
            if (call.aggregate() != null) {
                used.addAll(call.aggregate().columns());
            }
        }
        return used;
    }

    @Override
    public @Nullable MaterializedBatch next() {
        if (batches.isEmpty()) {
            if (!load()) {
                return null;
            }
            evaluate();
        }
        return withResults(batches.remove());
    }

    private boolean load() {
        rowsEmitted = 0;
        batchBytes = 0;
        results.clear();
        countedBuffers.clear();
        return rows.next(this::keep);
    }

    private void keep(MaterializedBatch batch) {
        MaterializedBatch copy = context.materialize(batch);
        batches.add(copy);
        batchBytes += copy.memorySize(countedBuffers);
        reservation.resize(batchBytes + (long) WORKING_BYTES_PER_ROW * rows.rowCount());
    }

    private void evaluate() {
        if (node.calls().stream().anyMatch(call -> call.frame().exclusion() != WindowCall.Exclusion.NO_OTHERS)) {
            reservation.grow((long) EXCLUSION_BYTES_PER_ROW * rows.rowCount());
        }
        Chunk chunk = new Chunk(node, rows, framings);
        for (WindowCall call : node.calls()) {
            context.checkCancelled();
            Vector result = evaluate(call, chunk);
            results.add(result);
            if (call.aggregate() == null) {
                reservation.grow(result.memorySize());
            }
        }
    }

    private Vector evaluate(WindowCall call, Chunk chunk) {
        return switch (call.operation()) {
            case ROW_NUMBER -> Rankings.rowNumber(call, chunk);
            case RANK -> Rankings.rank(call, chunk);
            case DENSE_RANK -> Rankings.denseRank(call, chunk);
            case PERCENT_RANK -> Rankings.percentRank(call, chunk);
            case CUME_DIST -> Rankings.cumulativeDistribution(call, chunk);
            case NTILE -> Rankings.ntile(call, chunk);
            case LAG -> Picks.shifted(call, chunk, -1);
            case LEAD -> Picks.shifted(call, chunk, 1);
            case FIRST_VALUE -> Picks.atEdge(call, chunk, false);
            case LAST_VALUE -> Picks.atEdge(call, chunk, true);
            case NTH_VALUE -> Picks.nth(call, chunk);
            case AGGREGATE -> aggregate(requireNonNull(call.aggregate()), chunk.frames(call.frame()));
        };
    }

    /** Computes a run of equal frames once. */
    private Vector aggregate(AggregateCall call, Frames rowFrames) {
        int[] frameOfRow = new int[rowFrames.count()];
        Frames frames = rowFrames.distinct(frameOfRow);
        Vector values = new FrameAggregates(context, reservation, rows).over(call, frames);
        if (frames.count() == frameOfRow.length) {
            return values;
        }
        Vector repeated = values.read(SelectionVector.borrow(frameOfRow, frameOfRow.length), new Vector());
        reservation.grow(repeated.memorySize());
        return repeated;
    }

    private MaterializedBatch withResults(MaterializedBatch batch) {
        try (Owner owner = new Owner()) {
            owner.onRelease(batch::close);
            int inputCount = schema.size() - results.size();
            Column[] output = new Column[schema.size()];
            for (int i = 0; i < inputCount; i++) {
                output[i] = batch.column(i);
            }
            SelectionVector range = SelectionVector.range(rowsEmitted, batch.rowCount());
            for (int i = inputCount; i < output.length; i++) {
                Vector values = results.get(i - inputCount).read(range, scratch);
                output[i] = context.backend().copy(schema.type(i), values, owner);
            }
            rowsEmitted += batch.rowCount();
            return MaterializedBatch.borrowing(schema, output, batch.rowCount()).owning(owner.pin());
        }
    }

    @Override
    public void close() {
        batches.forEach(MaterializedBatch::close);
        batches.clear();
        rows.close();
        reservation.close();
    }
}
