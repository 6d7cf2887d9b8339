package dev.tufa.planner.subquery;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.PackedOrder;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import dev.tufa.planner.logical.SharedPlan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Decorrelates any subquery, by the method of Neumann and Kemper ("Unnesting Arbitrary Queries"): the subquery runs once
 * over the distinct outer values, which every operator in it keeps apart, and is then joined back on those values.
 */
public final class DomainPushdown {
    /** A node's rows for every outer value, and the columns that hold that value. */
    private record Expanded(Node node, List<Integer> values) {}

    private final Columns columns;
    private final Domain domain;
    private final BitSet outer;

    /** Each shared plan that read the outer columns, as it is now, and its columns that hold their values. */
    private final Map<SharedPlan, Node.Shared> expandedPlans = new HashMap<>();

    private DomainPushdown(Columns columns, Domain domain) {
        this.columns = columns;
        this.domain = domain;
        this.outer = Ids.setOf(domain.outer());
    }

    /** Removes every dependent join. The outermost goes first, so that a left input never reads an outer query. */
    public static Node apply(Node node, Columns columns) {
        if (node instanceof Node.Filter filter && leftOfDependent(filter.input()) != null) {
            // The left input is about to be shared, after which no filter can reach it.
            BitSet left = requireNonNull(leftOfDependent(filter.input())).columns();
            Predicate<Expr> moves = conjunct -> Ids.readsOnly(conjunct, left) && Predicates.isSafe(conjunct);
            Node rest = filterLeft(filter.input(), Nodes.filter(filter.conjuncts(), moves));
            return Node.Filter.of(apply(rest, columns), Nodes.filter(filter.conjuncts(), moves.negate()));
        }
        if (!(node instanceof Node.Dependent dependent)) {
            return node.mapInputs(input -> apply(input, columns));
        }
        Node.Join join = dependent.join();
        Node left = apply(join.left(), columns);
        List<Integer> outer = Ids.listOf(Ids.intersection(Nodes.readWithin(join.right()), left.columns()));
        if (outer.isEmpty() && !dependent.onDemand()) {
            return join.with(left, apply(join.right(), columns), join.conditions());
        }
        List<Expr> spellings = Nodes.map(
                Nodes.filter(outer, id -> PackedOrder.hasVariants(columns.type(id))), id -> spelling(columns.ref(id)));
        List<Integer> spelt = Nodes.map(spellings, spelling -> columns.add(spelling.type()));
        outer = Nodes.concat(outer, spelt);
        Domain domain = new Domain(columns, Node.Compute.of(left, spelt, spellings), outer, dependent);
        Expanded right = outer.isEmpty()
                ? new Expanded(join.right(), List.of())
                : new DomainPushdown(columns, domain).expandRight(dependent);
        List<Expr> conditions = Nodes.concat(Predicates.notDistinct(columns, outer, right.values), join.conditions());
        Node rows = apply(right.node, columns);
        return join.with(domain.left(), dependent.onDemand() ? new Node.Gate(rows, domain.demand()) : rows, conditions);
    }

    /** Returns text that keeps equal values apart, such as 1 month and 30 days, since a subquery may tell them apart. */
    private static Expr spelling(Expr value) {
        Expr text = Expr.Call.of(Function.CAST, Type.VARCHAR, value);
        if (!value.type().kind().isFloating()) {
            return text;
        }
        Expr isZero = Predicates.test(Function.EQUAL, value, new Expr.Literal(0.0, Type.DOUBLE));
        return Expr.Call.of(Function.CASE, Type.VARCHAR, isZero, text, new Expr.Literal(null, Type.VARCHAR));
    }

    /** Returns the left input of a dependent join that lies under computed columns alone, if there is one. */
    private static @Nullable Node leftOfDependent(Node node) {
        if (node instanceof Node.Compute compute) {
            return leftOfDependent(compute.input());
        }
        return node instanceof Node.Dependent dependent ? dependent.join().left() : null;
    }

    private static Node filterLeft(Node node, List<Expr> conjuncts) {
        if (!(node instanceof Node.Dependent dependent)) {
            return node.mapInputs(input -> filterLeft(input, conjuncts));
        }
        Node.Join join = dependent.join();
        return dependent.with(join.with(Node.Filter.of(join.left(), conjuncts), join.right(), join.conditions()));
    }

