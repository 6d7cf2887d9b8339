package dev.tufa.exec.span;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.accumulator.Aggregates;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes one aggregate over frames of rows that are in memory, in the way that suits the function. */
public final class FrameAggregate {
    /** The most that a row needs beyond its values: its rank or id, and the tables, trees and sorts behind that. */
    private static final int NUMBERING_BYTES_PER_ROW = 64;

    private static final int SELECTION_BYTES_PER_ROW = 16;
    private static final int BYTES_PER_FRAME = 48;

    /** A frame's states and those of a level of a tree, each in its accumulator and again in a vector. */
    private static final int BYTES_PER_STATE = 48;

    private static final int FRAMES_PER_CHECK = 256;

    private final Context context;
    private final List<Integer> columns;
    private final Schema schema;
    /** The call over its own columns: the arguments, and then any filter. */
    private final AggregateCall call;

    private final List<Type> stateTypes;
    private final Joiner joiner;
    /** Once the call is {@link #shared}, its working memory stays reserved, and so the arrays are used again. */
    private @Nullable Queue<MergedStates> idle;

    /** Takes a call over columns of the given types, and an account for long results that it never shrinks. */
    public FrameAggregate(Context context, Reservation results, AggregateCall call, List<Type> types) {
        int argumentCount = call.arguments().size();
        this.context = context;
        this.columns = call.columns();
        this.schema = Schema.unnamed(Lists.transform(columns, types::get));
        this.call = call.withColumns(
                IntStream.range(0, argumentCount).boxed().toList(),
                columns.size() > argumentCount ? argumentCount : AggregateCall.NO_FILTER);
        this.stateTypes = call.isHolistic() ? List.of() : newStates(0).stateTypes();
        this.joiner = new Joiner(results, call.type());
    }

    static void checkCancelled(Context context, int frame) {
        if (frame % FRAMES_PER_CHECK == 0) {
            context.checkCancelled();
        }
    }

    AggregateCall call() {
        return call;
    }

    Schema schema() {
        return schema;
    }

    Joiner joiner() {
        return joiner;
    }

    /** Whether the call needs a frame's rows, and not just a state that they were added to. */
    public boolean needsRows() {
        return call.isHolistic() || (call.distinct() && call.function().heedsDuplicates());
    }

    Aggregates newStates(int groupCount) {
        Aggregates states = new Aggregates(List.of(call), schema.types(), Workspace.NONE, context.bindings());
        states.ensureGroups(groupCount);
        return states;
    }

    /** Returns about how many bytes each row of a chunk needs, if the frames are one for each row or else disjoint. */
    public long bytesPerRow(MaterializedBatch chunk, boolean overlapping) {
        long bytes = overlapping ? BYTES_PER_FRAME + (long) BYTES_PER_STATE * stateTypes.size() : 0;
        if (overlapping && stateTypes.stream().anyMatch(type -> type.kind().isBytes())) {
            // One long string may be the state of every frame.
            for (int column : columns) {
                bytes += 3 * TextSizes.of(chunk.column(column)).longest();
            }
        }
        if (!needsRows()) {
            return bytes;
        }
        boolean selectsWords = call.fraction() != null
                && !schema.type(0).kind().isBytes()
                && !schema.type(0).isWide();
        boolean numbers = overlapping || call.distinct() || !(call.order().isEmpty() || selectsWords);
        return bytes
                + (numbers
                        ? NUMBERING_BYTES_PER_ROW + 2 * Allowance.bytesPerRow(chunk, columns)
                        : SELECTION_BYTES_PER_ROW + (long) Long.BYTES * columns.size());
    }

    /** Returns the call's own columns of a chunk. */
    MaterializedBatch project(MaterializedBatch chunk) {
        return MaterializedBatch.borrowing(
                schema, columns.stream().map(chunk::column).toArray(Column[]::new), chunk.rowCount());
    }

    /** Returns the rows of the call's own columns that it does not leave to its states to skip. */
    KeptRows keptRows(Reservation reservation, MaterializedBatch rows) {
        List<Integer> required =
                needsRows() ? call.arguments().subList(0, call.function().strictArguments()) : List.of();
        return new KeptRows(
                context, reservation, rows, required, needsRows() ? call.filter() : AggregateCall.NO_FILTER);
    }

    /** Returns the number of leading columns that matter in kept rows. */
    int keptColumns() {
        return needsRows() ? call.arguments().size() : columns.size();
    }

    /** Returns the way to the call's values in a chunk of vectors, whose {@link #bytesPerRow} are reserved. */
    public FrameValues whole(Reservation reservation, MaterializedBatch chunk) {
        return frames -> {
            KeptRows kept = keptRows(reservation, project(chunk));
            Vector[] values = kept.readAll(keptColumns());
            return RepeatedFrames.evaluate(
                    distinct -> over(values, kept.count(), distinct, LeftOut.NOTHING), kept.narrow(frames));
        };
    }

