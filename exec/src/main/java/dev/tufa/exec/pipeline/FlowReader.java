package dev.tufa.exec.pipeline;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Runs a flow on the thread that reads it, and lends its batches, so that a whole flow can be another's morsel. */
public final class FlowReader implements BatchReader {
    private final Context context;
    private final Flow flow;
    private Iterator<Split> splits = Collections.emptyIterator();
    private @Nullable Driver driver;

    public FlowReader(Context context, Flow flow) {
        this.context = context;
        this.flow = flow;
    }

    @Override
    public @Nullable MaterializedBatch next() {
        while (true) {
            MaterializedBatch batch = driver == null ? null : driver.next();
            if (batch != null) {
                return batch;
            } else if (driver != null && splits.hasNext()) {
                driver.open(splits.next());
            } else if (!startPipeline()) {
                return null;
            }
        }
    }

    private boolean startPipeline() {
        close();
        Pipeline pipeline = flow.next();
        if (pipeline != null) {
            splits = pipeline.splits().iterator();
            driver = new Driver(context, pipeline);
        }
        return pipeline != null;
    }

    @Override
    public boolean lendsColumns() {
        return true;
    }

    @Override
    public void close() {
        if (driver != null) {
            driver.close();
        }
        driver = null;
    }
}
