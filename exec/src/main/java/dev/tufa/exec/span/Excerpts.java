package dev.tufa.exec.span;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Computes an aggregate over frames whose rows need not fit in memory. It takes a few consecutive frames at a time.
 * They share most of their rows, so only their {@link Cover}'s fringe is read into vectors; the core is condensed, into
 * a state by {@link RangeStates} or into a few rows by {@link Digests}. {@link FrameAggregate} does the rest.
 */
final class Excerpts implements FrameValues {
    /** An excerpt has room for a fringe, and for twice as many rows of the core. */
    static final int FRINGES_PER_EXCERPT = 3;

    private final FrameAggregate aggregate;
    private final KeptRows kept;
    private final int maxRows;
    private final RangeStates states;
    private final Digests digests;

    /** The last frame and its value, so that a frame that comes again costs nothing and is rounded alike. */
    private @Nullable Frames lastFrame;

    private Vector lastValue = new Vector();

    private Excerpts(FrameAggregate aggregate, KeptRows kept, int maxRows, RangeStates states, Digests digests) {
        this.aggregate = aggregate;
        this.kept = kept;
        this.maxRows = maxRows;
        this.states = states;
        this.digests = digests;
    }

    /**
     * Returns a maker of excerpts that share the states of long ranges. Unless the call needs rows, each may be used by
     * a thread of its own.
     */
    static Supplier<FrameValues> of(
            Context context,
            Reservation reservation,
            FrameAggregate aggregate,
            MaterializedBatch rows,
            IntUnaryOperator fringeRows) {
        KeptRows kept = aggregate.keptRows(reservation, rows);
        int maxRows = fringeRows.applyAsInt(kept.count());
        RangeStates states = new RangeStates(context, aggregate, rows, maxRows);
        return () -> new Excerpts(
                aggregate, kept, maxRows, states, new Digests(context, reservation, aggregate, kept, maxRows));
    }

    @Override
    public Supplier<Vector> over(Frames frames) {
        return RepeatedFrames.evaluate(Parts::new, kept.narrow(frames));
    }

    /** Starts on some frames from {@code first} on. */
    private Portion start(Frames frames, int first) {
        if (lastFrame != null && lastFrame.isSame(0, frames, first)) {
            Vector value = lastValue;
            return new Portion(1, () -> value);
        }
        Cover cover = Cover.of(frames, first, 2 * maxRows, maxRows);
        long coreRows = cover.core().totalSize();
        if (coreRows <= (aggregate.needsRows() ? maxRows : cover.fringe().totalSize())) {
            return read(frames, first, cover, cover.rows(true), LeftOut.NOTHING);
        } else if (!aggregate.needsRows()) {
            return read(frames, first, cover, cover.rows(false), LeftOut.ofState(states.of(cover.core())));
        }
        Cover narrowed = Cover.of(frames, first, cover.frameCount(), maxRows / digests.slices());
        Digests.Digest digest = digests.of(narrowed);
        if (digest != null) {
            return read(frames, first, narrowed, digest.rows(), digest.leftOut());
        }
        Vector value = digests.join(Cover.of(frames, first, 1, 0));
        return new Portion(1, () -> value);
    }

    private Portion read(Frames frames, int first, Cover cover, int[] rows, LeftOut leftOut) {
        Frames inExcerpt = frames.slice(first, cover.frameCount()).mapEdges(edges -> rowsBefore(edges, rows));
        Vector[] values = kept.read(aggregate.keptColumns(), rows);
        return new Portion(cover.frameCount(), aggregate.over(values, rows.length, inExcerpt, leftOut));
    }

    /** Returns how many of some rising rows come before each edge. Edges hardly ever move back. */
    private static int[] rowsBefore(int[] edges, int[] rows) {
        int[] counts = new int[edges.length];
        if (rows.length > 0 && rows[rows.length - 1] - rows[0] == rows.length - 1) {
            for (int i = 0, first = rows[0]; i < edges.length; i++) {
                counts[i] = Math.max(0, Math.min(rows.length, edges[i] - first));
            }
            return counts;
        }
        for (int i = 0, count = 0; i < edges.length; i++) {
            while (count < rows.length && rows[count] < edges[i]) {
                count++;
            }
            while (count > 0 && rows[count - 1] >= edges[i]) {
                count--;
            }
            counts[i] = count;
        }
        return counts;
    }

    private record Portion(int frameCount, Supplier<Vector> values) {}

    private final class Parts implements Supplier<Vector> {
        private final Frames frames;
        private Supplier<Vector> portion = Vector::new;
        private int portionEnd;
        private int next;

        Parts(Frames frames) {
            this.frames = frames;
        }

        @Override
        public Vector get() {
            if (next == portionEnd) {
                portion = Vector::new;
                Portion started = start(frames, next);
                portion = started.values();
                portionEnd += started.frameCount();
            }
            Vector part = portion.get();
            next += part.count();
            lastFrame = frames.slice(next - 1, 1);
            lastValue = part.read(SelectionVector.range(part.count() - 1, 1), new Vector());
            return part;
        }
    }
}
