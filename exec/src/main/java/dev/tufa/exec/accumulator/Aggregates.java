package dev.tufa.exec.accumulator;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.math.IntMath;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.registry.StatementContext;
import dev.tufa.exec.registry.UserFunction;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The running states of some aggregate calls, for groups that the caller numbers from 0. Used by one thread. Calls
 * share what they have in common: SUM(x), AVG(x) and COUNT(*) together take one sum and one count. The caller removes
 * duplicates for DISTINCT.
 */
public final class Aggregates {
    private static final int NO_ARGUMENT = -1;

    private final List<AggregateCall> calls;
    private final List<Type> inputTypes;
    private final Phase phase;
    private final Workspace workspace;
    private final StatementContext statement;
    private final List<Slot> slots = new ArrayList<>();
    private final Map<Need, Slot> slotsByNeed = new HashMap<>();
    private final List<Type> stateTypes = new ArrayList<>();
    /** For each call, the state columns that its result is made from. */
    private final int[][] sources;

    private final Vector[] states;
    private final Vector[] results;
    private final Totals totals = new Totals();
    private final Vector scratch = new Vector();
    private Vector[] argumentScratch = {};
    private int[] filteredGroups = {};
    private int[] filteredPositions = {};
    private int capacity;
    private int groupCount;

    private enum Role {
        ROWS,
        NULLS,
        SUM,
        LEAST,
        GREATEST,
        FIRST,
        MOMENTS,
        SHAPE_MOMENTS,
        CO_MOMENTS,
        FOLD,
        USER,
        ROW
    }

    /** What an accumulator keeps. Calls that ask for the same share it. */
    private record Need(
            Role role,
            List<Integer> arguments,
            int filter,
            @Nullable AggregateCall onlyFor) {}

    private record Slot(Need need, Accumulator accumulator, int firstState, Vector scratch) {
        int filter() {
            return need.filter();
        }

        int argument() {
            return need.arguments().isEmpty() ? NO_ARGUMENT : need.arguments().get(0);
        }
    }

    public Aggregates(
            List<AggregateCall> calls, List<Type> inputTypes, Workspace workspace, StatementContext statement) {
        this(calls, inputTypes, Phase.WHOLE, workspace, statement);
    }

    public Aggregates(
            List<AggregateCall> calls,
            List<Type> inputTypes,
            Phase phase,
            Workspace workspace,
            StatementContext statement) {
        this.phase = phase;
        this.workspace = workspace;
        this.statement = statement;
        this.calls = calls;
        this.inputTypes = inputTypes;
        this.sources = new int[calls.size()][];
        Arrays.setAll(sources, call -> plan(calls.get(call)));
        // Neighbours with the same filter and argument then share one read.
        slots.sort(Comparator.comparingInt(Slot::filter).thenComparingInt(Slot::argument));
        this.states = Vector.array(stateTypes.size());
        this.results = Vector.array(calls.size());
    }

    private int[] plan(AggregateCall call) {
        return switch (call.function()) {
            case COUNT -> call.arguments().isEmpty() ? states(call, Role.ROWS) : states(call, Role.ROWS, Role.NULLS);
            case SUM, AVG -> states(call, Role.ROWS, Role.NULLS, Role.SUM);
            case MIN -> states(call, Role.LEAST);
            case MAX -> states(call, Role.GREATEST);
            case ANY_VALUE -> states(call, call.order().isEmpty() ? Role.FIRST : Role.ROW);
            case FIRST, LAST, ARG_FIRST -> states(call, Role.ROW);
            case BIT_AND, BIT_OR, BIT_XOR, PRODUCT -> states(call, Role.FOLD);
            case USER -> states(call, Role.USER);
            case APPROX_COUNT_DISTINCT -> states(call, Role.ROWS, Role.NULLS);
            case SINGLE_VALUE -> states(call, Role.FIRST, Role.ROWS);
            case VAR_SAMP, VAR_POP, STDDEV_SAMP, STDDEV_POP -> states(call, Role.MOMENTS);
            case SKEWNESS, KURTOSIS -> states(call, Role.SHAPE_MOMENTS);
            case CORR,
                    COVAR_POP,
                    COVAR_SAMP,
                    REGR_AVGX,
                    REGR_AVGY,
                    REGR_COUNT,
                    REGR_INTERCEPT,
                    REGR_R2,
                    REGR_SLOPE,
                    REGR_SXX,
                    REGR_SXY,
                    REGR_SYY -> states(call, Role.CO_MOMENTS);
            case PERCENTILE_CONT, PERCENTILE_DISC, MODE, STRING_AGG, ARRAY_AGG ->
                throw new IllegalArgumentException(call.function() + " is holistic");
        };
    }

