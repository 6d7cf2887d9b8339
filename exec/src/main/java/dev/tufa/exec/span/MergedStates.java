package dev.tufa.exec.span;

import dev.tufa.exec.accumulator.Aggregates;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.type.Schema;
import java.util.Arrays;

/**
 * Computes an aggregate that has a mergeable state. Each frame is a group of {@link Aggregates}, which is filled
 * in the first of three ways that applies, none of whose costs grows in step with the frames' width:
 *
 * <ol>
 *   <li>from the rows themselves, where frames hardly overlap;
 *   <li>from differences of running totals, for counts and exact sums;
 *   <li>from the nodes of a segment tree, at most two of each level.
 * </ol>
 */
final class MergedStates {
    /** Frames are fed row by row if that reads each row at most this often on average. */
    private static final int MAX_OVERLAP = 2;

    private final Context context;
    private final FrameAggregate aggregate;
    private final MaterializedBatch rows;
    private final Aggregates totals;
    private final Schema stateSchema;

    MergedStates(Context context, FrameAggregate aggregate, MaterializedBatch rows) {
        this.context = context;
        this.aggregate = aggregate;
        this.rows = rows;
        this.totals = aggregate.newStates(0);
        this.stateSchema = Schema.unnamed(totals.stateTypes());
    }

    Vector results(Frames frames, LeftOut leftOut) {
        boolean direct = frames.totalSize() <= (long) MAX_OVERLAP * rows.rowCount();
        totals.ensureGroups(frames.count());
        leftOut.addTo(context, totals, frames.count());
        for (Spans piece : frames.pieces()) {
            if (direct) {
                addRows(piece);
            } else if (!addDifferences(piece)) {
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

    /** Returns false, having added nothing, unless every state is a total that can be subtracted in one word. */
    private boolean addDifferences(Spans frames) {
        AggregateFunction function = aggregate.call().function();
        boolean additive = function == AggregateFunction.COUNT
                || function == AggregateFunction.SUM
                || function == AggregateFunction.AVG;
        if (!additive
                || !stateSchema.types().stream().allMatch(type -> type.kind().isExactWord())) {
            return false;
        }
        Aggregates singles = aggregate.newStates(rows.rowCount());
        feedEach(new Feed(context, singles, rows, false), rows.rowCount());
        Vector[] states = singles.states(0, rows.rowCount());
        long[] running = new long[rows.rowCount() + 1];
        for (Vector state : states) {
            if (state.highs() != null || !accumulate(state.words(), running)) {
                return false;
            }
            long[] differences = state.resetWords(state.type(), frames.count());
            for (int frame = 0; frame < frames.count(); frame++) {
                differences[frame] = running[frames.ends()[frame]] - running[frames.starts()[frame]];
            }
        }
        feedEach(
                new Feed(context, totals, MaterializedBatch.borrowing(stateSchema, states, frames.count()), true),
                frames.count());
        return true;
    }

    /** Writes the total of the words before each place, and returns whether any two totals' difference fits a word. */
    private static boolean accumulate(long[] words, long[] running) {
        long total = 0;
        long magnitudes = 0;
        for (int i = 1; i < running.length; i++) {
            long word = words[i - 1];
            total += word;
            running[i] = total;
            magnitudes |= (word ^ (word >> 63)) | (total ^ (total >> 63));
        }
        return magnitudes >>> (Long.SIZE - 2) == 0;
    }

    private static void feedEach(Feed feed, int count) {
        for (int i = 0; i < count; i++) {
            feed.add(i, i);
        }
        feed.flush();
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
