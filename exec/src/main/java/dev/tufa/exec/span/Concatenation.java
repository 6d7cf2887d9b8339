package dev.tufa.exec.span;

import dev.tufa.exec.column.Gather;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.sort.Permutation;
import dev.tufa.exec.type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Strings each frame's values together, as text or as a list. Each frame costs as much as it has rows. */
final class Concatenation {
    /** A reference, and the boxed cell that it points to. */
    private static final int BYTES_PER_ELEMENT = 32;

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

    /** Takes at least one row. */
    Concatenation(Context context, Reservation reservation, AggregateCall call, Vector[] arguments, Frames frames) {
        this.context = context;
        this.reservation = reservation;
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
    }

    Vector texts() {
        Vector result = new Vector(call.type());
        byte[] text = {};
        long totalBytes = 0;
        long heldBefore = reservation.bytes();
        for (int frame = 0; frame < frames.count(); frame++) {
            int size = arrange(frame);
            if (size == 0) {
                result.appendNull();
                continue;
            }
            long length = textLength(size);
            totalBytes += length;
            // The result's array doubles, and the frame's text is built beside it.
            long needed = heldBefore + 2 * totalBytes + Math.max(length, text.length);
            if (needed > reservation.bytes()) {
                reservation.resize(needed + totalBytes / 4);
            }
            if (text.length < length) {
                text = new Vector().resetText(call.type(), 0, length);
            }
            result.appendText(text, 0, join(size, text));
        }
        return result;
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
        boolean isText = arguments[0].type().kind() == Kind.VARCHAR;
        for (int frame = 0; frame < frames.count(); frame++) {
            int size = arrange(frame);
            long bytes = (long) BYTES_PER_ELEMENT * size;
            for (int i = 0; isText && i < size; i++) {
                bytes += BYTES_PER_ELEMENT + (long) length(arguments[0], rows[i]);
            }
            reservation.grow(bytes);
            List<@Nullable Object> items = new ArrayList<>(size);
            for (int i = 0; i < size; i++) {
                items.add(arguments[0].at(rows[i]));
            }
            result.appendPhysical(size == 0 ? null : items);
        }
        return result;
    }

    /** Lists in {@link #rows} those of a frame that count, in the call's order, and returns their number. */
    private int arrange(int frame) {
        FrameAggregates.checkCancelled(context, frame);
        int size = frames.rows(frame, rows);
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