    private int[] states(AggregateCall call, Role... roles) {
        int[] columns = new int[roles.length];
        for (int i = 0; i < roles.length; i++) {
            List<Integer> arguments = roles[i] == Role.ROWS ? List.of() : call.arguments();
            boolean shared = roles[i] != Role.FOLD && roles[i] != Role.ROW && roles[i] != Role.USER;
            columns[i] = slot(new Need(roles[i], arguments, call.filter(), shared ? null : call), call)
                    .firstState();
        }
        return columns;
    }

    private Slot slot(Need need, AggregateCall call) {
        Slot shared = slotsByNeed.get(need);
        if (shared != null) {
            return shared;
        }
        Accumulator accumulator = accumulator(need.role(), call);
        Slot slot = new Slot(need, accumulator, stateTypes.size(), new Vector());
        slots.add(slot);
        slotsByNeed.put(need, slot);
        stateTypes.addAll(accumulator.stateTypes());
        return slot;
    }

    private Accumulator accumulator(Role role, AggregateCall call) {
        List<Type> types = Lists.transform(call.arguments(), inputTypes::get);
        Type type = types.isEmpty() ? Type.BIGINT : types.get(0);
        return switch (role) {
            case ROWS -> new Counter(false, totals);
            case NULLS -> new Counter(true, totals);
            case SUM -> sum(type);
            case LEAST -> pick(type, -1);
            case GREATEST -> pick(type, 1);
            case FIRST -> pick(type, 0);
            case MOMENTS -> new Moments();
            case SHAPE_MOMENTS -> new ShapeMoments();
            case CO_MOMENTS -> new CoMoments();
            case FOLD -> new WordFold(call.function(), type);
            case USER ->
                new UserAccumulator(statement
                        .functions()
                        .get(UserFunction.Aggregate.class, requireNonNull(call.name()))
                        .states()
                        .make(types, statement));
            case ROW -> new RowPick(types, pickOrder(call), call.function().strictArguments());
        };
    }

    private Accumulator sum(Type type) {
        if (type.kind() == Kind.INTERVAL) {
            return new IntervalSum(totals);
        }
        return type.kind().isFloating() ? new FloatingSum(totals) : new ExactSum(type.scale(), totals);
    }

    private static List<SortKey> pickOrder(AggregateCall call) {
        return call.function() == AggregateFunction.LAST
                ? Lists.transform(call.order(), key -> new SortKey(key.column(), !key.descending(), !key.nullsFirst()))
                : call.order();
    }

    private static Accumulator pick(Type type, int preference) {

        Type state = type.withNullable(true);
        return type.kind().isBytes() ? new TextPick(state, preference) : new WordPick(state, preference);
    }

    /** Returns the types of the columns that {@link #states} writes and {@link #merge} reads. */
    public List<Type> stateTypes() {
        return stateTypes;
    }

    /** Makes sure that this many groups exist. New ones are empty. */
    public void ensureGroups(int count) {
        groupCount = Math.max(groupCount, count);
        if (count > capacity) {
            capacity = IntMath.ceilingPowerOfTwo(count);
            slots.forEach(slot -> slot.accumulator().resize(capacity, workspace));
        }
    }

    /** Adds each selected row of an input batch to its group, which must exist. */
    public void add(int[] groups, MaterializedBatch batch) {
        if (phase == Phase.FINAL) {
            merge(groups, batch, batch.columnCount() - states.length);
            return;
        }
        MaterializedBatch rows = batch;
        int[] rowGroups = groups;
        Vector values = scratch;
        int argumentRead = NO_ARGUMENT;
        int filter = AggregateCall.NO_FILTER;
        totals.begin(groups, groupCount, batch.rowCount());
        for (Slot slot : slots) {
            if (slot.filter() != filter) {
                filter = slot.filter();
                argumentRead = NO_ARGUMENT;
                totals.finish();
                rows = filter(groups, batch, filter);
                rowGroups = filteredGroups;
                totals.begin(rowGroups, groupCount, rows.rowCount());
            }
            if (slot.argument() == NO_ARGUMENT) {
                ((Counter) slot.accumulator()).addRows();
            } else if (!rows.isEmpty() && !addIfExtreme(slot, rowGroups, rows)) {
                if (argumentRead != slot.argument()) {
                    argumentRead = slot.argument();
                    values = rows.read(slot.argument(), slot.scratch());
                }
                if (slot.need().arguments().size() == 1) {
                    slot.accumulator().add(rowGroups, groupCount, values);
                } else {
                    slot.accumulator().add(rowGroups, groupCount, readArguments(slot, values, rows));
                }
            }
        }
        totals.finish();
    }

    /** With one group, MIN and MAX test a stored column where it lies, and its range rules out most batches. */
    private boolean addIfExtreme(Slot slot, int[] groups, MaterializedBatch rows) {
        return groupCount == 1
                && slot.accumulator() instanceof WordPick pick
                && rows.column(slot.argument()) instanceof NarrowColumn stored
                && pick.addToOnlyGroup(groups, stored, rows.selection());
    }

