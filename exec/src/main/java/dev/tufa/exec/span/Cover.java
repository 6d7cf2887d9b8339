package dev.tufa.exec.span;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;

/**
 * The rows of some consecutive frames. Both lists of spans rise, and no two spans overlap.
 *
 * @param core rows that are in every one of the frames
 * @param fringe all other rows that are in any, and perhaps some that are in none
 */
record Cover(int frameCount, Spans core, Spans fringe) {
    /** Covers as many frames from {@code first} on as have at most {@code maxFringe} rows in their fringe. */
    static Cover of(Frames frames, int first, int maxFrames, int maxFringe) {
        int end = first + Math.min(maxFrames, frames.count() - first);
        for (Spans piece : frames.pieces()) {
            end = new Edges(piece, first)
                    .extend(end, maxFringe / frames.pieces().size());
        }
        RangeSet<Integer> core = TreeRangeSet.create();
        RangeSet<Integer> fringe = TreeRangeSet.create();
        for (Spans piece : frames.pieces()) {
            Edges edges = new Edges(piece, first);
            edges.extend(end, Integer.MAX_VALUE);
            core.add(Range.closedOpen(edges.lastStart, Math.max(edges.lastStart, edges.firstEnd)));
            fringe.add(Range.closedOpen(edges.firstStart, edges.lastEnd));
        }
        fringe.removeAll(core);
        return new Cover(end - first, Spans.of(core), Spans.of(fringe));
    }

    /** Returns the rows of the fringe, and perhaps those of the core, in order. */
    int[] rows(boolean withCore) {
        RangeSet<Integer> ranges = fringe.toRanges();
        if (withCore) {
            ranges.addAll(core.toRanges());
        }
        Spans spans = Spans.of(ranges);
        int[] rows = new int[(int) spans.totalSize()];
        for (int span = 0, count = 0; span < spans.count(); span++) {
            for (int row = spans.starts()[span], end = spans.ends()[span]; row < end; row++) {
                rows[count++] = row;
            }
        }
        return rows;
    }

    /** The least and greatest starts and ends of one piece of some frames. */
    private static final class Edges {
        private final Spans piece;
        private final int first;
        private int firstStart = Integer.MAX_VALUE;
        private int lastStart;
        private int firstEnd = Integer.MAX_VALUE;
        private int lastEnd;

        Edges(Spans piece, int first) {
            this.piece = piece;
            this.first = first;
        }

        /** Takes in frames up to {@code end}, and returns the first that makes the fringe too large, or else that. */
        int extend(int end, int maxFringe) {
            for (int frame = first; frame < end; frame++) {
                int start = piece.starts()[frame];
                int stop = Math.max(start, piece.ends()[frame]);
                firstStart = Math.min(firstStart, start);
                lastStart = Math.max(lastStart, start);
                firstEnd = Math.min(firstEnd, stop);
                lastEnd = Math.max(lastEnd, stop);
                if (lastEnd - firstStart - Math.max(0, firstEnd - lastStart) > maxFringe) {
                    return frame;
                }
            }
            return end;
        }
    }
}
