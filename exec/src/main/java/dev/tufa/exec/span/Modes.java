package dev.tufa.exec.span;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.sort.RowOrder;
import org.jspecify.annotations.Nullable;

/** Finds each frame's most frequent value, and of several the first in the call's order. */
final class Modes {
    /** Frames are counted one by one if that reads each row at most this often on average. */
    private static final int MAX_OVERLAP = 16;

    private Modes() {}

    /** Takes at least one value and no NULL, and perhaps how many rows each stands for. */
    static Vector of(Context context, AggregateCall call, Vector values, Frames frames, @Nullable Vector weights) {
        boolean slides = call.distinct() || weights != null || frames.totalSize() > (long) MAX_OVERLAP * values.count();
        return KeptRows.gather(
                values,
                slides ? slide(context, call, values, frames, weights) : countEach(context, call, values, frames));
    }

    private static int[] slide(
            Context context, AggregateCall call, Vector values, Frames frames, @Nullable Vector weights) {
        ValueIds ranks = ValueIds.ranks(context, values, call.order().get(0));
        RankTree tree = new RankTree(ranks, frames, true, call.distinct(), weights);
        int[] modes = new int[frames.count()];
        for (int frame = 0; frame < modes.length; frame++) {
            FrameAggregate.checkCancelled(context, frame);
            tree.moveTo(frame);
            modes[frame] = tree.root() == 0 ? -1 : ranks.row(tree.mostFrequent(), frames, frame);
        }
        return modes;
    }

    private static int[] countEach(Context context, AggregateCall call, Vector values, Frames frames) {
        ValueIds ids = ValueIds.inAnyOrder(context, values);
        int direction = call.order().get(0).descending() ? -1 : 1;
        int[] counts = new int[ids.count()];
        int[] rows = new int[frames.maxSize()];
        int[] modes = new int[frames.count()];
        for (int frame = 0; frame < modes.length; frame++) {
            int size = frames.rows(frame, rows);
            int most = 0;
            for (int i = 0; i < size; i++) {
                most = Math.max(most, ++counts[ids.of(rows[i])]);
            }
            int mode = -1;
            for (int i = 0; i < size; i++) {
                int row = rows[i];
                if (counts[ids.of(row)] == most
                        && (mode < 0 || direction * RowOrder.compareValues(values, row, values, mode) < 0)) {
                    mode = row;
                }
                counts[ids.of(row)] = 0;
            }
            modes[frame] = mode;
        }
        return modes;
    }
}
