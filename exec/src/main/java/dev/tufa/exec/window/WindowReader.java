package dev.tufa.exec.window;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.span.ChunkReader;
import dev.tufa.exec.span.ResultColumns;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads sorted rows a chunk at a time, and hands them on with the calls' results. */
final class WindowReader implements BatchReader {
    private static final List<Supplier<Vector>> NO_CALLS = List.of();

    private final Context context;
    private final ChunkReader rows;
    private final WindowCalls calls;
    private final Schema schema;

    /** Rows of the chunk as the backend built them, which become the first columns of the output. */
    private @Nullable MaterializedBatch input;

    private int inputRow;
    private ResultColumns results = new ResultColumns(NO_CALLS);
    private int chunkRow;
    private int blockEnd;

    WindowReader(Context context, PlanNode.Window node, Map<WindowCall.Frame, Framing> framings, BatchReader sorted) {
        this.context = context;
        this.rows =
                new ChunkReader(context, sorted, node.input().types(), node.partitionKeys(), usedColumns(node), true);
        this.calls = new WindowCalls(context, node, framings);
        this.schema = Schema.unnamed(node.types());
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
        if (input == null || inputRow == input.rowCount()) {
            closeInput();
            input = nextInput();
            if (input == null) {
                return null;
            }
        }
        if (chunkRow == blockEnd) {
            results = new ResultColumns(NO_CALLS);
            results = calls.evaluate(chunkRow);
            blockEnd = calls.endOfBlock(chunkRow);
        }
        return withResults(input, results.available(Math.min(input.rowCount() - inputRow, blockEnd - chunkRow)));
    }

    private @Nullable MaterializedBatch nextInput() {
        MaterializedBatch batch = rows.nextBatch();
        if (batch != null) {
            return batch;
        }
        results = new ResultColumns(NO_CALLS);
        chunkRow = 0;
        blockEnd = 0;
        calls.end();
        if (!rows.next()) {
            return null;
        }
        calls.start(rows);
        return rows.nextBatch();
    }

    private MaterializedBatch withResults(MaterializedBatch batch, int count) {
        try (Owner owner = new Owner()) {
            owner.onRelease(batch.retain()::close);
            Column[] output = new Column[schema.size()];
            for (int i = 0; i < batch.columnCount(); i++) {
                output[i] = count == batch.rowCount()
                        ? batch.column(i)
                        : batch.column(i).slice(inputRow, count);
            }
            results.take(count, schema, context.backend(), owner, output);
            inputRow += count;
            chunkRow += count;
            return MaterializedBatch.borrowing(schema, output, count).owning(owner.pin());
        }
    }

    private void closeInput() {
        if (input != null) {
            input.close();
        }
        input = null;
        inputRow = 0;
    }

    @Override
    public void close() {
        closeInput();
        calls.close();
        rows.close();
    }
}
