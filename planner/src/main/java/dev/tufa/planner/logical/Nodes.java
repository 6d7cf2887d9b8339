package dev.tufa.planner.logical;

import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.SortKey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Walks over trees, and the list operations that rewrites use. These are loops because streams warm up slowly. */
public final class Nodes {
    private Nodes() {}

    /** Returns the columns that any expression in the tree reads. */
    public static BitSet readWithin(Node node) {
        BitSet reads = node instanceof Node.Shared reader ? reader.plan().outer() : Ids.readBy(node.expressions());
        for (Node input : node.inputs()) {
            reads.or(readWithin(input));
        }
        return reads;
    }

    /** Returns the columns of outer queries that a tree reads, whose own ids begin at {@code firstOwnId}. */
    public static BitSet outerColumns(Node node, int firstOwnId) {
        return readWithin(node).get(0, firstOwnId);
    }

    /** Returns the columns that a call reads. */
    public static BitSet readBy(AggregateCall call) {
        BitSet reads = Ids.setOf(call.arguments());
        if (call.filter() != AggregateCall.NO_FILTER) {
            reads.set(call.filter());
        }
        return reads;
    }

    /** Whether any node in the tree passes the test. */
    public static boolean anyNode(Node node, Predicate<Node> test) {
        if (test.test(node)) {
            return true;
        }
        for (Node input : node.inputs()) {
            if (anyNode(input, test)) {
                return true;
            }
        }
        return false;
    }

    /** Changes every leaf of the tree. */
    public static Node mapLeaves(Node node, UnaryOperator<Node> change) {
        return node instanceof Node.Leaf ? change.apply(node) : node.mapInputs(input -> mapLeaves(input, change));
    }

    /** Whether any expression in the tree passes the test. */
    public static boolean anyExpression(Node node, Predicate<Expr> test) {
        return anyNode(node, each -> any(each.expressions(), test));
    }

    /** Changes every expression in the tree. */
    public static Node mapExpressions(Node node, UnaryOperator<Expr> change) {
        return node.mapInputs(input -> mapExpressions(input, change)).mapExpressions(change);
    }

    /** Returns the order that a node's rows are promised to have, if any. */
    public static List<SortKey> ordering(Node node) {
        if (node instanceof Node.Sort sort) {
            return sort.keys();
        }
        boolean keepsOrder = node instanceof Node.Filter || node instanceof Node.Compute || node instanceof Node.Limit;
        return keepsOrder ? ordering(node.inputs().get(0)) : List.of();
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    public static <T> List<T> distinct(List<T> items) {
        return items.size() < 2 ? items : new ArrayList<>(new LinkedHashSet<>(items));
    }

    public static <T, R> List<R> map(List<? extends T> items, java.util.function.Function<T, ? extends R> change) {
        List<R> changed = new ArrayList<>(items.size());
        for (T item : items) {
            changed.add(change.apply(item));
        }
        return changed;
    }

    public static <T> List<T> filter(List<T> items, Predicate<? super T> test) {
        List<T> kept = new ArrayList<>();
        for (T item : items) {
            if (test.test(item)) {
                kept.add(item);
            }
        }
        return kept;
    }

    public static <T> boolean any(List<T> items, Predicate<? super T> test) {
        for (T item : items) {
            if (test.test(item)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the items whose counterpart in {@code ids} is wanted. */
    public static <T> List<T> select(List<T> items, List<Integer> ids, BitSet wanted) {
        List<T> kept = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            if (wanted.get(ids.get(i))) {
                kept.add(items.get(i));
            }
        }
        return kept;
    }
}
