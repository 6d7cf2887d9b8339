package dev.tufa.exec.span;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.type.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes any aggregate over the frames of one chunk, in the way that suits the function. */
public final class FrameAggregates {
    /** The most that a row needs beyond its values: its rank or id, and the tables, trees and sorts behind that. */
    private static final int NUMBERING_BYTES_PER_ROW = 64;

    private static final int SELECTION_BYTES_PER_ROW = 16;
    private static final int BYTES_PER_FRAME = 48;
    private static final int FRAMES_PER_CHECK = 256;

    private final Context context;
    private final Reservation reservation;
    private final ChunkReader chunk;

    /** Works on whichever chunk the reader holds. */
    public FrameAggregates(Context context, Reservation reservation, ChunkReader chunk) {
        this.context = context;
        this.reservation = reservation;
        this.chunk = chunk;
    }

    static void checkCancelled(Context context, int frame) {
        if (frame % FRAMES_PER_CHECK == 0) {
            context.checkCancelled();
        }
    }

    /** Returns the call's value for each frame, whose memory it leaves reserved. */
    public Vector over(AggregateCall call, Frames frames) {
        long heldBefore = reservation.bytes();
        Vector result = call.isHolistic() || (call.distinct() && call.function().heedsDuplicates())
                ? overKeptRows(call, frames)
                : new MergedStates(context, call, chunk.batch()).results(frames, reservation);
        reservation.resize(heldBefore + result.memorySize());
        return result;
    }

    private Vector overKeptRows(AggregateCall call, Frames allFrames) {
        List<Vector> columns = Lists.transform(call.arguments(), chunk::column);
        KeptRows kept = new KeptRows(
                chunk.rowCount(),
                columns.subList(0, call.function().strictArguments()),
                call.filter() == AggregateCall.NO_FILTER ? null : chunk.column(call.filter()));
        Vector[] arguments = columns.stream().map(kept::read).toArray(Vector[]::new);
        Frames frames = kept.narrow(allFrames);
        reservation.grow(workingBytes(call, arguments, frames));
        if (!call.isHolistic()) {
            List<Integer> places = IntStream.range(0, arguments.length).boxed().toList();
            return new DistinctStates(context, call.withColumns(places, AggregateCall.NO_FILTER), arguments, frames)
                    .results(reservation);
        } else if (call.fraction() != null) {
            return percentiles(call, arguments[0], frames);
        } else if (kept.count() == 0) {
            return nulls(call, frames);
        }
        return switch (call.function()) {
            case MODE -> Modes.of(context, call, arguments[0], frames);
            case STRING_AGG -> new Concatenation(context, reservation, call, arguments, frames).texts();
            case ARRAY_AGG -> new Concatenation(context, reservation, call, arguments, frames).lists();
            default -> KeptRows.gather(arguments[0], frames.edgeRows(call.function() == AggregateFunction.LAST));
        };
    }

    private long workingBytes(AggregateCall call, Vector[] arguments, Frames frames) {
        boolean numbers = call.fraction() != null
                ? Percentiles.needsRanks(call, arguments[0], frames)
                : call.distinct() || !call.order().isEmpty();
        long rowCount = arguments[0].count();
        int copies = (numbers ? 1 : 0) + (rowCount < chunk.rowCount() ? 1 : 0);
        return rowCount * (numbers ? NUMBERING_BYTES_PER_ROW : SELECTION_BYTES_PER_ROW)
                + (long) BYTES_PER_FRAME * frames.count()
                + copies
                        * Arrays.stream(arguments).mapToLong(Vector::memorySize).sum();
    }

    private Vector percentiles(AggregateCall call, Vector values, Frames frames) {
        List<@Nullable Double> fractions = Percentiles.fractions(context, call);
        if (fractions == null || values.count() == 0) {
            return nulls(call, frames);
        }
        Percentiles percentiles = new Percentiles(context, call, values, frames);
        return requireNonNull(call.fraction()).type().kind() == Kind.LIST
                ? percentiles.lists(fractions)
                : percentiles.at(requireNonNull(fractions.get(0)));
    }

    private static Vector nulls(AggregateCall call, Frames frames) {
        Vector nulls = new Vector();
        nulls.resetNulls(call.type(), frames.count());
        return nulls;
    }
}