    /** Returns the way to the call's values in a chunk of any size, for which {@code workBytes} are reserved. */
    public FrameValues inPortions(Reservation reservation, MaterializedBatch chunk, long workBytes) {
        long fringeBytes = workBytes / Excerpts.FRINGES_PER_EXCERPT;
        IntUnaryOperator fringeRows =
                kept -> Allowance.portionRows(context, fringeBytes, excerptBytesPerRow(chunk), kept);
        return Excerpts.of(context, reservation, this, project(chunk), fringeRows)
                .get();
    }

    /** Returns a maker of ways, one for each thread, to the values of a call that does not {@link #needsRows}. */
    public Supplier<FrameValues> shared(
            Reservation reservation, Workspace workspace, Tasks tasks, MaterializedBatch chunk, int fringeRows) {
        if (columns.size() == 1 && call.filter() == AggregateCall.NO_FILTER) {
            FrameValues totals = RunningTotals.of(call, chunk.column(columns.get(0)), reservation, workspace, tasks);
            if (totals != null) {
                return () -> totals;
            }
        }
        idle = new ConcurrentLinkedQueue<>();
        return Excerpts.of(context, reservation, this, project(chunk), kept -> fringeRows);
    }

    /** Returns about how many bytes each row takes that is read into a portion. */
    public long excerptBytesPerRow(MaterializedBatch chunk) {
        return bytesPerRow(chunk, true) + 2 * Allowance.bytesPerRow(chunk, columns);
    }

    /** Whether the result may depend on how a frame's rows are divided and merged. */
    public boolean rounds() {
        boolean picks = call.function() == AggregateFunction.MIN || call.function() == AggregateFunction.MAX;
        return call.function() == AggregateFunction.USER
                || (!picks && stateTypes.stream().anyMatch(type -> type.kind().isFloating()));
    }

    /** As {@link FrameValues#over}, for the {@link #keptColumns} of kept rows. */
    Supplier<Vector> over(Vector[] values, int rowCount, Frames frames, LeftOut leftOut) {
        if (isConcatenation() && rowCount > 0) {
            return new Concatenation(context, joiner, call, values, frames)::next;
        }
        Vector results = results(values, rowCount, frames, leftOut);
        return () -> results;
    }

    boolean isConcatenation() {
        return call.function() == AggregateFunction.STRING_AGG || call.function() == AggregateFunction.ARRAY_AGG;
    }

    private Vector results(Vector[] values, int rowCount, Frames frames, LeftOut leftOut) {
        if (!needsRows()) {
            MaterializedBatch rows = MaterializedBatch.borrowing(schema, values, rowCount);
            return mergedStates(rows, frames, leftOut);
        } else if (!call.isHolistic()) {
            return new DistinctStates(context, unfiltered(), values, frames).results(leftOut);
        } else if (call.fraction() != null) {
            return percentiles(values[0], frames, leftOut);
        } else if (rowCount == 0) {
            return nulls(frames);
        }
        return call.function() == AggregateFunction.MODE
                ? Modes.of(context, call, values[0], frames, leftOut.weights())
                : KeptRows.gather(values[0], frames.edgeRows(call.function() == AggregateFunction.LAST));
    }

    private Vector mergedStates(MaterializedBatch rows, Frames frames, LeftOut leftOut) {
        Queue<MergedStates> pool = idle;
        if (pool == null) {
            return new MergedStates(context, this).results(rows, frames, leftOut);
        }
        MergedStates states = Objects.requireNonNullElseGet(pool.poll(), () -> new MergedStates(context, this));
        Vector borrowed = states.results(rows, frames, leftOut);
        Vector results = new Vector(borrowed.type());
        results.append(borrowed);
        pool.add(states);
        return results;
    }

    /** Returns the call as it applies to kept rows. */
    AggregateCall unfiltered() {
        return call.withColumns(call.arguments(), AggregateCall.NO_FILTER);
    }

    private Vector percentiles(Vector values, Frames frames, LeftOut leftOut) {
        List<@Nullable Double> fractions = Percentiles.fractions(context, call);
        if (fractions == null || values.count() == 0) {
            return nulls(frames);
        }
        Percentiles percentiles = new Percentiles(context, call, values, frames, leftOut);
        return requireNonNull(call.fraction()).type().kind() == Kind.LIST
                ? percentiles.lists(fractions)
                : percentiles.at(requireNonNull(fractions.get(0)));
    }

    private Vector nulls(Frames frames) {
        Vector nulls = new Vector();
        nulls.resetNulls(call.type(), frames.count());
        return nulls;
    }
}
