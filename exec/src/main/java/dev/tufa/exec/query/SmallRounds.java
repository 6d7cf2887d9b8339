package dev.tufa.exec.query;

import dev.tufa.exec.buffer.StagedRows;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Chain;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Slicer;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs rounds of a few rows each on one thread, with one set of operators, and hands on the rows of many together. So it
 * runs ahead of the reader, by at most as many rounds as have been asked for. A round that fails or grows large is
 * dropped, to be run in the ordinary way if the reader ever gets there.
 */
final class SmallRounds {
    static final int MAX_ROWS = 256;
    private static final long MAX_BYTES = 64 << 10;

    private final Context context;
    private final Schema schema;
    private final Chain step;
    /** A copy of the round before, since the rows grow while the operators read it. */
    private final StagedRows input;

    private Chain.@Nullable Runner runner;

    /**
     * Some rounds, of which the last is empty if the recursion has ended.
     *
     * @param last the rows of the last round, which are also the last of all the rows
     */
    record Rounds(int count, MaterializedBatch rows, MaterializedBatch last) {}

    SmallRounds(Context context, Schema schema, Chain step) {
        this.context = context;
        this.schema = schema;
        this.step = step;
        this.input = new StagedRows(schema, Workspace.NONE);
    }

    /** Runs up to {@code most} rounds after the given one, and perhaps none. */
    Rounds run(List<Split> working, long most) {
        StagedRows rows = new StagedRows(schema, Workspace.NONE);
        working.forEach(split -> context.feed(split, batch -> tryAppend(rows, batch)));
        int first = rows.rowCount() == Recursion.rowCount(working) ? rows.rowCount() : 0;
        int from = 0;
        int to = first;
        int count = 0;
        for (; count < most && from < to && to - first < context.batchRows(); count++) {
            if (!runRound(rows, from, to)) {
                break;
            }
            from = to;
            to = rows.rowCount();
        }
        return new Rounds(count, between(rows, first, to), between(rows, from, to));
    }

    private static MaterializedBatch between(StagedRows rows, int from, int to) {
        return rows.batch().select(SelectionVector.range(from, to - from));
    }

    /** Appends the next round, or returns false, perhaps having appended some of it. */
    private boolean runRound(StagedRows rows, int from, int to) {
        if (to - from > Math.min(MAX_ROWS, context.batchRows())) {
            return false;
        }
        Chain.Runner operators = runner == null ? step.runner(context) : runner;
        runner = null;
        input.clear();
        input.append(between(rows, from, to));
        try {
            operators.start(input.batch());
            for (MaterializedBatch batch = operators.next(); batch != null; batch = operators.next()) {
                if (rows.rowCount() + batch.rowCount() - to > MAX_ROWS || !tryAppend(rows, batch)) {
                    return false;
                }
            }
        } catch (TufaException _raisedAgainIfTheReaderGetsThere) {
            return false;
        }
        runner = operators;
        return true;
    }

    /** The rows are not reserved, so they must stay small. */
    private static boolean tryAppend(StagedRows rows, MaterializedBatch batch) {
        boolean fits = rows.usedBytes() + batch.rowCount() * Slicer.stringBytesInRow(batch) <= MAX_BYTES;
        if (fits) {
            rows.append(batch);
        }
        return fits;
    }
}
