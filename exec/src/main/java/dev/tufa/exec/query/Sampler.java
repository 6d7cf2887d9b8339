package dev.tufa.exec.query;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Constants;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Passes on each row of a split with the same chance. The choice depends on the seed alone, not on the workers. */
final class Sampler implements BatchReader {
    private final BatchReader reader;
    private final SplittableRandom random;
    private final double logOfMiss;
    private long toSkip;
    private @Nullable MaterializedBatch current;

    private Sampler(BatchReader reader, double fraction, long seed) {
        this.reader = reader;
        this.random = new SplittableRandom(seed);
        this.logOfMiss = Math.log1p(-fraction);
        this.toSkip = gap();
    }

    static Flow sample(Context context, List<Split> table, PlanNode.Sample node) {
        if (!(Constants.evaluate(node.percent(), context.bindings()) instanceof Double percent
                && percent >= 0
                && percent <= 100)) {
            throw new TufaException(SqlState.INVALID_SAMPLE_SIZE, "TABLESAMPLE needs a percentage from 0 to 100");
        }
        if (!(Constants.evaluate(node.seed(), context.bindings()) instanceof Double seed)) {
            throw new TufaException(SqlState.INVALID_SAMPLE_SEED, "the seed of REPEATABLE must not be NULL");
        }
        SplittableRandom seeds = new SplittableRandom(Double.doubleToLongBits(seed));
        List<Split> splits = new ArrayList<>();
        for (Split split : percent == 0 ? List.<Split>of() : table) {
            long own = seeds.nextLong();
            splits.add(Split.of(
                    split.estimatedRows(), () -> new Sampler(split.open(context.backend()), percent / 100, own)));
        }
        return Flow.of(splits);
    }

    /** Draws how many rows miss before the next one is taken, so that only those taken cost anything. */
    private long gap() {
        return (long) Math.min(Math.log1p(-random.nextDouble()) / logOfMiss, 1e18);
    }

    @Override
    public @Nullable MaterializedBatch next() {
        closeCurrent();
        MaterializedBatch batch = reader.next();
        current = batch;
        if (batch == null) {
            return null;
        }
        int[] positions = new int[batch.rowCount()];
        int count = 0;
        for (; toSkip < positions.length; toSkip += 1 + gap()) {
            positions[count++] = batch.selection().position((int) toSkip);
        }
        toSkip -= positions.length;
        return batch.select(SelectionVector.borrow(positions, count));
    }

    @Override
    public boolean lendsColumns() {
        return reader.lendsColumns();
    }

    private void closeCurrent() {
        if (current != null) {
            current.close();
        }
    }

    @Override
    public void close() {
        closeCurrent();
        reader.close();
    }
}
