package dev.tufa.exec.span;

import dev.tufa.exec.accumulator.Aggregates;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.type.Schema;
import java.util.Arrays;
import java.util.function.BiConsumer;

/**
 * Computes an aggregate that has a mergeable state. Each frame is a group of {@link Aggregates}, which is filled
 * in the first of three ways that applies, none of whose costs grows in step with the frames' width:
 *
 * <ol>
 *   <li>from the rows themselves, where frames hardly overlap;
 *   <li>from {@link WordFrames}, for counts, sums and extremes that fit a word;
 *   <li>from the nodes of a segment tree, at most two of each level.
 * </ol>
 */
final class MergedStates {
    /** Frames are fed row by row if that reads each row at most this often on average. */
    private static final int MAX_OVERLAP = 2;

    private final Context context;
    private final FrameAggregate aggregate;
    private final Aggregates totals;
    private final Aggregates singles;
    private final Schema stateSchema;
    private final WordFrames words = new WordFrames();
    private final Vector[] combined;
    private MaterializedBatch rows;

    MergedStates(Context context, FrameAggregate aggregate) {
        this.context = context;
        this.aggregate = aggregate;
        this.totals = aggregate.newStates(0);
        this.singles = aggregate.newStates(0);
        this.stateSchema = Schema.unnamed(totals.stateTypes());
        this.combined = Vector.array(stateSchema.size());
        this.rows = MaterializedBatch.borrowing(stateSchema, combined, 0);
    }

    /** Returns a vector that lasts until the next call. */
    Vector results(MaterializedBatch input, Frames frames, LeftOut leftOut) {
        rows = input;
        totals.clear();
        boolean direct = frames.totalSize() <= (long) MAX_OVERLAP * rows.rowCount();
        totals.ensureGroups(frames.count());
        leftOut.addTo(context, totals, frames.count());
        for (Spans piece : frames.pieces()) {
            if (direct) {
                addRows(piece);
            } else if (!addWords(piece)) {
                addTreeNodes(new Spans(piece.starts().clone(), piece.ends().clone()));
            }
        }
        return totals.results(0, frames.count())[0];
    }

    private void addRows(Spans frames) {
        Feed feed = new Feed(context, totals, rows, false);
        for (int frame = 0; frame < frames.count(); frame++) {
            for (int row = frames.starts()[frame], end = frames.ends()[frame]; row < end; row++) {
                feed.add(frame, row);
            }
        }
        feed.flush();
    }

    /** Returns false, having added nothing, unless every state is a total or an extreme in one word. */
    private boolean addWords(Spans frames) {
        AggregateFunction function = aggregate.call().function();
        boolean additive = function == AggregateFunction.COUNT
                || function == AggregateFunction.SUM
                || function == AggregateFunction.AVG;
        boolean picks = function == AggregateFunction.MIN || function == AggregateFunction.MAX;
        if (!(additive || picks)
                || stateSchema.types().stream().anyMatch(type -> type.kind().isBytes())) {
            return false;
        }
        singles.clear();
        singles.ensureGroups(rows.rowCount());
        oneToEachGroup(rows, singles::add);
        Vector[] states = singles.states(0, rows.rowCount());
        for (int i = 0; i < states.length; i++) {
            boolean done = additive
                    ? words.sums(states[i], frames, combined[i])
                    : words.extremes(states[i], function == AggregateFunction.MAX, frames, combined[i]);
            if (!done) {
                return false;
            }
        }
        oneToEachGroup(
                MaterializedBatch.borrowing(stateSchema, combined, frames.count()),
                (groups, batch) -> totals.merge(groups, batch, 0));
        return true;
    }

    private void oneToEachGroup(MaterializedBatch source, BiConsumer<int[], MaterializedBatch> target) {
        int[] groups = new int[Math.min(context.batchRows(), source.rowCount())];
        for (int from = 0; from < source.rowCount(); from += groups.length) {
            context.checkCancelled();
            for (int i = 0; i < groups.length; i++) {
                groups[i] = from + i;
            }
            target.accept(
                    groups,
                    source.select(SelectionVector.range(from, Math.min(groups.length, source.rowCount() - from))));
        }
    }

    /** Climbs the tree a level at a time, for all frames together, so only two levels exist at once. */
    private void addTreeNodes(Spans frames) {
        int[] open = new int[frames.count()];
        Arrays.setAll(open, frame -> frame);
        int openCount = open.length;
        MaterializedBatch level = rows;
        for (boolean isStates = false; ; isStates = true) {
            openCount = addOuterNodes(new Feed(context, totals, level, isStates), frames, open, openCount);
            if (openCount == 0) {
                return;
            }
            int parentCount = level.rowCount() / 2;
            Aggregates parents = aggregate.newStates(parentCount);
            addChildren(new Feed(context, parents, level, isStates), frames, open, openCount, parentCount);
            level = Feed.statesOf(parents, parentCount);
        }
    }

    /** Adds to each open frame its nodes that have no sibling in it, and narrows it to the parents of the others. */
    private static int addOuterNodes(Feed feed, Spans frames, int[] open, int openCount) {
        int[] starts = frames.starts();
        int[] ends = frames.ends();
        int stillOpen = 0;
        for (int i = 0; i < openCount; i++) {
            int frame = open[i];
            int start = starts[frame];
            int end = ends[frame];
            if (start < end) {
                feed.addIf(start & 1, frame, start);
                feed.addIf(end & 1, frame, end - 1);
                starts[frame] = (start + 1) >>> 1;
                ends[frame] = end >>> 1;
                open[stillOpen] = frame;
                stillOpen += (starts[frame] - ends[frame]) >>> 31;
            }
        }
        feed.flush();
        return stillOpen;
    }

    /** Builds only the parents that lie within a frame: any other might overflow where no frame does. */
    private static void addChildren(Feed feed, Spans frames, int[] open, int openCount, int parentCount) {
        int[] reach = new int[parentCount];
        for (int i = 0; i < openCount; i++) {
            int start = frames.starts()[open[i]];
            reach[start] = Math.max(reach[start], frames.ends()[open[i]]);
        }
        for (int parent = 0, covered = 0; parent < parentCount; parent++) {
            covered = Math.max(covered, reach[parent]);
            if (parent < covered) {
                feed.add(parent, 2 * parent);
                feed.add(parent, 2 * parent + 1);
            }
        }
        feed.flush();
    }
}
