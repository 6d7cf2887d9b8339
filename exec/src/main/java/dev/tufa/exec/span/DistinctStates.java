package dev.tufa.exec.span;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.accumulator.Aggregates;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.type.Schema;
import java.util.Arrays;
import java.util.List;

/**
 * Computes a DISTINCT aggregate that has a mergeable state. Sliding over the frames gives each value's stays: the runs
 * of consecutive frames that hold it. A stay is added to the few nodes that cover it in a binary tree over the frames,
 * and every node is merged into its children, so each frame ends up with each of its values once.
 */
final class DistinctStates {
    private final Context context;
    private final AggregateCall call;
    private final MaterializedBatch rows;
    private final Frames frames;
    private final ValueIds ids;
    /** For each stay a row with the value, the first frame, and the frame after the last. */
    private int[] stays = new int[48];

    private int used;
    private int longestStay = 1;

    /** Takes a call whose arguments are all of the columns, in order, and that has no filter. */
    DistinctStates(Context context, AggregateCall call, Vector[] columns, Frames frames) {
        this.context = context;
        this.call = call;
        Schema schema = Schema.unnamed(Arrays.stream(columns).map(Vector::type).toList());
        this.rows = MaterializedBatch.borrowing(schema, columns, columns[0].count());
        this.frames = frames;
        this.ids = ValueIds.inAnyOrder(context, columns);
    }

    Vector results(LeftOut leftOut) {
        findStays();
        Aggregates parents = null;
        for (int level = 31 - Integer.numberOfLeadingZeros(longestStay); level >= 0; level--) {
            int nodeCount = frames.count() >>> level;
            Aggregates nodes = new Aggregates(List.of(call), rows.schema().types(), Workspace.NONE, context.bindings());
            nodes.ensureGroups(nodeCount);
            if (parents != null) {
                Feed feed = new Feed(context, nodes, Feed.statesOf(parents, nodeCount / 2), true);
                for (int node = 0; node < (nodeCount & ~1); node++) {
                    feed.add(node, node >>> 1);
                }
                feed.flush();
            }
            addStays(new Feed(context, nodes, rows, false), level);
            parents = nodes;
        }
        leftOut.addTo(context, requireNonNull(parents), frames.count());
        Vector results = parents.results(0, frames.count())[0];
        for (int frame = 0; leftOut.rows() > 0 && frame < frames.count(); frame++) {
            results.words()[frame] += leftOut.rows();
        }
        return results;
    }

    private void findStays() {
        Slider slider = new Slider(frames);
        int[] counts = new int[ids.count()];
        int[] since = new int[ids.count()];
        for (int frame = 0; frame < frames.count(); frame++) {
            for (int i = 0, changes = slider.moveTo(frame); i < changes; i++) {
                int change = slider.change(i);
                int id = ids.of(change < 0 ? ~change : change);
                if (change >= 0 && counts[id]++ == 0) {
                    since[id] = frame;
                } else if (change < 0 && --counts[id] == 0) {
                    addStay(id, since[id], frame);
                }
            }
        }
        for (int id = 0; id < counts.length; id++) {
            if (counts[id] > 0) {
                addStay(id, since[id], frames.count());
            }
        }
    }

    private void addStay(int id, int from, int to) {
        if (used == stays.length) {
            stays = Arrays.copyOf(stays, 2 * used);
        }
        stays[used++] = ids.row(id, frames, from);
        stays[used++] = from;
        stays[used++] = to;
        longestStay = Math.max(longestStay, to - from);
    }

    /** Adds each stay to the nodes of a level that lie within it while their parents do not. */
    private void addStays(Feed feed, int level) {
        for (int i = 0; i < used; i += 3) {
            int from = (stays[i + 1] + (1 << level) - 1) >>> level;
            int to = stays[i + 2] >>> level;
            if (from < to) {
                feed.addIf(from & 1, from, stays[i]);
                feed.addIf(to & 1, to - 1, stays[i]);
            }
        }
        feed.flush();
    }
}
