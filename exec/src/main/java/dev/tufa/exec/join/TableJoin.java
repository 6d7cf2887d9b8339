package dev.tufa.exec.join;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Slicer;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Joins left rows to right rows that are in memory: all of a join's, or one part or block of them. */
record TableJoin(Context context, JoinShape shape, Probe.InList inList) {
    /** Makes a table of the right rows, which it releases. {@code earlier} is null unless they are one of many blocks. */
    Flow run(List<BuildRows> right, HashJoin.LeftInput left, @Nullable LeftMatches earlier) {
        Reservation reservation = context.reserve();
        long rowCount = 0;
        for (BuildRows share : right) {
            share.handOver(reservation);
            rowCount += share.rows().rowCount();
        }
        Tasks tasks = rowCount > DealtRows.chunkRows(context) ? Tasks.onWorkers(context) : Tasks.inTurn(context);
        JoinTable table = new JoinTable(
                context, shape, Lists.transform(right, share -> share.rows().batch()), reservation, tasks);
        right.forEach(BuildRows::release);
        return run(table, left, earlier);
    }

    /** Takes over a table whose shares are gone. */
    Flow run(JoinTable table, HashJoin.LeftInput left, @Nullable LeftMatches earlier) {
        table.trimReservation();
        BuildMatches matches = new BuildMatches(context, shape, table);
        RangeIndex index = RangeIndex.of(context, shape, table);
        OpenLinks open = matches.openLinks(index);
        Flow input = left.open(filters(table, left));
        Flow output = input.then(() -> new Probe(this, candidates(table, index, open), matches, earlier));
        if (shape.kind().emitsPairs()) {
            output = Slicer.after(output, shape.outputSchema().types());
        }
        output = shape.tracksBuildMatches()
                ? output.followedBy(matches::remainder)
                : output.clusteredOn(clustered(input, table.isUnique() && earlier == null));
        return output.afterwards(table::release);
    }

    private Candidates candidates(JoinTable table, @Nullable RangeIndex index, @Nullable OpenLinks open) {
        RangeIndex.Search search = index == null ? null : index.new Search(context);
        return new Candidates(table, search, open, shape.probeKeys(), shape.needsOnePair(), context.batchRows());
    }

    private List<Map.Entry<Integer, Supplier<KeyFilter>>> filters(JoinTable table, HashJoin.LeftInput left) {
        List<Map.Entry<Integer, Supplier<KeyFilter>>> filters = new ArrayList<>();
        for (int i = 0; i < shape.keys().size(); i++) {
            int index = i;
            if (shape.canFilterLeft(index, table.keys(index))) {
                int column = shape.keys().get(index).left();
                Supplier<KeyFilter> filter = () -> table.filter(index, () -> left.sortedRows(column));
                filters.add(Map.entry(column, Suppliers.memoize(() -> context.timed(filter))));
            }
        }
        return filters;
    }

    /** A probe keeps the order of the left rows, unless it emits the unmatched ones apart from the pairs. */
    private IntPredicate clustered(Flow input, boolean padsInPlace) {
        IntPredicate inPairs = input.clusteredAmong(shape.probeSources());
        return shape.kind() != JoinKind.LEFT
                ? inPairs
                : output -> padsInPlace && shape.outputs().get(output) < shape.probeWidth() && inPairs.test(output);
    }
}
