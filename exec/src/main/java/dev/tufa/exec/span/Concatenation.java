package dev.tufa.exec.span;

import dev.tufa.exec.column.Gather;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.sort.Permutation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Strings each frame's values together, as text or as a list. Each frame costs about as much as its result. */
final class Concatenation {
    /** Results are handed over in parts of at most this size, or of one value. */
    private static final long MAX_PART_BYTES = 256 << 10;

    /** Distinct values are found frame by frame if that reads each row at most this often on average. */
    private static final int MAX_OVERLAP = 16;

    private final Context context;
    private final Joiner joiner;
    private final Vector[] arguments;
    private final Frames frames;
    private final int[] rows;
    /** All rows in the call's order, and each row's place in that; both empty if the rows are in order as they are. */
    private final int[] sorted;

    private final int[] places;
    private final @Nullable ValueIds ids;
    private final boolean[] seen;
    private final @Nullable SlidingSet sliding;
    private int nextFrame;

    /** Takes at least one row. */
    Concatenation(Context context, Joiner joiner, AggregateCall call, Vector[] arguments, Frames frames) {
        this.context = context;
        this.joiner = joiner;
        this.arguments = arguments;
        this.frames = frames;
        this.rows = new int[frames.maxSize()];
        this.sorted = call.order().isEmpty() ? new int[0] : Permutation.of(context, arguments, call.order());
        this.places = new int[sorted.length];
        for (int place = 0; place < sorted.length; place++) {
            places[sorted[place]] = place;
        }
        this.ids = call.distinct() ? ValueIds.inAnyOrder(context, arguments) : null;
        this.seen = new boolean[ids == null ? 0 : ids.count()];
        boolean overlaps = frames.totalSize() > (long) MAX_OVERLAP * arguments[0].count();
        this.sliding = ids != null && overlaps ? new SlidingSet(ids, frames) : null;
    }

    /** Returns the values of the next frames. */
    Vector next() {
        long partBytes = Math.min(MAX_PART_BYTES, Allowance.leastBytes(context) / 16);
        do {
            joiner.add(arguments, rows, arrange(nextFrame++));
            joiner.endValue();
        } while (nextFrame < frames.count() && joiner.resultBytes() < partBytes);
        return joiner.takeResults();
    }

    /** Lists in {@link #rows} those of a frame that count, in the call's order, and returns their number. */
    private int arrange(int frame) {
        FrameAggregate.checkCancelled(context, frame);
        int size = sliding == null ? frames.rows(frame, rows) : sliding.rowsOf(frame, rows);
        if (sorted.length > 0) {
            SelectionVector listed = SelectionVector.borrow(rows, size);
            Gather.ints(places, listed, rows);
            Arrays.sort(rows, 0, size);
            Gather.ints(sorted, listed, rows);
        }
        return ids == null ? size : dropRepeats(ids, size);
    }

    private int dropRepeats(ValueIds values, int size) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            int id = values.of(rows[i]);
            rows[kept] = rows[i];
            kept += seen[id] ? 0 : 1;
            seen[id] = true;
        }
        for (int i = 0; i < kept; i++) {
            seen[values.of(rows[i])] = false;
        }
        return kept;
    }
}
