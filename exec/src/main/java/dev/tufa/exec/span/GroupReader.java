package dev.tufa.exec.span;

import com.google.common.base.Suppliers;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads sorted rows a chunk at a time, and emits the keys and aggregates of each group. */
final class GroupReader implements BatchReader {
    private final Context context;
    private final List<Integer> keys;
    private final Schema schema;
    private final ChunkReader chunk;
    private final Reservation working;
    private final Reservation longResults;
    private final List<FrameAggregate> aggregates;
    private ResultColumns results = new ResultColumns(List.of());
    private int groupsLeft;
    private boolean owesGroup;

    /**
     * Takes over the reader.
     *
     * @param owesGroup whether there is a group even if there are no rows
     */
    GroupReader(
            Context context,
            BatchReader sorted,
            List<Type> types,
            List<Integer> keys,
            List<AggregateCall> calls,
            Schema schema,
            boolean owesGroup) {
        Set<Integer> all = IntStream.range(0, types.size()).boxed().collect(Collectors.toSet());
        this.context = context;
        this.keys = keys;
        this.schema = schema;
        this.chunk = new ChunkReader(context, sorted, types, keys, all, false);
        this.working = context.reserve();
        this.longResults = context.reserve();
        this.aggregates = calls.stream()
                .map(call -> new FrameAggregate(context, longResults, call, types))
                .toList();
        this.owesGroup = owesGroup;
    }

    @Override
    public @Nullable MaterializedBatch next() {
        if (groupsLeft == 0) {
            results = new ResultColumns(List.of());
            working.close();
            if (!chunk.next() && !owesGroup) {
                return null;
            }
            owesGroup = false;
            evaluate();
        }
        int count = results.available(groupsLeft);
        groupsLeft -= count;
        try (Owner owner = new Owner()) {
            Column[] output = new Column[schema.size()];
            results.take(count, schema, context.backend(), owner, output);
            return MaterializedBatch.borrowing(schema, output, count).owning(owner.pin());
        }
    }

    private void evaluate() {
        boolean whole = !chunk.isSpilled() && Allowance.tryWhole(context, working, wholeBytes(chunk.rows()));
        long share = whole ? 0 : Allowance.forPortions(context, working, chunk) / aggregates.size();
        MaterializedBatch rows = chunk.rows();
        Spans groups = Marks.ofRunStarts(context, working, rows, keys, null).runs();
        List<Supplier<Vector>> columns = new ArrayList<>();
        keys.forEach(key -> columns.add(Suppliers.ofInstance(KeptRows.gather(rows.column(key), groups.starts()))));
        for (FrameAggregate aggregate : aggregates) {
            FrameValues values = whole ? aggregate.whole(working, rows) : aggregate.inPortions(working, rows, share);
            columns.add(values.over(Frames.of(groups)));
        }
        results = new ResultColumns(columns);
        groupsLeft = groups.count();
    }

    /** A concatenation keeps its working memory while its results are taken; the other calls run one at a time. */
    private long wholeBytes(MaterializedBatch rows) {
        long kept = 0;
        long most = 0;
        for (FrameAggregate aggregate : aggregates) {
            long bytes = aggregate.bytesPerRow(rows, false);
            kept += aggregate.isConcatenation() ? bytes : 0;
            most = Math.max(most, aggregate.isConcatenation() ? 0 : bytes);
        }
        return (kept + most) * rows.rowCount();
    }

    @Override
    public void close() {
        chunk.close();
        working.close();
        longResults.close();
    }
}
