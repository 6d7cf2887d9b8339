package dev.tufa.exec.span;

import com.google.common.math.IntMath;
import dev.tufa.exec.column.Vector;
import org.jspecify.annotations.Nullable;

/** How often each rank occurs in a sliding frame, under a binary tree of either the sums or the maxima of that. */
final class RankTree {
    private final ValueIds ranks;
    private final Slider slider;
    private final boolean maxima;
    /** Under DISTINCT the true counts, of which the leaves show at most 1. */
    private final int @Nullable [] repeats;

    /** How often each row counts, if not once. */
    private final long @Nullable [] weights;

    private final int firstLeaf;
    private final int[] nodes;

    RankTree(ValueIds ranks, Frames frames, boolean maxima, boolean distinct, @Nullable Vector weights) {
        this.weights = weights == null ? null : weights.words();
        this.ranks = ranks;
        this.slider = new Slider(frames);
        this.maxima = maxima;
        this.repeats = distinct ? new int[ranks.count()] : null;
        this.firstLeaf = IntMath.ceilingPowerOfTwo(ranks.count());
        this.nodes = new int[2 * firstLeaf];
    }

    void moveTo(int frame) {
        for (int i = 0, count = slider.moveTo(frame); i < count; i++) {
            int change = slider.change(i);
            int row = change < 0 ? ~change : change;
            int rank = ranks.of(row);
            int step = (change < 0 ? -1 : 1) * (weights == null ? 1 : (int) weights[row]);
            if (repeats != null) {
                repeats[rank] += step;
                step = Math.min(1, repeats[rank]) - nodes[firstLeaf + rank];
            }
            add(firstLeaf + rank, step);
        }
    }

    private void add(int leaf, int step) {
        nodes[leaf] += step;
        for (int node = leaf >>> 1; node > 0; node >>>= 1) {
            nodes[node] = maxima ? Math.max(nodes[2 * node], nodes[2 * node + 1]) : nodes[node] + step;
        }
    }

    /** Returns the number of values in the frame, or in a tree of maxima the greatest count. */
    int root() {
        return nodes[1];
    }

    /** Returns the rank at a place, counted from 0, of the sorted frame. */
    int rankAt(int place) {
        int node = 1;
        for (int rest = place; node < firstLeaf; ) {
            int left = nodes[2 * node];
            int goRight = (left - 1 - rest) >>> 31;
            rest -= left & -goRight;
            node = 2 * node + goRight;
        }
        return node - firstLeaf;
    }

    /** Returns the first of the most frequent ranks. */
    int mostFrequent() {
        int node = 1;
        while (node < firstLeaf) {
            node = 2 * node + ((nodes[2 * node] - nodes[node]) >>> 31);
        }
        return node - firstLeaf;
    }
}
