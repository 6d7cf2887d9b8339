package dev.tufa.planner.order;

import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.planner.estimate.Estimator;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Equality;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table once where its rows are joined to their own groups, as in "the sales below their product's average".
 * The grouping becomes a window, which keeps the rows that the join would have fetched again.
 */
public final class SelfJoins {
    /** A window takes some fifty times as long for a row as a scan, so other joins must leave it very few. */
    private static final double MAX_FRACTION = 0.02;

    /** A window keeps a whole group in memory. */
    private static final double MAX_GROUP_ROWS = 10_000;

    private static final WindowCall.Frame WHOLE_GROUP = new WindowCall.Frame(
            WindowCall.Unit.ROWS,
            new WindowCall.Bound(WindowCall.Edge.UNBOUNDED_PRECEDING, null),
            new WindowCall.Bound(WindowCall.Edge.UNBOUNDED_FOLLOWING, null));

    /** A scan, and the safe conjuncts that filter it. */
    private record Rows(Node.Scan scan, List<Expr> conjuncts) {
        static @Nullable Rows of(Node node) {
            if (node instanceof Node.Filter filter && filter.input() instanceof Node.Scan scan) {
                return Predicates.areSafe(filter.conjuncts()) ? new Rows(scan, filter.conjuncts()) : null;
            }
            return node instanceof Node.Scan scan ? new Rows(scan, List.of()) : null;
        }
    }

    private final Columns columns;
    private final Estimator estimator;
    private final Node.Join join;
    private final Rows rows;

    /** The join's other input, somewhere in which the grouping lies. */
    private final Node other;

    private SelfJoins(Columns columns, Estimator estimator, Node.Join join, Rows rows, Node other) {
        this.columns = columns;
        this.estimator = estimator;
        this.join = join;
        this.rows = rows;
        this.other = other;
    }

    /** Rewrites a tree whose joins are already ordered. */
    public static Node apply(Node root, Columns columns, Estimator estimator) {
        // A subtree without aggregates keeps its identity, and so its estimates.
        if (!Nodes.anyNode(root, Node.Aggregate.class::isInstance)) {
            return root;
        }
        Node node = root.mapInputs(input -> apply(input, columns, estimator));
        for (int side = 0; side < 2 && node instanceof Node.Join join && isPlain(join); side++) {
            Rows rows = Rows.of(join.inputs().get(side));
            Node other = join.inputs().get(1 - side);
            Node windowed = rows == null ? null : new SelfJoins(columns, estimator, join, rows, other).ungroup(other);
            if (rows != null && windowed != null) {
                return Node.Filter.of(windowed, Nodes.concat(rows.conjuncts(), join.conditions()));
            }
        }
        return node;
    }

    private static boolean isPlain(Node.Join join) {
        return join.kind() == JoinKind.INNER && Predicates.areSafe(join.conditions());
    }

    /** Returns the tree with a group's rows in the place of each group, or null if it has no such grouping. */
    private @Nullable Node ungroup(Node node) {
        if (node instanceof Node.Aggregate aggregate) {
            Node input = aggregate.input() instanceof Node.Compute compute ? compute.input() : aggregate.input();
            Rows grouped = Rows.of(input);
            return grouped != null && joinsOwnGroups(aggregate, grouped) && pays(aggregate)
                    ? window(aggregate, grouped.scan())
                    : null;
        } else if (node instanceof Node.Join below && isPlain(below)) {
            Node left = ungroup(below.left());
            return left == null ? null : below.with(left, below.right(), below.conditions());
        }
        return null;
    }

    /** Whether every row of the join's table matches its own group and no other, and has been counted in that. */
    private boolean joinsOwnGroups(Node.Aggregate aggregate, Rows grouped) {
        Node.Scan scan = grouped.scan();
        if (!scan.source().ref().equals(rows.scan().source().ref())
                || !Predicates.areSafe(aggregate.input().expressions())
                || Nodes.any(aggregate.calls(), call -> !suitsWindow(call))) {
            return false;
        }
        List<Integer> twins = Nodes.map(scan.ordinals(), ordinal -> idOf(rows.scan(), ordinal));
        List<Equality> keys = Equality.among(join.conditions(), rows.scan().columns(), aggregate.columns());
        for (int key : aggregate.keys()) {
            int at = scan.ids().indexOf(key);
            if (at < 0
                    || !Nodes.any(keys, pair -> isColumn(pair.left(), twins.get(at)) && isColumn(pair.right(), key))) {
                return false;
            }
        }
        List<Integer> common =
                Nodes.filter(scan.ids(), id -> twins.get(scan.ids().indexOf(id)) >= 0);
        List<Integer> renamed = Nodes.filter(twins, id -> id >= 0);
        return rows.conjuncts()
                .containsAll(Nodes.map(grouped.conjuncts(), test -> columns.rename(test, common, renamed)));
    }

    /** A window would add floating values in another order, and a query may compare two uses of a sum for equality. */
    private boolean suitsWindow(AggregateCall call) {
        return !call.distinct()
                && call.order().isEmpty()
                && switch (call.function()) {
                    case COUNT, MIN, MAX -> true;
                    case SUM, AVG ->
                        !columns.type(call.arguments().get(0)).kind().isFloating();
                    default -> false;
                };
    }

    private static boolean isColumn(Expr expr, int id) {
        return expr instanceof Expr.ColumnRef column && column.index() == id;
    }

    /** Returns -1 if the scan does not read the column. */
    private static int idOf(Node.Scan scan, int ordinal) {
        int at = scan.ordinals().indexOf(ordinal);
        return at < 0 ? -1 : scan.ids().get(at);
    }

    private boolean pays(Node.Aggregate aggregate) {
        return new SharingChoice(other, estimator).fractionRead(aggregate) < MAX_FRACTION
                && estimator.of(aggregate.input()).rows()
                        < estimator.of(aggregate).rows() * MAX_GROUP_ROWS;
    }

    /** The grouping's scan also reads the other one's columns, which keep their ids. */
    private Node window(Node.Aggregate aggregate, Node.Scan scan) {
        List<Integer> ids = new ArrayList<>(scan.ids());
        List<Integer> ordinals = new ArrayList<>(scan.ordinals());
        List<Integer> copies = new ArrayList<>();
        List<Expr> originals = new ArrayList<>();
        for (int ordinal : rows.scan().ordinals()) {
            if (idOf(scan, ordinal) < 0) {
                ids.add(idOf(rows.scan(), ordinal));
                ordinals.add(ordinal);
            } else {
                copies.add(idOf(rows.scan(), ordinal));
                originals.add(columns.ref(idOf(scan, ordinal)));
            }
        }
        Node input = Nodes.mapLeaves(aggregate.input(), leaf -> new Node.Scan(scan.source(), ids, ordinals));
        List<WindowCall> calls = Nodes.map(
                aggregate.calls(),
                call -> new WindowCall(WindowCall.Operation.AGGREGATE, List.of(), call, WHOLE_GROUP, call.type()));
        Node windowed =
                calls.isEmpty() ? input : new Node.Window(input, aggregate.keys(), List.of(), aggregate.ids(), calls);
        return Node.Compute.of(windowed, copies, originals);
    }
}