    private Expanded expandRight(Node.Dependent dependent) {
        Node right = Nodes.mapLeaves(dependent.join().right(), this::expandShared);
        return dependent.scalar() ? group((Node.Aggregate) right) : expand(right);
    }

    /** A correlated shared plan runs once for all outer values, and each reader picks the rows of its own. */
    private Node expandShared(Node leaf) {
        if (!(leaf instanceof Node.Shared reader) || !isCorrelated(reader)) {
            return leaf;
        }
        Node.Shared whole = expandedPlans.get(reader.plan());
        if (whole == null) {
            Expanded body = expand(Nodes.mapLeaves(reader.plan().body(), this::expandShared));
            BitSet stillOuter = Ids.minus(reader.plan().outer(), outer);
            SharedPlan plan = new SharedPlan(stillOuter.isEmpty() ? apply(body.node, columns) : body.node, stillOuter);
            whole = new Node.Shared(plan, body.values, body.values);
            expandedPlans.put(reader.plan(), whole);
        }
        List<Integer> values = columns.addLike(domain.outer());
        return ofOuterRow(
                new Node.Shared(
                        whole.plan(),
                        Nodes.concat(reader.ids(), values),
                        Nodes.concat(reader.sources(), whole.sources())),
                values);
    }

    private Node ofOuterRow(Node rows, List<Integer> values) {
        return new Node.Filter(rows, Predicates.notDistinct(columns, values, domain.outer()));
    }

    private boolean isCorrelated(Node node) {
        return Nodes.readWithin(node).intersects(outer);
    }

    private Expanded expand(Node node) {
        if (!isCorrelated(node)) {
            Node.Aggregate values = domain.read();
            return new Expanded(Node.Join.of(JoinKind.INNER, node, values, List.of()), values.keys());
        } else if (node instanceof Node.Aggregate aggregate) {
            return aggregate.keys().isEmpty() ? groupEveryValue(aggregate) : group(aggregate);
        } else if (node instanceof Node.Join join) {
            return join(join);
        } else if (node instanceof Node.Union union) {
            return union(union);
        } else if (node instanceof Node.Limit limit) {
            return limit(limit);
        } else if (node instanceof Node.Recursion recursion) {
            return recursion(recursion);
        }
        Expanded input = expand(node.inputs().get(0));
        return new Expanded(over(node, input), input.values);
    }

    /** Rebuilds a node over its expanded first input. */
    private Node over(Node node, Expanded input) {
        UnaryOperator<Expr> rename = renaming(input.values);
        if (node instanceof Node.Sort) {
            return input.node;
        } else if (node instanceof Node.Window window) {
            List<Integer> partition = Nodes.concat(input.values, window.partition());
            return new Node.Window(input.node, partition, window.order(), window.ids(), window.calls());
        } else if (node instanceof Node.Dependent nested) {
            Node.Join join = nested.join();
            Node.Join moved = join.with(input.node, Nodes.mapExpressions(join.right(), rename), join.conditions());
            return nested.with(moved).mapExpressions(rename);
        }
        return ((Node.Unary) node).withInput(input.node).mapExpressions(rename);
    }

    private UnaryOperator<Expr> renaming(List<Integer> values) {
        return expr -> columns.rename(expr, domain.outer(), values);
    }

    private Expanded group(Node.Aggregate aggregate) {
        Expanded input = expand(aggregate.input());
        // Expanding drops a sort, whose order an aggregate such as array_agg keeps.
        List<SortKey> order = Nodes.ordering(aggregate.input());
        boolean ordered = !order.isEmpty() && Nodes.any(aggregate.calls(), AggregateCall::isHolistic);
        Node rows = ordered ? new Node.Sort(input.node, order) : input.node;
        return new Expanded(aggregate.regroup(rows, input.values), input.values);
    }

