package dev.tufa.planner.order;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.planner.estimate.Costs;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks for the cheapest bushy order of one join graph. */
final class JoinSearch {
    private static final int MAX_EXHAUSTIVE_RELATIONS = 10;

    /** About what trying one split of a set takes, in the units of {@link Costs}. */
    private static final double SPLIT_COST = 100;

    private static final double FEW_PAIRS = 10_000;

    /** Bare products go last, since a range join often gives far fewer rows than can be foreseen. */
    private static final Comparator<Candidate> BEST_FIRST = Comparator.comparing(Candidate::isBare)
            .thenComparingDouble(candidate -> candidate.plan.estimate().rows())
            .thenComparingDouble(candidate -> candidate.plan.cost());

    private final Links links;
    private final Joiner joiner;

    /** Plans for disjoint sets that together hold every relation. */
    private final List<Subplan> parts = new ArrayList<>();

    /** The relations that each guarded predicate reads. */
    private final List<Long> guardedSets = new ArrayList<>();

    /** A possible join, and whether it is a product of many rows that no predicate thins out. */
    private record Candidate(Subplan plan, boolean isBare) {}

    JoinSearch(Links links, List<Subplan> leaves) {
        this.links = links;
        this.joiner = new Joiner(links);
        for (Subplan leaf : leaves) {
            parts.add(leaf.filter(links.on(leaf.relations())));
        }
    }

    /** Joins what safe predicates link, then what guarded ones do, and the rest as products. */
    Node run(List<Expr> guarded) {
        guarded.forEach(predicate -> guardedSets.add(links.relationsOf(Ids.readBy(predicate))));
        for (long component : components()) {
            List<Subplan> leaves = take(component);
            parts.addAll(isWorthTryingAll(leaves) ? exhaustive(leaves) : greedy(leaves, false));
        }
        int tested = 0;
        for (int i = 0; i < guarded.size(); i++) {
            if (isKeyBetweenParts(guarded.get(i))) {
                guarded.subList(tested, i + 1).forEach(this::test);
                tested = i + 1;
            }
        }
        return Node.Filter.of(greedy(parts, true).get(0).node(), guarded.subList(tested, guarded.size()));
    }

    private List<Long> components() {
        List<Long> components = Nodes.map(parts, Subplan::relations);
        boolean merged = true;
        while (merged) {
            merged = false;
            for (int i = 0; i < components.size(); i++) {
                for (int j = i + 1; j < components.size(); j++) {
                    if (links.areLinked(components.get(i), components.get(j))) {
                        components.set(i, components.get(i) | components.remove(j--));
                        merged = true;
                    }
                }
            }
        }
        return components;
    }

    /** Removes and returns the parts that hold any of these relations. */
    private List<Subplan> take(long relations) {
        List<Subplan> taken = Nodes.filter(parts, part -> (part.relations() & relations) != 0);
        parts.removeIf(part -> (part.relations() & relations) != 0);
        return taken;
    }

    private boolean isKeyBetweenParts(Expr predicate) {
        long relations = links.relationsOf(Ids.readBy(predicate));
        return Predicates.is(predicate, Function.EQUAL)
                && !Effects.isVolatile(predicate)
                && Nodes.filter(parts, part -> (part.relations() & relations) != 0)
                                .size()
                        > 1;
    }

    /** Tests a guarded predicate now, joining the parts that it reads if they are several. */
    private void test(Expr predicate) {
        long relations = links.relationsOf(Ids.readBy(predicate));
        boolean everyRow = relations == 0 || Effects.isVolatile(predicate);
        List<Subplan> read = take(everyRow ? -1 : links.withRequired(relations));
        if (read.size() == 1 || everyRow) {
            parts.add(greedy(read, true).get(0).filter(List.of(predicate)));
        } else {
            links.add(predicate);
            parts.addAll(greedy(read, true));
        }
    }

    /** On small tables the search would take longer than the query. */
    private static boolean isWorthTryingAll(List<Subplan> leaves) {
        double cost = 0;
        for (Subplan leaf : leaves) {
            cost += leaf.cost() + leaf.estimate().rows() * Costs.BUILD;
        }
        return leaves.size() <= MAX_EXHAUSTIVE_RELATIONS && cost > Math.pow(3, leaves.size()) * SPLIT_COST;
    }

    /** Finds the best plan for each linked subset from those of its halves. */
    private List<Subplan> exhaustive(List<Subplan> leaves) {
        @Nullable Subplan[] best = new Subplan[1 << leaves.size()];
        for (int i = 0; i < leaves.size(); i++) {
            best[1 << i] = leaves.get(i);
        }
        for (int set = 3; set < best.length; set++) {
            int others = set & (set - 1);
            for (int half = others; half != 0; half = (half - 1) & others) {
                Subplan first = best[set ^ half];
                Subplan second = best[half];
                if (first != null && second != null && links.areLinked(first.relations(), second.relations())) {
                    best[set] = joiner.join(first, second, best[set]);
                }
            }
        }
        Subplan whole = best[best.length - 1];
        return whole != null ? List.of(whole) : greedy(leaves, false);
    }

    /** Keeps making the join with the smallest result, for as long as there is one to make. */
    private List<Subplan> greedy(List<Subplan> start, boolean allowProducts) {
        List<Subplan> plans = new ArrayList<>();
        List<Candidate> candidates = new ArrayList<>();
        for (Subplan plan : start) {
            addCandidates(plan, plans, candidates, allowProducts);
        }
        while (!candidates.isEmpty()) {
            Subplan next = Collections.min(candidates, BEST_FIRST).plan;
            plans.removeIf(plan -> (plan.relations() & next.relations()) != 0);
            candidates.removeIf(candidate -> (candidate.plan.relations() & next.relations()) != 0);
            addCandidates(next, plans, candidates, allowProducts);
        }
        return plans;
    }

    private void addCandidates(Subplan plan, List<Subplan> plans, List<Candidate> candidates, boolean allowProducts) {
        for (Subplan other : plans) {
            if (allowProducts
                    ? links.canJoin(other.relations(), plan.relations())
                    : links.areLinked(other.relations(), plan.relations())) {
                candidates.add(new Candidate(joiner.join(other, plan, null), allowProducts && isBare(other, plan)));
            }
        }
        plans.add(plan);
    }

    private boolean isBare(Subplan first, Subplan second) {
        long one = first.relations();
        long other = second.relations();
        return first.estimate().rows() * second.estimate().rows() > FEW_PAIRS
                && !links.areLinked(one, other)
                && links.between(one, other).isEmpty()
                && guardedSets.stream().noneMatch(set -> (set & one) != 0 && (set & other) != 0);
    }
}
