package dev.tufa.exec.pipeline;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pushes one morsel at a time through one worker's operators. It can be left after any batch, and resumed. */
final class Driver implements AutoCloseable {
    private final Context context;
    private final Sifter sifter;
    private final Stages operators;
    private final LongConsumer progress;
    private @Nullable BatchReader reader;
    private @Nullable MaterializedBatch source;
    /** What is left of the morsel's estimate. A morsel counts as just that much, whatever it turns out to hold. */
    private long uncountedRows;

    Driver(Context context, Pipeline pipeline) {
        this(context, pipeline, rows -> {});
    }

    /** Tells {@code progress} of the rows that it reads from its morsels. */
    Driver(Context context, Pipeline pipeline, LongConsumer progress) {
        this.context = context;
        this.progress = progress;
        List<Operator> chain = new ArrayList<>();
        for (Supplier<Operator> operator : pipeline.operators()) {
            chain.add(operator.get());
            if (context.tuning().poisonScratch() && chain.size() >= pipeline.filters()) {
                chain.add(new ScratchPoisoner());
            }
        }
        this.sifter = new Sifter(context, chain.subList(0, pipeline.filters()), this::count);
        this.operators = new Stages(context, chain.subList(pipeline.filters(), chain.size()), this::nextBatch);
    }

    void open(Split split) {
        close();
        reader = split.open(context.backend());
        uncountedRows = split.estimatedRows();
    }

    /** Takes one borrowed batch, which is small enough as it is, as the morsel. */
    void open(MaterializedBatch rows) {
        close();
        source = rows;
        sifter.open(rows, rows.rowCount(), false);
    }

    /** Returns the next borrowed output, or null at the end of the morsel. */
    @Nullable
    MaterializedBatch next() {
        return operators.next();
    }

    private @Nullable MaterializedBatch nextBatch() {
        MaterializedBatch batch = sifter.next();
        while (batch == null) {
            closeSource();
            source = reader == null ? null : reader.next();
            if (reader == null || source == null) {
                count(uncountedRows);
                close();
                return null;
            }
            if (!reader.lendsColumns()) {
                context.checkBackend(source);
            }
            sifter.open(source, Slicer.rowsThatFit(source, context.tuning().batchRows()), !reader.lendsColumns());
            batch = sifter.next();
        }
        return batch;
    }

    private void count(long rows) {
        long counted = Math.min(rows, uncountedRows);
        uncountedRows -= counted;
        progress.accept(counted);
    }

    private void closeSource() {
        sifter.close();
        if (source != null) {
            source.close();
        }
        source = null;
    }

    @Override
    public void close() {
        closeSource();
        if (reader != null) {
            reader.close();
        }
        reader = null;
        operators.reset();
    }
}