    private Vector[] readArguments(Slot slot, Vector first, MaterializedBatch rows) {
        List<Integer> columns = slot.need().arguments();
        if (argumentScratch.length < columns.size()) {
            argumentScratch = Vector.array(columns.size());
        }
        Vector[] arguments = new Vector[columns.size()];
        Arrays.setAll(arguments, i -> i == 0 ? first : rows.read(columns.get(i), argumentScratch[i]));
        return arguments;
    }

    private MaterializedBatch filter(int[] groups, MaterializedBatch batch, int column) {
        if (filteredGroups.length < batch.rowCount()) {
            filteredGroups = new int[batch.rowCount()];
            filteredPositions = new int[batch.rowCount()];
        }
        Vector flags = batch.read(column, scratch);
        long[] words = flags.words();
        int kept = 0;
        for (int row = 0; row < flags.count(); row++) {
            filteredGroups[kept] = groups[row];
            filteredPositions[kept] = row;
            kept += flags.isNull(row) ? 0 : (int) words[row];
        }
        batch.selection().toPositions(filteredPositions, kept, filteredPositions);
        return batch.select(SelectionVector.borrow(filteredPositions, kept));
    }

    /** Adds each selected row of partial states, whose columns begin at {@code firstColumn}, to its group. */
    public void merge(int[] groups, MaterializedBatch batch, int firstColumn) {
        Vector[] partial = new Vector[states.length];
        Arrays.setAll(partial, i -> batch.read(firstColumn + i, states[i]));
        totals.begin(groups, groupCount, batch.rowCount());
        for (Slot slot : slots) {
            slot.accumulator().merge(groups, groupCount, partial, slot.firstState());
        }
        totals.finish();
    }

    /** Returns the partial states of some groups, as vectors that last until the next call. */
    public Vector[] states(int from, int count) {
        for (Slot slot : slots) {
            slot.accumulator().write(from, count, states, slot.firstState());
        }
        return states;
    }

    /** Returns each call's result for some groups, as vectors that last until the next call. */
    public Vector[] results(int from, int count) {
        states(from, count);
        if (phase == Phase.PARTIAL) {
            return states;
        }
        Vector[] columns = new Vector[results.length];
        Arrays.setAll(columns, call -> result(calls.get(call), sources[call], results[call]));
        return columns;
    }

    /** As {@link #results}, for one call. */
    public Vector result(int call, int from, int count) {
        states(from, count);
        return result(calls.get(call), sources[call], results[call]);
    }

    private Vector result(AggregateCall call, int[] from, Vector out) {
        Vector first = states[from[0]];
        switch (call.function()) {
            case COUNT -> Results.count(first, from.length > 1 ? states[from[1]] : null, out);
            case SUM, AVG -> total(call, from, out);
            case VAR_SAMP, VAR_POP, STDDEV_SAMP, STDDEV_POP ->
                Results.spread(first, states[from[0] + 2], call.function(), out);
            case USER -> ((UserAccumulator) slotAt(from[0]).accumulator()).finish(states, from[0], out);
            case SINGLE_VALUE -> {
                Results.checkSingle(states[from[1]]);
                return first;
            }
            case APPROX_COUNT_DISTINCT -> Results.estimate(valueCounts(from), out);
            case SKEWNESS, KURTOSIS -> ShapeMoments.results(call.function(), states, from[0], out);
            case MIN, MAX, ANY_VALUE, FIRST, LAST, ARG_FIRST, BIT_AND, BIT_OR, BIT_XOR, PRODUCT -> {
                return first;
            }
            default -> CoMoments.results(call.function(), states, from[0], out);
        }
        return out;
    }

    private void total(AggregateCall call, int[] from, Vector out) {
        if (call.type().kind() == Kind.INTERVAL) {
            IntervalSum.results(call, states, from[2], valueCounts(from), out);
        } else if (call.function() == AggregateFunction.SUM) {
            Results.sum(states[from[2]], valueCounts(from), call.type(), out);
        } else {
            Results.average(states[from[2]], valueCounts(from), call.type(), out);
        }
    }

    private Slot slotAt(int firstState) {
        return slots.stream()
                .filter(slot -> slot.firstState() == firstState)
                .findFirst()
                .orElseThrow();
    }

    private Vector valueCounts(int[] from) {
        if (states[from[1]].max() == 0) {
            return states[from[0]];
        }
        Results.count(states[from[0]], states[from[1]], scratch);
        return scratch;
    }

    /** Forgets all groups, keeping the arrays. */
    public void clear() {
        slots.forEach(slot -> slot.accumulator().clear(groupCount));
        groupCount = 0;
    }

    public long memorySize() {
        long bytes = 0;
        for (Slot slot : slots) {
            bytes += slot.accumulator().memorySize();
        }
        return bytes;
    }
}
