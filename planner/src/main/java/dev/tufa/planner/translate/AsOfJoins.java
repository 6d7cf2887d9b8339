package dev.tufa.planner.translate;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Equality;
import dev.tufa.planner.logical.Extension;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Makes an ASOF join a range join. Each right row holds until the next one with the same keys, so a left row falls in
 * the span of at most one.
 */
final class AsOfJoins {
    private AsOfJoins() {}

    /** A condition, turned so that the left input's side comes first. */
    private record Inequality(Function function, Expr left, Expr right) {
        static @Nullable Inequality of(Expr condition, BitSet leftColumns, BitSet rightColumns) {
            Function turned =
                    condition instanceof Expr.Call call ? call.function().mirrored() : null;
            if (turned == null) {
                return null;
            }
            Equality sides = Equality.between(
                    new Expr.Call(Function.EQUAL, condition.operands(), Type.BOOLEAN), leftColumns, rightColumns);
            if (sides == null) {
                return null;
            }
            boolean asWritten = sides.left().equals(condition.operands().get(0));
            return new Inequality(asWritten ? ((Expr.Call) condition).function() : turned, sides.left(), sides.right());
        }
    }

    static Node.Join join(JoinKind kind, Node left, Node right, List<Expr> on, Columns columns) {
        Extension probes = new Extension(columns, left);
        Extension rows = new Extension(columns, right);
        List<Expr> conditions = new ArrayList<>();
        List<Integer> keys = new ArrayList<>();
        Inequality nearest = null;
        for (Expr condition : on) {
            Equality key = Equality.between(condition, left.columns(), right.columns());
            if (key != null) {
                keys.add(rows.column(key.right()));
                conditions.add(
                        Predicates.test(((Expr.Call) condition).function(), key.left(), columns.ref(Util.last(keys))));
            } else if (nearest != null
                    || (nearest = Inequality.of(condition, left.columns(), right.columns())) == null) {
                throw unsupported();
            }
        }
        if (nearest == null) {
            throw unsupported();
        }
        Expr point = columns.ref(probes.column(nearest.left()));
        int start = rows.column(nearest.right());
        int end = columns.add(columns.type(start));
        Function reaches = nearest.function();
        Expr.Call reachesNext = Expr.Call.of(reaches, Type.BOOLEAN, point, columns.ref(end));
        conditions.add(Predicates.test(reaches, point, columns.ref(start)));
        conditions.add(Predicates.test(
                Function.OR,
                Predicates.test(Function.NOT, reachesNext),
                Predicates.test(Function.IS_NULL, columns.ref(end))));
        // NULLs come first, so that only the last row of a key has none for its end.
        SortKey order = new SortKey(start, reaches == Function.LESS || reaches == Function.LESS_OR_EQUAL, true);
        WindowCall next = new WindowCall(
                WindowCall.Operation.LEAD, List.of(start), null, Node.Window.ROWS_SO_FAR, columns.type(end));
        Node spans = new Node.Window(rows.node(), Nodes.distinct(keys), List.of(order), List.of(end), List.of(next));
        Node.Join join = Node.Join.of(kind, probes.node(), spans, conditions);
        return kind == JoinKind.RIGHT ? join.flip() : join;
    }

    private static TufaException unsupported() {
        return TufaException.unsupported(
                "an ASOF JOIN on anything but equalities and exactly one inequality between its two sides");
    }
}
