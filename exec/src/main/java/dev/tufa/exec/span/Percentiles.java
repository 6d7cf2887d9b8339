package dev.tufa.exec.span;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Constants;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.IntervalMath;
import dev.tufa.exec.value.Ranges;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes one percentile of each frame. Frames that overlap little are copied and searched by {@link Selection}; the
 * others slide over a {@link RankTree}. Both work on codes, which order as the values do: words, or else ranks.
 */
final class Percentiles {
    /** Selection is used if that reads each row at most this often on average. */
    private static final int MAX_OVERLAP = 12;
    /** From so many batches on, a frame is first narrowed by a {@link Bracket}. */
    private static final int BRACKETED_BATCHES = 4;

    private final Context context;
    private final AggregateCall call;
    private final Vector values;
    private final Frames frames;
    private final LeftOut leftOut;
    private final boolean slides;
    private final boolean continuous;
    private final @Nullable ValueIds ranks;
    /** Inverting the bits of a word reverses the order. */
    private final long flip;

    private final Bracket bracket;

    /** Takes at least one value, and no NULL. */
    Percentiles(Context context, AggregateCall call, Vector values, Frames frames, LeftOut leftOut) {
        this.leftOut = leftOut;
        this.context = context;
        this.call = call;
        this.values = values;
        this.frames = frames;
        this.slides = call.distinct() || frames.totalSize() > (long) MAX_OVERLAP * values.count();
        this.continuous = call.function() == AggregateFunction.PERCENTILE_CONT;
        SortKey key = call.order().get(0);
        boolean needsRanks = slides || values.type().kind().isBytes() || values.highs() != null;
        this.ranks = needsRanks ? ValueIds.ranks(context, values, key) : null;
        this.flip = key.descending() ? -1 : 0;
        this.bracket = new Bracket(context, values, flip);
    }

    /** Returns where a percentile lies among {@code size} sorted values, counting from 0. */
    static double place(AggregateCall call, double fraction, int size) {
        return call.function() == AggregateFunction.PERCENTILE_CONT
                ? fraction * (size - 1)
                : Math.max(0, Math.ceil(fraction * size) - 1);
    }

    /** Returns a call's fractions: one, unless its result is a list; or null for NULL. */
    static @Nullable List<@Nullable Double> fractions(Context context, AggregateCall call) {
        Object value = Constants.evaluate(requireNonNull(call.fraction()), context.bindings());
        List<@Nullable Double> fractions = new ArrayList<>();
        for (Object item : value instanceof List<?> items ? items : Collections.singletonList(value)) {
            if (item instanceof Double fraction && !(fraction >= 0 && fraction <= 1)) {
                throw new TufaException(
                        SqlState.NUMERIC_OUT_OF_RANGE, "percentile value " + fraction + " is not between 0 and 1");
            }
            fractions.add((Double) item);
        }
        return value == null ? null : fractions;
    }

    /** Returns, for each frame that is not empty, the list of its percentiles. */
    Vector lists(List<@Nullable Double> fractions) {
        List<@Nullable Vector> columns = new ArrayList<>();
        fractions.forEach(fraction -> columns.add(fraction == null ? null : at(fraction)));
        Vector lists = new Vector(call.type());
        Packer packer = new Packer();
        for (int frame = 0; frame < frames.count(); frame++) {
            if (frames.size(frame) == 0) {
                lists.appendNull();
                continue;
            }
            for (Vector column : columns) {
                if (column == null) {
                    packer.addNull();
                } else {
                    packer.add(column, frame);
                }
            }
            packer.finish(lists);
        }
        return lists;
    }

