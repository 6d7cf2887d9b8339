package dev.tufa.planner.lower;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.plan.JoinKey;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.PlanNode;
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
import java.util.Set;
import java.util.function.Predicate;

/** Gives columns their positions, and makes each operator that keeps rows keep only the columns that are needed. */
public final class Lowering {
    private final Columns columns;

    /** The aggregates that read shared rows. */
    private final Set<Node.Aggregate> repeated;

    /** Each aggregate that is not volatile, and what it became. */
    private final List<Map.Entry<Node.Aggregate, PlanNode>> aggregates = new ArrayList<>();

    private final Map<SharedPlan, Placed> sharedPlans = new HashMap<>();

    /** The physical id of each shared plan or repeated aggregate. */
    private final Map<Object, Integer> sharedIds = new HashMap<>();

    private Lowering(Columns columns, Set<Node.Aggregate> repeated) {
        this.columns = columns;
        this.repeated = repeated;
    }

    /**
     * Returns the plan that emits {@code outputs}.
     *
     * @param mayShare whether an aggregate that has an equal should run once for both
     */
    public static PlanNode lower(
            Node root, List<Integer> outputs, Columns columns, Predicate<Node.Aggregate> mayShare) {
        Lowering first = new Lowering(columns, Sets.newIdentityHashSet());
        PlanNode plan = first.exactly(root, outputs).node();
        Set<Node.Aggregate> repeated = first.repeatedAggregates(mayShare);
        return repeated.isEmpty()
                ? plan
                : new Lowering(columns, repeated).exactly(root, outputs).node();
    }

    /** Two uses of one subquery have different ids, so only their physical forms can be compared. */
    private Set<Node.Aggregate> repeatedAggregates(Predicate<Node.Aggregate> mayShare) {
        Set<Node.Aggregate> found = Sets.newIdentityHashSet();
        List<Map.Entry<Node.Aggregate, PlanNode>> rest = new ArrayList<>(aggregates);
        while (rest.size() > 1) {
            Checkpoint.check();
            Map.Entry<Node.Aggregate, PlanNode> use = rest.remove(rest.size() - 1);
            List<Node.Aggregate> equal = new ArrayList<>(List.of(use.getKey()));
            for (int i = rest.size() - 1; i >= 0; i--) {
                if (rest.get(i).getValue().equals(use.getValue())) {
                    equal.add(rest.remove(i).getKey());
                }
            }
            List<Node.Aggregate> willing = equal.size() > 1 ? Nodes.filter(equal, mayShare) : List.of();
            found.addAll(willing.size() > 1 ? willing : List.of());
        }
        return found;
    }

    private Placed exactly(Node node, List<Integer> ids) {
        return pick(lower(node, Ids.setOf(ids)), ids);
    }

    /** Lowers a node whose rows are to be kept, with no more columns than are needed. */
    private Placed narrow(Node node, BitSet needed) {
        Placed placed = lower(node, needed);
        return pick(placed, Nodes.filter(placed.layout(), needed::get));
    }

    private Placed pick(Placed input, List<Integer> ids) {
        return input.project(ids, Nodes.map(ids, columns::ref));
    }

    /** Returns a node that has at least those of its columns that are in {@code needed}. */
    private Placed lower(Node node, BitSet needed) {
        if (node instanceof Node.Scan scan) {
            return new Placed(new PlanNode.Scan(scan.source().ref(), scan.ordinals()), scan.ids());
        } else if (node instanceof Node.Values values) {
            return new Placed(new PlanNode.Values(Nodes.map(values.ids(), columns::type), values.rows()), values.ids());
        } else if (node instanceof Node.Shared reader) {
            return shared(reader);
        } else if (node instanceof Node.Join join) {
            return join(join, needed);
        } else if (node instanceof Node.Gate gate) {
            // A semi join that builds no rows never opens its left input.
            return join(Node.Join.of(JoinKind.SEMI, gate.input(), gate.demand(), List.of()), needed);
        } else if (node instanceof Node.Union union) {
            return union(union);
        } else if (node instanceof Node.Aggregate aggregate) {
            return aggregate(aggregate);
        } else if (node instanceof Node.Expand expand) {
            return expand(expand, needed);
        } else if (node instanceof Node.Recursion recursion) {
            return recursion(recursion);
        } else if (node instanceof Node.WorkingRows working) {
            return new Placed(
                    new PlanNode.WorkingRows(working.id(), Nodes.map(working.ids(), columns::type)), working.ids());
        } else if (node instanceof Node.Compute compute) {
            Placed input = lower(compute.input(), Ids.union(needed, compute.reads()));
            List<Integer> ids = Nodes.filter(Nodes.concat(input.layout(), compute.ids()), needed::get);
            return input.project(ids, Nodes.map(ids, id -> compute.inline(columns.ref(id))));
        }
        return passThrough((Node.Unary) node, Ids.union(needed, node.reads()));
    }

