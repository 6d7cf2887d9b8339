package dev.tufa.exec.window;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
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

    private final Context context;
    private final PlanNode.Window node;
    private final Map<WindowCall.Frame, Framing> framings;
    private final BatchReader sorted;
    private final Schema schema;
    private final Reservation reservation;
    private final int[] usedColumns;
    private final Vector scratch = new Vector();

    /** The chunk's rows, as the backend built them. They become the first columns of the output. */
    private final Deque<MaterializedBatch> batches = new ArrayDeque<>();

    /** The same rows of the columns that keys and calls use, each in one vector. The other vectors stay empty. */
    private final Vector[] columns;

    private final List<Vector> results = new ArrayList<>();
    private final Set<Object> countedBuffers = Sets.newIdentityHashSet();
    private int rowCount;
    private int rowsEmitted;
    private long batchBytes;

    /** Borrowed rows that were read with the last chunk and belong to the next. */
    private @Nullable MaterializedBatch leftOver;

    WindowReader(Context context, PlanNode.Window node, Map<WindowCall.Frame, Framing> framings, BatchReader sorted) {
        this.context = context;
        this.node = node;
        this.framings = framings;
        this.sorted = sorted;
        this.schema = Schema.unnamed(node.types());
        this.reservation = context.reserve();
        this.usedColumns = usedColumns(node);
        this.columns = Vector.array(schema.size() - node.calls().size());
    }

    private static int[] usedColumns(PlanNode.Window node) {
        Set<Integer> used = new HashSet<>(node.partitionKeys());
        node.orderKeys().forEach(key -> used.add(key.column()));
        for (WindowCall call : node.calls()) {
            used.addAll(call.arguments());
            if (call.aggregate() != null) {
                used.addAll(call.aggregate().arguments());
                used.add(call.aggregate().filter());
            }
        }
        used.remove(AggregateCall.NO_FILTER);
        return Ints.toArray(used);
    }

    @Override
    public @Nullable MaterializedBatch next() {
        if (batches.isEmpty()) {
            load();
            if (rowCount == 0) {
                return null;
            }
            evaluate();
        }
        return withResults(batches.remove());
    }

    /** Reads up to the last end of a partition in the first batch that has one. */
    private void load() {
        rowCount = 0;
        rowsEmitted = 0;
        batchBytes = 0;
        results.clear();
        countedBuffers.clear();
        for (int column : usedColumns) {
            columns[column].clear(schema.type(column));
        }
        if (leftOver != null) {
            keep(leftOver);
            leftOver = null;
        }
        for (MaterializedBatch batch = sorted.next(); batch != null; batch = sorted.next()) {
            context.checkCancelled();
            int start = startOfLastPartition(batch);
            if (start < 0) {
                keep(batch);
                continue;
            }
            if (start > 0) {
                keep(batch.select(batch.selection().slice(0, start)));
            }
            leftOver = batch.select(batch.selection().slice(start, batch.rowCount() - start));
            return;
        }
    }

    /** Returns the row at which the batch's last partition starts, or -1 if no partition ends before it. */
    private int startOfLastPartition(MaterializedBatch batch) {
        int start = -1;
        for (int column : node.partitionKeys()) {
            Vector keys = batch.read(column, scratch);
            int last = keys.count() - 1;
            int row = last;
            while (row > Math.max(0, start) && Spans.same(keys, row - 1, keys, last)) {
                row--;
            }
            if (row > 0 || (rowCount > 0 && !Spans.same(columns[column], rowCount - 1, keys, last))) {
                start = Math.max(start, row);
            }
        }
        return start;
    }

    private void keep(MaterializedBatch batch) {
        MaterializedBatch copy = context.materialize(batch);
        batches.add(copy);
        batchBytes += copy.memorySize(countedBuffers);
        rowCount += batch.rowCount();
        long bytes = batchBytes + (long) WORKING_BYTES_PER_ROW * rowCount;
        for (int column : usedColumns) {
            columns[column].append(batch.read(column, scratch));
            bytes += columns[column].memorySize();
        }
        reservation.resize(bytes);
    }

    private void evaluate() {
        Chunk chunk = new Chunk(node, columns, rowCount, framings);
        for (WindowCall call : node.calls()) {
            context.checkCancelled();
            Vector result = evaluate(call, chunk);
            results.add(result);
            reservation.grow(result.memorySize());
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
            case FIRST_VALUE -> Picks.first(call, chunk);
            case LAST_VALUE -> Picks.last(call, chunk);
            case NTH_VALUE -> Picks.nth(call, chunk);
            case AGGREGATE ->
                new FrameAggregation(context, reservation, requireNonNull(call.aggregate()), chunk)
                        .over(chunk.frames(call.frame()));
        };
    }

    private MaterializedBatch withResults(MaterializedBatch batch) {
        try (Owner owner = new Owner()) {
            owner.onRelease(batch::close);
            Column[] output = new Column[schema.size()];
            for (int i = 0; i < columns.length; i++) {
                output[i] = batch.column(i);
            }
            SelectionVector rows = SelectionVector.range(rowsEmitted, batch.rowCount());
            for (int i = columns.length; i < output.length; i++) {
                Vector values = results.get(i - columns.length).read(rows, scratch);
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
        sorted.close();
        reservation.close();
    }
}