    /** An aggregate without keys has a row even for an outer value that finds no input, and its counts are 0. */
    private Expanded groupEveryValue(Node.Aggregate aggregate) {
        List<Integer> raw = columns.addLike(aggregate.ids());
        Expanded groups = group(new Node.Aggregate(aggregate.input(), List.of(), raw, aggregate.calls()));
        Node.Aggregate values = domain.read();
        List<Expr> conditions = Predicates.notDistinct(columns, values.keys(), groups.values);
        List<Expr> results = new ArrayList<>();
        for (int i = 0; i < raw.size(); i++) {
            Expr result = columns.ref(raw.get(i));
            boolean counts = aggregate.calls().get(i).function().isCount();
            results.add(counts ? Predicates.orZero(result) : result);
        }
        Node joined = Node.Join.of(JoinKind.LEFT, values, groups.node, conditions);
        return new Expanded(Node.Compute.of(joined, aggregate.ids(), results), values.keys());
    }

    private Expanded join(Node.Join join) {
        if (join.kind() != JoinKind.FULL && !isCorrelated(join.right())) {
            Expanded left = expand(join.left());
            Node.Join renamed = join.mapExpressions(renaming(left.values));
            return new Expanded(join.with(left.node, join.right(), renamed.conditions()), left.values);
        } else if (join.kind() == JoinKind.INNER && !isCorrelated(join.left())) {
            return join(join.with(join.right(), join.left(), join.conditions()));
        }
        Expanded left = expand(join.left());
        Expanded right = expand(join.right());
        List<Expr> conditions = Nodes.concat(
                Predicates.notDistinct(columns, left.values, right.values),
                Nodes.map(join.conditions(), renaming(left.values)));
        Node joined = join.with(left.node, right.node, conditions);
        if (join.kind() != JoinKind.FULL) {
            return new Expanded(joined, left.values);
        }
        List<Expr> either = new ArrayList<>();
        for (int i = 0; i < left.values.size(); i++) {
            Expr value = columns.ref(left.values.get(i));
            either.add(Expr.Call.of(Function.COALESCE, value.type(), value, columns.ref(right.values.get(i))));
        }
        List<Integer> values = columns.addLike(left.values);
        return new Expanded(new Node.Compute(joined, values, either), values);
    }

    private Expanded union(Node.Union union) {
        List<Node> inputs = new ArrayList<>();
        List<List<Integer>> sources = new ArrayList<>();
        for (int i = 0; i < union.inputs().size(); i++) {
            Expanded input = expand(union.inputs().get(i));
            inputs.add(input.node);
            sources.add(Nodes.concat(union.sources().get(i), input.values));
        }
        List<Integer> values = columns.addLike(domain.outer());
        return new Expanded(new Node.Union(inputs, Nodes.concat(union.ids(), values), sources), values);
    }

    /** All outer values go through the rounds together, each row carrying its own. */
    private Expanded recursion(Node.Recursion recursion) {
        Predicate<Node> isOwn = node -> node instanceof Node.WorkingRows rows && rows.id() == recursion.id();
        if (Nodes.any(SharedPlan.within(recursion), plan -> Nodes.anyNode(plan.body(), isOwn))) {
            throw TufaException.unsupported(
                    "a correlated recursive query that reads itself through a shared WITH query");
        }
        Node.Union rounds = (Node.Union) Nodes.mapLeaves(recursion.rounds(), leaf -> {
            if (!isOwn.test(leaf)) {
                return leaf;
            }
            List<Integer> values = columns.addLike(domain.outer());
            return ofOuterRow(
                    new Node.WorkingRows(recursion.id(), Nodes.concat(((Node.Leaf) leaf).ids(), values)), values);
        });
        Expanded all = union(rounds);
        return new Expanded(
                new Node.Recursion(recursion.id(), (Node.Union) all.node, recursion.distinct()), all.values);
    }

    private Expanded limit(Node.Limit limit) {
        Expanded input = expand(limit.input());
        int number = columns.add(Type.BIGINT);
        Node numbered = Node.Window.rowNumber(input.node, input.values, Nodes.ordering(limit.input()), number);
        Expr skipped = Predicates.orZero(limit.offset());
        Expr place = Expr.Call.of(Function.SUBTRACT, Type.BIGINT, columns.ref(number), skipped);
        Expr withinLimit = Predicates.test(
                Function.OR,
                Predicates.test(Function.IS_NULL, limit.limit()),
                Predicates.test(Function.LESS_OR_EQUAL, place, limit.limit()));
        Expr pastOffset = Predicates.test(Function.GREATER, columns.ref(number), skipped);
        return new Expanded(new Node.Filter(numbered, List.of(pastOffset, withinLimit)), input.values);
    }
}
