package dev.tufa.exec.span;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.tufa.exec.accumulator.Aggregates;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Condenses the core of some frames, for a call that needs rows, into the few that can matter beside the fringe. Most
 * functions find those in one pass over the {@link ValueOrder}.
 */
final class Digests {
    /** Stands for no rows, where a scan is to clear none. */
    private final BitSet none = new BitSet();

    private final Context context;
    private final FrameAggregate aggregate;
    private final AggregateCall call;
    private final int maxRows;
    private final List<Double> fractions = new ArrayList<>();
    private final Supplier<ChosenRows> chosen;
    private final Supplier<ValueOrder> order;

    /** The rows of an excerpt, in order, and what it lacks. */
    static final class Digest {
        private final int[] rows;
        private final LeftOut leftOut;

        private Digest(int[] rows, LeftOut leftOut) {
            this.rows = rows;
            this.leftOut = leftOut;
        }

        int[] rows() {
            return rows;
        }

        LeftOut leftOut() {
            return leftOut;
        }
    }

    Digests(Context context, Reservation reservation, FrameAggregate aggregate, KeptRows kept, int maxRows) {
        this.context = context;
        this.aggregate = aggregate;
        this.call = aggregate.unfiltered();
        this.maxRows = maxRows;
        List<@Nullable Double> given = call.fraction() == null ? null : Percentiles.fractions(context, call);
        if (given != null) {
            given.stream().filter(Objects::nonNull).forEach(fractions::add);
        }
        List<Type> types =
                aggregate.schema().types().subList(0, call.arguments().size());
        Supplier<ChosenRows> noRows = () -> new ChosenRows(context, reservation, kept, types, maxRows);
        this.chosen = Suppliers.memoize(noRows::get);
        this.order = Suppliers.memoize(() -> sort(noRows.get(), kept.count()));
    }

    private ValueOrder sort(ChosenRows all, int rowCount) {
        all.bits().set(0, rowCount);
        boolean isMode = call.function() == AggregateFunction.MODE;
        List<SortKey> keys = isMode || call.fraction() != null
                ? call.order()
                : Lists.transform(call.arguments(), column -> new SortKey(column, false, false));
        return new ValueOrder(context, all.read(keys), call.arguments().size(), isMode || call.distinct());
    }

    /** Returns how many rows of the core a digest may have for each row of the fringe, in pairs. */
    int slices() {
        return Math.max(1, fractions.size());
    }

    /** Returns null if the call strings too many rows together; {@link #join} then takes the frames one by one. */
    @Nullable
    Digest of(Cover cover) {
        if (aggregate.isConcatenation() && !call.distinct()) {
            return null;
        }
        chosen.get().chooseOnly(cover.fringe());
        BitSet rows = chosen.get().bits();
        if (aggregate.isConcatenation()) {
            return chooseDistinct(cover, rows, none) > maxRows ? null : digest(rows, LeftOut.NOTHING);
        } else if (!call.isHolistic()) {
            return forDistinctState(cover, rows);
        } else if (call.fraction() != null) {
            return forPercentiles(cover, rows);
        } else if (call.function() == AggregateFunction.MODE) {
            return forMode(cover, rows);
        }
        rows.set(cover.core().starts()[0]);
        rows.set(cover.core().ends()[cover.core().count() - 1] - 1);
        return digest(rows, LeftOut.NOTHING);
    }

    private static Digest digest(BitSet rows, LeftOut leftOut) {
        return new Digest(rows.stream().toArray(), leftOut);
    }

    /** Counts the core's values, and chooses a row of each in {@code firstRows}, if there is such a set. */
    private int chooseDistinct(Cover cover, @Nullable BitSet firstRows, BitSet repeats) {
        int count = 0;
        for (ValueOrder.Scan scan = order.get().scan(cover, repeats); scan.next(); count += scan.size) {
            for (int i = 0; firstRows != null && i < scan.size; i++) {
                firstRows.set(scan.firstRows[i]);
            }
        }
        return count;
    }

