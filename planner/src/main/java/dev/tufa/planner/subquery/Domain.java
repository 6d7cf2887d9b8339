package dev.tufa.planner.subquery;

import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import dev.tufa.planner.logical.SharedPlan;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The distinct values that the left input of a dependent join has in the columns that the right one reads. */
final class Domain {
    private final Columns columns;
    private final List<Integer> outer;
    private final Expr guard;
    private final Node left;
    private final Node.Shared reader;

    /** Takes a left input that reads no outer query. */
    Domain(Columns columns, Node left, List<Integer> outer, Node.Dependent dependent) {
        this.columns = columns;
        this.outer = outer;
        // More values than are wanted cost only time, unless the subquery can fail on them.
        boolean exact = SharedPlan.canFail(dependent.join().right());
        this.guard = exact ? dependent.guard() : Expr.Literal.TRUE;
        Node.Shared existing = findReader(left, Ids.union(Ids.setOf(outer), Ids.readBy(guard)), exact);
        List<Integer> all = Ids.listOf(left.columns());
        this.reader = existing != null ? existing : new Node.Shared(new SharedPlan(left), all, all);
        this.left = existing != null ? left : reader;
    }

    /** Finds rows that an earlier subquery already shares, so that many subqueries do not nest as many plans. */
    private static Node.@Nullable Shared findReader(Node node, BitSet needed, boolean exact) {
        if (node instanceof Node.Shared shared) {
            return Ids.minus(needed, shared.columns()).isEmpty() ? shared : null;
        }
        boolean keepsRows = node instanceof Node.Compute
                || (node instanceof Node.Join join && (join.kind() == JoinKind.LEFT || join.kind() == JoinKind.MARK));
        return keepsRows || (!exact && node instanceof Node.Filter)
                ? findReader(node.inputs().get(0), needed, exact)
                : null;
    }

    /** Returns the left input, now read from the same run as the domain. */
    Node left() {
        return left;
    }

    List<Integer> outer() {
        return outer;
    }

    /** Returns a node that has each value once, in new columns that are its keys. */
    Node.Aggregate read() {
        List<Integer> values = columns.addLike(outer);
        return Node.Aggregate.distinct(askingRows(values), values);
    }

    /** Returns a node that has a row if any left row asks for the subquery. */
    Node demand() {
        return new Node.Limit(
                askingRows(columns.addLike(outer)), Node.Limit.NO_BOUND, new Expr.Literal(1L, Type.BIGINT));
    }

    private Node askingRows(List<Integer> values) {
        List<Integer> wanted = Nodes.distinct(Nodes.concat(outer, Ids.listOf(Ids.readBy(guard))));
        List<Integer> ids = Nodes.concat(values, columns.addLike(wanted.subList(outer.size(), wanted.size())));
        List<Integer> sources =
                Nodes.map(wanted, id -> reader.sources().get(reader.ids().indexOf(id)));
        Node rows = new Node.Shared(reader.plan(), ids, sources);
        return Node.Filter.of(rows, Predicates.conjuncts(columns.rename(guard, wanted, ids)));
    }
}
