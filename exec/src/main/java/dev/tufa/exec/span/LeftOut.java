package dev.tufa.exec.span;

import dev.tufa.exec.accumulator.Aggregates;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a function must know of the rows that are in all of some frames, but were left out of the vectors that it gets.
 *
 * @param rows their number, for a percentile or a DISTINCT count
 * @param before for each fraction of a percentile, how many of them come before its value
 * @param weights for a mode, how many rows each row in the vectors stands for
 * @param state for any other function, their state, in one row
 */
record LeftOut(
        int rows,
        Map<Double, Integer> before,
        @Nullable Vector weights,
        @Nullable MaterializedBatch state) {
    static final LeftOut NOTHING = new LeftOut(0, Map.of(), null, null);

    static LeftOut ofState(Aggregates oneGroup) {
        return new LeftOut(0, Map.of(), null, Feed.statesOf(oneGroup, 1));
    }

    /** Merges the state, if there is one, into the first {@code count} groups. */
    void addTo(Context context, Aggregates groups, int count) {
        if (state != null) {
            Feed feed = new Feed(context, groups, state, true, count);
            for (int group = 0; group < count; group++) {
                feed.add(group, 0);
            }
            feed.flush();
        }
    }
}