    Vector at(double fraction) {
        long[] lower = new long[frames.count()];
        long[] upper = new long[frames.count()];
        double[] weights = new double[frames.count()];
        RankTree tree = slides ? new RankTree(requireNonNull(ranks), frames, false, call.distinct(), null) : null;
        int copiedRows = ranks == null && frames.pieces().size() == 1
                ? BRACKETED_BATCHES * context.batchRows()
                : Integer.MAX_VALUE;
        long[] codes = new long[slides ? 0 : Math.min(copiedRows, frames.maxSize())];
        int leftOutBefore = leftOut.before().getOrDefault(fraction, 0);
        for (int frame = 0; frame < lower.length; frame++) {
            FrameAggregate.checkCancelled(context, frame);
            if (tree != null) {
                tree.moveTo(frame);
            }
            int size = tree != null ? tree.root() : frames.size(frame);
            if (size == 0) {
                continue;
            }
            double place = place(call, fraction, size + leftOut.rows());
            int below = (int) place - leftOutBefore;
            weights[frame] = place - (int) place;
            if (tree != null) {
                lower[frame] = tree.rankAt(below);
                upper[frame] = weights[frame] > 0 ? tree.rankAt(below + 1) : 0;
                continue;
            }
            Bracket.Between near = size > copiedRows ? around(frame, below) : copyCodes(frame, codes);
            int count = size > copiedRows ? near.codes().length : size;
            lower[frame] = Selection.select(near.codes(), count, below - near.before());
            upper[frame] = weights[frame] > 0 ? Selection.least(near.codes(), below - near.before() + 1, count) : 0;
        }
        Vector result = decode(lower);
        if (continuous && result.type().kind() == Kind.INTERVAL) {
            result = interpolateIntervals(result, decode(upper), weights);
        } else if (continuous) {
            interpolate(result, decode(upper).words(), weights);
        }
        for (int frame = 0; frame < lower.length; frame++) {
            if (frames.size(frame) == 0) {
                result.writableNulls()[frame] = true;
            }
        }
        return result;
    }

    private Bracket.Between around(int frame, int place) {
        Spans spans = frames.pieces().get(0);
        return bracket.around(spans.starts()[frame], spans.ends()[frame], place);
    }

    private Bracket.Between copyCodes(int frame, long[] codes) {
        int count = 0;
        for (int piece = 0; piece < frames.pieces().size(); piece++) {
            Spans spans = frames.pieces().get(piece);
            for (int row = spans.starts()[frame], end = spans.ends()[frame]; row < end; row++) {
                codes[count++] = ranks != null ? ranks.of(row) : bracket.code(row);
            }
        }
        return new Bracket.Between(codes, 0);
    }

    private Vector decode(long[] codes) {
        Vector result = new Vector();
        if (ranks != null) {
            int[] rows = new int[codes.length];
            for (int i = 0; i < rows.length; i++) {
                rows[i] = ranks.row((int) codes[i], frames, i);
            }
            result = values.read(SelectionVector.borrow(rows, rows.length), result);
        } else {
            boolean floating = values.type().kind().isFloating();
            long[] words = result.resetWords(values.type(), codes.length);
            for (int i = 0; i < codes.length; i++) {
                long word = codes[i] ^ flip;
                words[i] = floating ? Doubles.fromSortable(word) : word;
            }
        }
        result.setType(values.type().withNullable(true));
        return result;
    }

    private static Vector interpolateIntervals(Vector lower, Vector upper, double[] weights) {
        Vector gaps = new Vector(lower.type());
        Vector steps = new Vector(lower.type());
        Vector results = new Vector(lower.type());
        try {
            for (int i = 0; i < weights.length; i++) {
                IntervalMath.appendSum(weights[i] == 0 ? lower : upper, -1, lower, i, gaps);
                IntervalMath.appendProduct(gaps, i, weights[i], 1, steps);
                IntervalMath.appendSum(lower, 1, steps, i, results);
            }
        } catch (ArithmeticException _overflow) {
            throw Ranges.exceeded("the gap between two values", lower.type());
        }
        return results;
    }

    /** Moves each of the lower values towards the upper, by its weight. */
    private static void interpolate(Vector lower, long[] upper, double[] weights) {
        boolean floating = lower.type().kind().isFloating();
        long[] words = lower.words();
        for (int i = 0; i < weights.length; i++) {
            if (weights[i] == 0 || words[i] == upper[i]) {
                continue;
            }
            if (floating) {
                double from = Double.longBitsToDouble(words[i]);
                double to = Double.longBitsToDouble(upper[i]);
                double value = Double.isFinite(to - from)
                        ? from + weights[i] * (to - from)
                        : (1 - weights[i]) * from + weights[i] * to;
                words[i] = Double.doubleToRawLongBits(value);
            } else {
                words[i] += (long) Math.rint(weights[i] * (double) LongMath.saturatedSubtract(upper[i], words[i]));
            }
        }
    }
}