    /** Keeps of the fringe the values that the core lacks. The core's go into a state. */
    private Digest forDistinctState(Cover cover, BitSet rows) {
        if (call.function() == AggregateFunction.COUNT) {
            int count = chooseDistinct(cover, null, rows);
            return digest(rows, new LeftOut(count, Map.of(), null, null));
        }
        chooseDistinct(cover, rows, rows);
        int[] fringe = Arrays.stream(cover.rows(false)).filter(rows::get).toArray();
        Arrays.stream(fringe).forEach(rows::clear);
        Aggregates state =
                new Aggregates(List.of(call), chosen.get().schema().types(), Workspace.NONE, context.bindings());
        state.ensureGroups(1);
        int[] groups = new int[chosen.get().batchRows()];
        try (BatchReader values = chosen.get().read(List.of())) {
            for (MaterializedBatch batch = values.next(); batch != null; batch = values.next()) {
                state.add(groups, batch);
            }
        }
        return new Digest(fringe, LeftOut.ofState(state));
    }

    /** The fringe moves a percentile by at most its own size, so a slice of the sorted core around each will do. */
    private Digest forPercentiles(Cover cover, BitSet rows) {
        int size = call.distinct()
                ? chooseDistinct(cover, null, rows)
                : (int) cover.core().totalSize();
        int reach = (int) cover.fringe().totalSize();
        // One row is kept even without fractions, to show that the frames are not empty.
        RangeSet<Integer> places = TreeRangeSet.create(List.of(Range.closedOpen(0, 1)));
        Map<Double, Integer> before = new HashMap<>();
        for (double fraction : fractions) {
            int place = (int) Percentiles.place(call, fraction, size);
            before.put(fraction, Math.max(0, place - reach));
            places.add(Range.closedOpen(Math.max(0, place - reach), Math.min(size, place + reach + 3)));
        }
        before.replaceAll((fraction, start) -> start
                - (int) Spans.of(places.subRangeSet(Range.lessThan(start))).totalSize());
        Spans slices = Spans.of(places);
        choosePlaces(order.get().scan(cover, none), slices, rows);
        return digest(rows, new LeftOut(size - (int) slices.totalSize(), before, null, null));
    }

    private static void choosePlaces(ValueOrder.Scan scan, Spans places, BitSet rows) {
        for (int seen = 0; seen < places.ends()[places.count() - 1] && scan.next(); seen += scan.size) {
            for (int span = 0; span < places.count(); span++) {
                int end = Math.min(scan.size, places.ends()[span] - seen);
                for (int i = Math.max(0, places.starts()[span] - seen); i < end; i++) {
                    rows.set(scan.firstRows[i]);
                }
            }
        }
    }

    /** Only the core's own mode, and the values that the fringe adds to, can be a frame's mode. */
    private Digest forMode(Cover cover, BitSet rows) {
        Map<Integer, Integer> counts = new HashMap<>();
        int mode = 0;
        int most = 0;
        for (ValueOrder.Scan scan = order.get().scan(cover, none); scan.next(); ) {
            for (int i = 0; i < scan.size; i++) {
                int count = call.distinct() ? 1 : scan.counts[i];
                if (count > most) {
                    most = count;
                    mode = scan.firstRows[i];
                }
                if (scan.inFringe[i]) {
                    counts.put(scan.firstRows[i], count);
                }
            }
        }
        counts.put(mode, most);
        counts.keySet().forEach(rows::set);
        int[] listed = rows.stream().toArray();
        Vector weights = new Vector(Type.BIGINT);
        for (int row : listed) {
            weights.appendWord(counts.getOrDefault(row, 1));
        }
        return new Digest(listed, new LeftOut(0, Map.of(), weights, null));
    }

    /** Strings together the rows of one frame, a batch at a time. */
    Vector join(Cover frame) {
        ChosenRows rows = chosen.get();
        if (call.distinct()) {
            rows.bits().clear();
            chooseDistinct(frame, rows.bits(), none);
        } else {
            rows.chooseOnly(frame.core());
        }
        Joiner joiner = aggregate.joiner();
        int[] inOrder = IntStream.range(0, context.tuning().batchRows()).toArray();
        Vector[] scratch = Vector.array(call.arguments().size());
        try (BatchReader reader = rows.read(call.order())) {
            for (MaterializedBatch batch = reader.next(); batch != null; batch = reader.next()) {
                joiner.add(Vector.readAll(batch, call.arguments(), scratch), inOrder, batch.rowCount());
            }
        }
        joiner.endValue();
        return joiner.takeResults();
    }
}
