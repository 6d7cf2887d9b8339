package dev.tufa.exec.pipeline;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pushes one morsel at a time through one worker's operators. It can be left after any batch, and resumed. */
final class Driver implements AutoCloseable {
    private final Context context;
    private final Operator[] operators;
    private final Progress.Step step;
    private @Nullable BatchReader reader;
    private @Nullable MaterializedBatch source;
    private int sourceRow;
    private int sliceRows;
    /** How many operators, from the first, may have more output for their present input. */
    private int pending;
    /** What is left of the morsel's estimate. A morsel counts as just that much, whatever it turns out to hold. */
    private long uncountedRows;

    Driver(Context context, Pipeline pipeline, Progress.Step step) {
        this.context = context;
        this.step = step;
        List<Operator> chain = new ArrayList<>();
        for (Supplier<Operator> operator : pipeline.operators()) {
            chain.add(operator.get());
            if (context.tuning().poisonScratch()) {
                chain.add(new ScratchPoisoner());
            }
        }
        this.operators = chain.toArray(new Operator[0]);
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
        sliceRows = rows.rowCount();
    }

    /** Returns the next borrowed output, or null at the end of the morsel. */
    @Nullable
    MaterializedBatch next() {
        while (true) {
            context.checkCancelled();
            MaterializedBatch batch = pending == 0 ? nextSlice() : operators[pending - 1].resume();
            if (batch == null) {
                if (pending == 0) {
                    return null;
                }
                pending--;
            }
            while (batch != null && pending < operators.length) {
                batch = operators[pending].push(batch);
                pending += batch == null ? 0 : 1;
            }
            if (batch != null) {
                return batch;
            }
        }
    }

    private @Nullable MaterializedBatch nextSlice() {
        while (source == null || sourceRow == source.rowCount()) {
            closeSource();
            source = reader == null ? null : reader.next();
            if (source == null) {
                count(uncountedRows);
                close();
                return null;
            }
            if (reader != null && !reader.lendsColumns()) {
                context.checkBackend(source);
            }
            sliceRows = Slicer.rowsThatFit(source, context.tuning().batchRows());
        }
        int length = Math.min(sliceRows, source.rowCount() - sourceRow);
        sourceRow += length;
        count(Math.min(length, uncountedRows));
        return source.select(source.selection().slice(sourceRow - length, length));
    }

    private void count(long rows) {
        uncountedRows -= rows;
        step.advance(rows);
    }

    private void closeSource() {
        if (source != null) {
            source.close();
        }
        source = null;
        sourceRow = 0;
    }

    @Override
    public void close() {
        closeSource();
        if (reader != null) {
            reader.close();
        }
        reader = null;
        pending = 0;
    }
}
