package dev.tufa.planner.order;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.planner.estimate.Estimate;
import dev.tufa.planner.logical.Equality;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The predicates of a join graph, by the relations that they connect. */
final class Links {
    private record Condition(Expr predicate, long relations) {}

    private final List<Subplan> leaves;
    private final List<JoinGraph.Relation> relations;
    private final Map<Integer, Integer> relationOfColumn = new HashMap<>();
    private final Map<Integer, EqualColumns> classOfColumn = new HashMap<>();
    private final List<EqualColumns> classes = new ArrayList<>();
    private final List<Condition> conditions = new ArrayList<>();
    private final long[] neighbours;
    private final long[] required;

    Links(JoinGraph graph, List<Subplan> leaves) {
        this.leaves = leaves;
        this.relations = graph.relations();
        this.neighbours = new long[leaves.size()];
        this.required = new long[leaves.size()];
        for (int i = 0; i < leaves.size(); i++) {
            for (int id : Ids.listOf(leaves.get(i).estimate().columns())) {
                relationOfColumn.put(id, i);
            }
            Node.Join attachment = relations.get(i).attachment();
            if (attachment != null) {
                relationOfColumn.put(attachment.mark(), i);
                required[i] = relationsOf(attachment.reads()) & ~(1L << i);
            }
        }
        for (Expr predicate : graph.safe()) {
            if (!addEquality(predicate)) {
                add(predicate);
            }
        }
        for (EqualColumns equal : classes) {
            connect(equal.relations());
        }
    }

    long relationsOf(BitSet ids) {
        long set = 0;
        for (int id = ids.nextSetBit(0); id >= 0; id = ids.nextSetBit(id + 1)) {
            set |= 1L << requireNonNull(relationOfColumn.get(id));
        }
        return set;
    }

    /** Adds a predicate, to be tested by the join that brings its relations together. */
    void add(Expr predicate) {
        long set = relationsOf(Ids.readBy(predicate));
        // A constant predicate goes with the first relation, which is never an attached one.
        conditions.add(new Condition(predicate, set == 0 ? 1 : set));
        if (Long.bitCount(set) == 2 && Predicates.isSafe(predicate) && isCheapJoin(predicate, set)) {
            connect(set);
        }
    }

    private boolean isCheapJoin(Expr predicate, long pair) {
        Estimate first = leaves.get(Long.numberOfTrailingZeros(pair)).estimate();
        Estimate second = leaves.get(63 - Long.numberOfLeadingZeros(pair)).estimate();
        return Math.min(first.rows(), second.rows()) <= 1
                || Equality.between(predicate, first.columns(), second.columns()) != null;
    }

    private void connect(long set) {
        for (long rest = set; rest != 0; rest &= rest - 1) {
            neighbours[Long.numberOfTrailingZeros(rest)] |= set;
        }
    }

    /** Puts the two columns of an equality in one class, unless that would take two columns from one relation. */
    private boolean addEquality(Expr predicate) {
        if (!Predicates.is(predicate, Function.EQUAL)
                || !(predicate.operands().get(0) instanceof Expr.ColumnRef left)
                || !(predicate.operands().get(1) instanceof Expr.ColumnRef right)
                || left.index() == right.index()
                || attachment(relationsOf(Ids.readBy(left))) != null
                || attachment(relationsOf(Ids.readBy(right))) != null) {
            return false;
        }
        EqualColumns first = classOf(left);
        EqualColumns second = classOf(right);
        if ((first.relations() & second.relations()) != 0) {
            return first.equals(second);
        }
        first.absorb(second);
        classes.remove(second);
        for (EqualColumns.Member member : second.members()) {
            classOfColumn.put(member.column().index(), first);
        }
        return true;
    }

    private EqualColumns classOf(Expr.ColumnRef column) {
        return classOfColumn.computeIfAbsent(column.index(), id -> {
            Subplan leaf = leaves.get(requireNonNull(relationOfColumn.get(id)));
            EqualColumns single = new EqualColumns(new EqualColumns.Member(
                    column, leaf.relations(), leaf.estimate().rows()));
            classes.add(single);
            return single;
        });
    }

    /** Returns the join that attaches this set, if it is one attached relation. */
    Node.@Nullable Join attachment(long set) {
        return Long.bitCount(set) == 1
                ? relations.get(Long.numberOfTrailingZeros(set)).attachment()
                : null;
    }

    /** Returns the set with every relation that its attached ones need, and one to attach them to. */
    long withRequired(long set) {
        long all = set;
        for (int i = required.length - 1; i >= 0; i--) {
            if ((all >>> i & 1) != 0 && attachment(1L << i) != null) {
                all |= required[i] == 0 ? 1 : required[i];
            }
        }
        return all;
    }

    boolean canJoin(long first, long second) {
        if (attachment(first) != null) {
            return attachment(second) == null && (required[Long.numberOfTrailingZeros(first)] & ~second) == 0;
        }
        return attachment(second) == null || canJoin(second, first);
    }

    /** Whether two sets can be joined without a product of their rows. */
    boolean areLinked(long first, long second) {
        if (attachment(first) != null || attachment(second) != null) {
            return canJoin(first, second);
        }
        for (long rest = first; rest != 0; rest &= rest - 1) {
            if ((neighbours[Long.numberOfTrailingZeros(rest)] & second) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Returns the predicates that can be tested on the two sets together, but not before. */
    List<Expr> between(long first, long second) {
        List<Expr> predicates = new ArrayList<>();
        for (EqualColumns equal : classes) {
            if ((equal.relations() & first) != 0 && (equal.relations() & second) != 0) {
                predicates.add(Predicates.test(Function.EQUAL, equal.within(first), equal.within(second)));
            }
        }
        for (Condition condition : conditions) {
            if ((condition.relations & ~(first | second)) == 0
                    && !isTestedWithin(condition, first)
                    && !isTestedWithin(condition, second)) {
                predicates.add(condition.predicate);
            }
        }
        return predicates;
    }

    private boolean isTestedWithin(Condition condition, long set) {
        return (condition.relations & ~set) == 0 && attachment(set) == null;
    }

    /** Returns the predicates to test on one relation before it is joined. */
    List<Expr> on(long relation) {
        return Nodes.map(
                Nodes.filter(conditions, condition -> isTestedWithin(condition, relation)), Condition::predicate);
    }

    /** Returns the relations of a set whose scans a filter on this key would reach. */
    long reachedBy(Expr key, long set) {
        if (!(key instanceof Expr.ColumnRef column)) {
            return 0;
        }
        EqualColumns equal = classOfColumn.get(column.index());
        if (equal == null) {
            return reachedIn(column);
        }
        long reached = 0;
        for (EqualColumns.Member member : equal.members()) {
            reached |= reachedIn(member.column());
        }
        return reached & set;
    }

    private long reachedIn(Expr.ColumnRef column) {
        Subplan leaf = leaves.get(requireNonNull(relationOfColumn.get(column.index())));
        Estimate estimate = leaf.estimate();
        return estimate.columns().get(column.index()) && estimate.spread(column).filterable() ? leaf.relations() : 0;
    }
}
