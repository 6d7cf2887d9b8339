package dev.tufa.exec.span;

import dev.tufa.exec.column.Gather;
import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.sort.Permutation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Strings each frame's values together, as text or as a list. Each frame costs about as much as its result. */
final class Concatenation {
    /** The most that packing adds to a value, not counting bytes that it escapes. */
    private static final int BYTES_PER_ITEM = 17;

    /** Distinct values are found frame by frame if that reads each row at most this often on average. */
    private static final int MAX_OVERLAP = 16;

    private final Context context;
    private final Reservation reservation;
    private final AggregateCall call;
    private final Vector[] arguments;
    private final Frames frames;
    private final int[] rows;
    /** All rows in the call's order, and each row's place in that; both empty if the rows are in order as they are. */
    private final int[] sorted;

    private final int[] places;
    private final @Nullable ValueIds ids;
    private final boolean[] seen;
    private final @Nullable SlidingSet sliding;
    private final long heldBefore;
    private long resultBytes;

    /** Takes at least one row. */
    Concatenation(Context context, Reservation reservation, AggregateCall call, Vector[] arguments, Frames frames) {
        this.context = context;
        this.reservation = reservation;
        this.heldBefore = reservation.bytes();
        this.call = call;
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

    Vector texts() {
        Vector result = new Vector(call.type());
        byte[] text = {};
        for (int frame = 0; frame < frames.count(); frame++) {
            int size = arrange(frame);
            if (size == 0) {
                result.appendNull();
                continue;
            }
            long length = textLength(size);
            reserve(length);
            if (text.length < length) {
                text = new Vector().resetText(call.type(), 0, length);
            }
            result.appendText(text, 0, join(size, text));
        }
        return result;
    }

    /** Reserves room for one more value, in the result and where it is built. Both arrays grow by doubling. */
    private void reserve(long bytes) {
        resultBytes += bytes;
        long needed = heldBefore + 2 * resultBytes + bytes;
        if (needed > reservation.bytes()) {
            reservation.resize(needed + resultBytes / 4);
        }
    }

    private long textLength(int size) {
        long length = 0;
        for (int i = 0; i < size; i++) {
            length += length(arguments[0], rows[i]) + (i == 0 ? 0L : length(arguments[1], rows[i]));
        }
        return length;
    }

    private static int length(Vector texts, int row) {
        return texts.isNull(row) ? 0 : texts.ends()[row] - texts.starts()[row];
    }

    private int join(int size, byte[] out) {
        int end = copy(arguments[0], rows[0], out, 0);
        for (int i = 1; i < size; i++) {
            end = copy(arguments[0], rows[i], out, copy(arguments[1], rows[i], out, end));
        }
        return end;
    }

    private static int copy(Vector texts, int row, byte[] out, int at) {
        int length = length(texts, row);
        System.arraycopy(texts.bytes(), texts.starts()[row], out, at, length);
        return at + length;
    }

    Vector lists() {
        Vector result = new Vector(call.type());
        boolean isBytes = arguments[0].type().kind().isBytes();
        Packer packer = new Packer();
        for (int frame = 0; frame < frames.count(); frame++) {
            int size = arrange(frame);
            if (size == 0) {
                result.appendNull();
                continue;
            }
            long bytes = (long) BYTES_PER_ITEM * size;
            for (int i = 0; isBytes && i < size; i++) {
                bytes += length(arguments[0], rows[i]);
            }
            reserve(bytes);
            for (int i = 0; i < size; i++) {
                packer.add(arguments[0], rows[i]);
            }
            packer.finish(result);
        }
        return result;
    }

    /** Lists in {@link #rows} those of a frame that count, in the call's order, and returns their number. */
    private int arrange(int frame) {
        FrameAggregates.checkCancelled(context, frame);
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
