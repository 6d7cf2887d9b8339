package dev.tufa.exec.query;

import dev.tufa.exec.buffer.BatchBuffer;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.hash.KeyTable;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Slicer;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Every row of a recursive UNION so far. The latest are in a hash table, which becomes a {@link SeenRun} on disk when
 * it is full. A row that is new to the table waits there until it has been looked for in the runs.
 */
final class SeenRows {
    private final Context context;
    private final Schema schema;
    private final List<Integer> columns;
    private final Reservation tableMemory;
    private final Reservation filterMemory;
    private final Workspace workspace;
    private final List<SeenRun> runs = new ArrayList<>();
    private final int[] numbers;
    private KeyTable table;

    /** The table's rows from here on are waiting. */
    private int settled;

    SeenRows(Context context, Schema schema) {
        this.context = context;
        this.schema = schema;
        this.columns = IntStream.range(0, schema.size()).boxed().toList();
        this.tableMemory = context.reserve();
        this.filterMemory = context.reserve();
        this.workspace = context.workspace().part();
        this.numbers = new int[context.tuning().batchRows()];
        this.table = new KeyTable(schema.types(), workspace);
    }

    /** Runs a round, and appends to {@code newRows} the first of each row that no earlier round had. */
    void addRound(Context round, Flow rows, BatchBuffer newRows) {
        round.drain(rows, () -> {
            Vector[] scratch = Vector.array(columns.size());
            return batch -> add(Vector.readAll(batch, columns, scratch), batch.rowCount(), newRows);
        });
        settle(newRows);
        newRows.finish();
    }

    private synchronized void add(Vector[] values, int count, BatchBuffer newRows) {
        table.insert(values, count, numbers);
        // The next insert may double the arrays, and holds both the old and the new while it does.
        long needed = 3 * table.memorySize();
        if (isTooSmallForRun(needed)) {
            tableMemory.resize(needed);
        } else if (table.memorySize() > HeapSizes.MAX_SAFE_ARRAY_BYTES || !tableMemory.tryResize(needed)) {
            settle(newRows);
            runs.add(new SeenRun(context, rows(), hashes(0), table.memorySize(), filterMemory));
            forgetTable();
        }
    }

    private boolean isTooSmallForRun(long bytes) {
        Tuning tuning = context.tuning();
        return tuning.forceSpill() ? table.size() < tuning.segmentRows() : !BatchBuffer.isWorthSpilling(context, bytes);
    }

    /** Passes on the waiting rows that are in no run. */
    private void settle(BatchBuffer newRows) {
        BitSet old = runs.isEmpty() ? new BitSet(0) : findInRuns();
        MaterializedBatch rows = rows();
        int step = Slicer.rowsThatFit(table.memorySize() / Math.max(1, table.size()), numbers.length);
        for (int from = settled; from < table.size(); from += step) {
            int count = 0;
            for (int row = from; row < Math.min(from + step, table.size()); row++) {
                numbers[count] = row;
                count += old.get(row - settled) ? 0 : 1;
            }
            newRows.accept(rows.select(SelectionVector.borrow(numbers, count)));
        }
        settled = table.size();
    }

    /** Returns the waiting rows that some run has, counted from the first that waits. */
    private BitSet findInRuns() {
        BitSet found = new BitSet();
        long[] waiting = hashes(settled);
        Vector[] scratch = Vector.array(columns.size());
        long[] hashScratch = new long[numbers.length];
        for (SeenRun run : runs) {
            run.readLikely(waiting, batch -> {
                table.find(Vector.readAll(batch, columns, scratch), batch.rowCount(), hashScratch, numbers);
                for (int row = 0; row < batch.rowCount(); row++) {
                    if (numbers[row] >= settled) {
                        found.set(numbers[row] - settled);
                    }
                }
            });
        }
        return found;
    }

    private MaterializedBatch rows() {
        return MaterializedBatch.borrowing(
                schema, columns.stream().map(table::key).toArray(Column[]::new), table.size());
    }

    private long[] hashes(int from) {
        return rows().select(SelectionVector.range(from, table.size() - from)).hashRows();
    }

    private void forgetTable() {
        workspace.close();
        table = new KeyTable(schema.types(), workspace);
        settled = 0;
        tableMemory.close();
    }

    void release() {
        forgetTable();
        runs.forEach(SeenRun::close);
        runs.clear();
        filterMemory.close();
    }
}