    private Placed passThrough(Node.Unary node, BitSet needed) {
        if (node instanceof Node.Filter filter) {
            Placed input = lower(node.input(), needed);
            Expr condition = input.place(Predicates.and(filter.conjuncts()));
            return new Placed(new PlanNode.Filter(input.node(), condition), input.layout());
        } else if (node instanceof Node.Limit limit) {
            Placed input = lower(node.input(), needed);
            return new Placed(new PlanNode.Limit(input.node(), limit.offset(), limit.limit()), input.layout());
        } else if (node instanceof Node.Sample sample) {
            Placed input = lower(node.input(), needed);
            return new Placed(
                    new PlanNode.Sample((PlanNode.Scan) input.node(), sample.percent(), sample.seed()), input.layout());
        } else if (node instanceof Node.Generate generate) {
            Placed input = lower(node.input(), needed);
            List<Generator> generators = Nodes.map(
                    generate.generators(),
                    each -> new Generator(
                            each.operation(), input.positions(each.arguments()), each.type(), each.function()));
            return new Placed(
                    new PlanNode.Generate(input.node(), generators), Nodes.concat(input.layout(), generate.ids()));
        }
        Placed input = narrow(node.input(), needed);
        if (node instanceof Node.Sort sort) {
            return new Placed(
                    new PlanNode.Sort(input.node(), Nodes.map(sort.keys(), key -> input.place(key))), input.layout());
        }
        Node.Window window = (Node.Window) node;
        PlanNode placed = new PlanNode.Window(
                input.node(),
                input.positions(window.partition()),
                Nodes.map(window.order(), key -> input.place(key)),
                Nodes.map(window.calls(), call -> input.place(call)));
        return new Placed(placed, Nodes.concat(input.layout(), window.ids()));
    }

    private Placed shared(Node.Shared reader) {
        SharedPlan plan = reader.plan();
        Placed body = sharedPlans.get(plan);
        if (body == null) {
            Placed rows = narrow(plan.body(), plan.needed());
            body = new Placed(share(plan, rows.node()), rows.layout());
            sharedPlans.put(plan, body);
        }
        return body.project(reader.ids(), Nodes.map(reader.sources(), columns::ref));
    }

    private PlanNode share(Object identity, PlanNode node) {
        sharedIds.putIfAbsent(identity, sharedIds.size());
        return new PlanNode.Shared(requireNonNull(sharedIds.get(identity)), node);
    }

    private Placed aggregate(Node.Aggregate aggregate) {
        Placed input = lower(aggregate.input(), aggregate.reads());
        PlanNode node = new PlanNode.Aggregate(
                input.node(),
                input.positions(aggregate.keys()),
                Nodes.map(aggregate.calls(), call -> input.place(call)));
        if (!Nodes.anyExpression(aggregate, Effects::isVolatile)) {
            aggregates.add(Map.entry(aggregate, node));
        }
        return new Placed(
                repeated.contains(aggregate) ? share(node, node) : node,
                Nodes.concat(aggregate.keys(), aggregate.ids()));
    }

    private Placed expand(Node.Expand expand, BitSet needed) {
        Placed input = lower(expand.input(), Ids.union(needed, expand.reads()));
        List<Integer> kept = Nodes.filter(input.layout(), needed::get);
        List<Expr> same = Nodes.map(kept, columns::ref);
        List<List<Expr>> copies =
                Nodes.map(expand.copies(), copy -> Nodes.map(Nodes.concat(same, copy), expr -> input.place(expr)));
        return new Placed(new PlanNode.Expand(input.node(), copies), Nodes.concat(kept, expand.ids()));
    }

    private Placed recursion(Node.Recursion recursion) {
        Node.Union rounds = recursion.rounds();
        PlanNode seed = exactly(rounds.inputs().get(0), rounds.sources().get(0)).node();
        Node step = Invariants.share(
                rounds.inputs().get(1), Ids.setOf(rounds.sources().get(1)));
        return new Placed(
                new PlanNode.Recursion(
                        recursion.id(),
                        seed,
                        exactly(step, rounds.sources().get(1)).node(),
                        recursion.distinct()),
                rounds.ids());
    }

    private Placed union(Node.Union union) {
        List<PlanNode> inputs = new ArrayList<>();
        for (int i = 0; i < union.inputs().size(); i++) {
            inputs.add(exactly(union.inputs().get(i), union.sources().get(i)).node());
        }
        return new Placed(new PlanNode.UnionAll(inputs, Nodes.map(union.ids(), columns::type)), union.ids());
    }

    private Placed join(Node.Join join, BitSet needed) {
        JoinConditions conditions = JoinConditions.of(join, columns);
        BitSet read = Ids.union(needed, Ids.readBy(conditions.residual()));
        for (JoinKey key : conditions.keys()) {
            read.set(key.left());
            read.set(key.right());
        }
        Placed left = lower(conditions.left(), read);
        Placed right = narrow(conditions.right(), read);
        List<JoinKey> keys = Nodes.map(
                conditions.keys(),
                key -> new JoinKey(left.position(key.left()), right.position(key.right()), key.nullsMatch()));
        Placed pair = new Placed(
                left.node(), Nodes.concat(Nodes.concat(left.layout(), right.layout()), List.of(join.mark())));
        Expr residual = conditions.residual().isEmpty() ? null : pair.place(Predicates.and(conditions.residual()));
        List<Integer> outputs = Ids.listOf(Ids.intersection(join.columns(), needed));
        return new Placed(
                new PlanNode.Join(
                        conditions.kind(), left.node(), right.node(), keys, residual, pair.positions(outputs)),
                outputs);
    }
}
