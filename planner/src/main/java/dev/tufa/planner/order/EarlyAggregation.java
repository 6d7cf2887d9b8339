package dev.tufa.planner.order;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.Expr;
import dev.tufa.planner.estimate.Costs;
import dev.tufa.planner.estimate.Estimate;
import dev.tufa.planner.estimate.Estimator;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Extension;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Partials;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Groups one input of a join before the join, where that leaves much less to join and to group afterwards. The early
 * groups are keyed by every column of that input that is read on the way up, so all rows of a group fare alike.
 */
public final class EarlyAggregation {
    /** The early plan must be expected to cost at most this fraction of the plain one, as estimates are rough. */
    private static final double MAX_COST_FRACTION = 0.85;

    private static final double MIN_ROWS = 1000;

    private final Columns columns;
    private final Estimator estimator;
    private final Node.Aggregate aggregate;

    /** The computed columns between the aggregate and the joins; there may be none. */
    private final Node.Compute compute;

    private final List<Expr> arguments = new ArrayList<>();
    private final List<Integer> partials = new ArrayList<>();

    private EarlyAggregation(Columns columns, Estimator estimator, Node.Aggregate aggregate) {
        this.columns = columns;
        this.estimator = estimator;
        this.aggregate = aggregate;
        this.compute = aggregate.input() instanceof Node.Compute below
                ? below
                : new Node.Compute(aggregate.input(), List.of(), List.of());
        for (AggregateCall call : aggregate.calls()) {
            arguments.addAll(Nodes.map(call.arguments(), id -> compute.inline(columns.ref(id))));
        }
    }

    /** Rewrites a tree whose joins are already ordered. */
    public static Node apply(Node root, Columns columns, Estimator estimator) {
        // A subtree without aggregates keeps its identity, and so its estimates.
        Node node = hasAggregate(root) ? root.mapInputs(input -> apply(input, columns, estimator)) : root;
        return node instanceof Node.Aggregate aggregate && !Nodes.any(aggregate.calls(), call -> !canSplit(call))
                ? new EarlyAggregation(columns, estimator, aggregate).rewrite()
                : node;
    }

    private static boolean hasAggregate(Node node) {
        return node instanceof Node.Aggregate || Nodes.any(node.inputs(), EarlyAggregation::hasAggregate);
    }

    private static boolean canSplit(AggregateCall call) {
        return call.filter() == AggregateCall.NO_FILTER && Partials.canCombine(call);
    }

    private Node rewrite() {
        if (!(compute.input() instanceof Node.Join join)
                || !Predicates.areSafe(arguments)
                || Nodes.any(compute.expressions(), Effects::isVolatile)) {
            return aggregate;
        }
        BitSet keys = Ids.setOf(aggregate.keys());
        Estimate input = estimator.of(aggregate.input());
        double grouping = input.rows()
                * (Costs.group(input, aggregate.keys(), columns)
                        + aggregate.calls().size());
        Node joined = descend(join, Ids.union(keys, compute.only(keys, join).reads()), grouping);
        return joined == null ? aggregate : finish(compute.only(keys, joined));
    }

    /** Returns the join with the highest worthwhile subtree grouped, or null if there is none. */
    private @Nullable Node descend(Node.Join join, BitSet readAbove, double costAbove) {
        if (!join.kind().emitsPairs() || Nodes.any(join.conditions(), Effects::isVolatile)) {
            return null;
        }
        BitSet argumentColumns = Ids.readBy(arguments);
        boolean goesLeft = argumentColumns.isEmpty()
                ? estimator.of(join.left()).rows() > estimator.of(join.right()).rows()
                : argumentColumns.intersects(join.left().columns());
        Node side = goesLeft ? join.left() : join.right();
        boolean padded =
                goesLeft ? join.kind().keepsUnmatchedRight() : join.kind().keepsUnmatchedLeft();
        if (!Ids.minus(argumentColumns, side.columns()).isEmpty() || (padded && !ignoresPadding())) {
            return null;
        }
        BitSet read = Ids.union(readAbove, join.reads());
        double joining = goesLeft
                ? Math.min(estimator.of(side).rows(), estimator.of(join).rows()) * Costs.PAIR
                : estimator.of(side).rows() * Costs.BUILD;
        Node grouped = group(side, Ids.listOf(Ids.intersection(read, side.columns())), costAbove + joining);
        if (grouped == null && side instanceof Node.Join lower) {
            grouped = descend(lower, read, costAbove + joining);
        }
        if (grouped == null) {
            return null;
        }
        return JoinOrder.buildSmaller(
                join.with(goesLeft ? grouped : join.left(), goesLeft ? join.right() : grouped, join.conditions()),
                estimator);
    }

    /** Whether a row that an outer join pads with NULLs adds nothing to any call. */
    private boolean ignoresPadding() {
        return arguments.size() == aggregate.calls().size()
                && !Nodes.any(arguments, argument -> !(argument instanceof Expr.ColumnRef));
    }

    private @Nullable Node group(Node side, List<Integer> keys, double costAbove) {
        Estimate input = estimator.of(side);
        if (keys.isEmpty() || input.rows() < MIN_ROWS) {
            return null;
        }
        double groups = input.combinations(keys);
        double grouping = input.rows()
                * (Costs.group(input, keys, columns) + aggregate.calls().size());
        if (grouping + groups * Costs.PAIR + costAbove * groups / input.rows() > costAbove * MAX_COST_FRACTION) {
            return null;
        }
        Extension extension = new Extension(columns, side);
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            List<Integer> ids = Nodes.map(call.arguments(), id -> extension.column(compute.inline(columns.ref(id))));
            calls.add(new AggregateCall(call.function(), ids, false, AggregateCall.NO_FILTER, call.type()));
            partials.add(columns.add(call.type()));
        }
        return new Node.Aggregate(extension.node(), keys, partials, calls);
    }

    /** Combines the partial results, and gives them the ids and types of the first ones. */
    private Node finish(Node joined) {
        List<Integer> ids = new ArrayList<>();
        List<AggregateCall> calls = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        for (int i = 0; i < partials.size(); i++) {
            AggregateCall call = aggregate.calls().get(i);
            calls.add(Partials.combining(call, partials.get(i)));
            ids.add(columns.add(calls.get(i).type()));
            results.add(Partials.result(call, columns.ref(ids.get(i))));
        }
        return Node.Compute.of(new Node.Aggregate(joined, aggregate.keys(), ids, calls), aggregate.ids(), results);
    }
}
