package dev.tufa.exec.span;

import com.google.common.math.LongMath;
import dev.tufa.exec.accumulator.Results;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MeasuredWords;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Computes COUNT, and SUM and AVG of exact words, over any frame of a chunk in two look-ups: it keeps the total before
 * each row, and marks the rows that have a value. Any number of threads may share it.
 */
final class RunningTotals implements FrameValues {
    /** A page's totals count from its own start, so that pages can be filled in any order. */
    private static final int PAGE_BITS = 13;

    private static final int PAGE_ROWS = 1 << PAGE_BITS;

    private final AggregateCall call;
    private final Type sumType;
    private final long[][] pages;
    private final long[] beforePages;

    /** No total is further from zero than this, unless it is the greatest long. */
    private final long bound;

    private final Marks present;

    private RunningTotals(AggregateCall call, Column values, long[] bitmap, Workspace workspace, Tasks tasks) {
        this.call = call;
        this.sumType = Type.decimal(Type.MAX_PRECISION, values.type().scale());
        this.pages = new long[values.count() / PAGE_ROWS + 1][];
        this.beforePages = new long[pages.length + 1];
        long[] bounds = new long[pages.length];
        tasks.run(pages.length, page -> {
            int from = page * PAGE_ROWS;
            SelectionVector rows = SelectionVector.range(from, Math.min(PAGE_ROWS, values.count() - from));
            Vector read = values.read(rows, new Vector());
            markValues(read, bitmap, from);
            if (call.function() != AggregateFunction.COUNT) {
                pages[page] = workspace.unclearedLongs(PAGE_ROWS);
                bounds[page] = addUp(read, page);
            }
        });
        for (int page = 0; page < pages.length; page++) {
            beforePages[page + 1] += beforePages[page];
        }
        this.bound = Arrays.stream(bounds).reduce(0, LongMath::saturatedAdd);
        this.present = new Marks(bitmap, values.count());
    }

    /** Takes a call of one argument. Returns null if it is no such call, memory is short, or a sum may outgrow a word. */
    static @Nullable RunningTotals of(
            AggregateCall call, Column values, Reservation reservation, Workspace workspace, Tasks tasks) {
        Type type = values.type();
        boolean adds = call.function() == AggregateFunction.SUM || call.function() == AggregateFunction.AVG;
        boolean suits = adds
                ? type.kind().isInteger() || type.kind() == Kind.DECIMAL
                : call.function() == AggregateFunction.COUNT && !type.kind().isBytes();
        long bytes = adds ? (long) Long.BYTES * (values.count() + (long) PAGE_ROWS) : 0;
        if (!suits || call.distinct() || !reservation.tryResize(reservation.bytes() + bytes)) {
            return null;
        }
        long[] bitmap = Marks.newBitmap(reservation, values.count());
        RunningTotals totals = new RunningTotals(call, values, bitmap, workspace, tasks);
        return totals.bound < Long.MAX_VALUE ? totals : null;
    }

    private static void markValues(Vector values, long[] bitmap, int firstRow) {
        MeasuredWords validity = MeasuredWords.ofValidity(values);
        int words = MeasuredWords.bitmapWords(values.count());
        if (validity == null) {
            Arrays.fill(bitmap, firstRow / Long.SIZE, firstRow / Long.SIZE + words, -1);
        } else {
            System.arraycopy(validity.words(), 0, bitmap, firstRow / Long.SIZE, words);
        }
    }

    /** Fills a page, and returns a bound on the magnitude of any sum of its values. */
    private long addUp(Vector values, int page) {
        long[] words = values.words();
        boolean[] nulls = values.nullFlags();
        long[] totals = pages[page];
        long total = 0;
        long magnitudes = 0;
        for (int row = 0; row < values.count(); row++) {
            long word = words[row] & ((nulls[row] ? 1 : 0) - 1);
            totals[row] = total;
            total += word;
            magnitudes |= word ^ (word >> 63);
        }
        if (values.count() < PAGE_ROWS) {
            totals[values.count()] = total;
        }
        beforePages[page + 1] = total;
        return values.highs() != null
                ? Long.MAX_VALUE
                : LongMath.saturatedMultiply(LongMath.saturatedAdd(magnitudes, 1), values.count());
    }

    @Override
    public Supplier<Vector> over(Frames frames) {
        Vector counts = zeros(Type.BIGINT, frames.count());
        counts.setRange(0, Integer.MAX_VALUE);
        frames.pieces().forEach(piece -> addCounts(piece, counts.words()));
        if (call.function() == AggregateFunction.COUNT) {
            return () -> counts;
        }
        Vector sums = zeros(sumType, frames.count());
        sums.setRange(-bound, bound);
        frames.pieces().forEach(piece -> addSums(piece, sums.words()));
        Vector results = new Vector();
        if (call.function() == AggregateFunction.SUM) {
            Results.sum(sums, counts, call.type(), results);
        } else {
            Results.average(sums, counts, call.type(), results);
        }
        return () -> results;
    }

    private static Vector zeros(Type type, int count) {
        Vector vector = new Vector();
        Arrays.fill(vector.resetWords(type, count), 0, count, 0);
        return vector;
    }

    private void addCounts(Spans frames, long[] counts) {
        int[] starts = frames.starts();
        int[] ends = frames.ends();
        for (int frame = 0; frame < starts.length; frame++) {
            counts[frame] += present.before(Math.max(starts[frame], ends[frame])) - present.before(starts[frame]);
        }
    }

    private void addSums(Spans frames, long[] sums) {
        int[] starts = frames.starts();
        int[] ends = frames.ends();
        for (int frame = 0; frame < starts.length; frame++) {
            sums[frame] += before(Math.max(starts[frame], ends[frame])) - before(starts[frame]);
        }
    }

    private long before(int row) {
        return beforePages[row >>> PAGE_BITS] + pages[row >>> PAGE_BITS][row & (PAGE_ROWS - 1)];
    }
}
