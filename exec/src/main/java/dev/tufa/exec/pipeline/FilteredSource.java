package dev.tufa.exec.pipeline;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.Split;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A scan taken apart into its splits and its filters, for an operator that chooses which of the rows to read. */
public final class FilteredSource {
    private final Pipeline pipeline;

    /** Consumes a flow of one pipeline, in which every operator only narrows the selection. */
    public FilteredSource(Flow scan) {
        this.pipeline = requireNonNull(scan.next());
        checkArgument(pipeline.filters() == pipeline.operators().size(), "the flow does more than filter");
    }

    public List<Split> splits() {
        return pipeline.splits();
    }

    /** Returns all the filters as one worker's operator, whose output has the positions of its input. */
    public Operator newFilter(Context context) {
        Queue<MaterializedBatch> input = new ArrayDeque<>(1);
        Stages filters = new Stages(context, Lists.transform(pipeline.operators(), Supplier::get), input::poll);
        return new Operator() {
            @Override
            public @Nullable MaterializedBatch push(MaterializedBatch rows) {
                input.add(rows);
                filters.reset();
                return filters.next();
            }

            @Override
            public @Nullable MaterializedBatch resume() {
                return filters.next();
            }
        };
    }
}
