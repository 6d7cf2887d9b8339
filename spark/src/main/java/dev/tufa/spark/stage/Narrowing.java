package dev.tufa.spark.stage;

import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.JoinKey;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.type.Type;
import java.util.BitSet;
import java.util.List;

/** Drops the columns that an operator never reads. In one process they cost nothing, but an exchange would move them. */
final class Narrowing {
    private Narrowing() {}

    static PlanNode.Join of(PlanNode.Join join) {
        int leftWidth = join.left().types().size();
        int width = leftWidth + join.right().types().size();
        Expr residual = join.residual();
        BitSet used = residual == null ? new BitSet() : residual.columns();
        join.outputs().forEach(used::set);
        for (JoinKey key : join.keys()) {
            used.set(key.left());
            used.set(leftWidth + key.right());
        }
        BitSet right = used.get(leftWidth, width);
        return new PlanNode.Join(
                join.kind(),
                only(join.left(), used.get(0, leftWidth)),
                only(join.right(), right),
                join.keys().stream()
                        .map(key -> new JoinKey(place(used, key.left()), place(right, key.right()), key.nullsMatch()))
                        .toList(),
                residual == null
                        ? null
                        : residual.mapColumns(column -> new Expr.ColumnRef(place(used, column.index()), column.type())),
                places(used, join.outputs()));
    }

    static PlanNode.Aggregate of(PlanNode.Aggregate node) {
        BitSet used = new BitSet();
        node.keys().forEach(used::set);
        node.calls().forEach(call -> call.columns().forEach(used::set));
        List<AggregateCall> calls = node.calls().stream()
                .map(call -> call.withColumns(
                        places(used, call.arguments()),
                        call.filter() == AggregateCall.NO_FILTER ? call.filter() : place(used, call.filter())))
                .toList();
        return new PlanNode.Aggregate(only(node.input(), used), places(used, node.keys()), calls);
    }

    private static PlanNode only(PlanNode input, BitSet used) {
        List<Type> types = input.types();
        return used.cardinality() == types.size()
                ? input
                : new PlanNode.Project(
                        input,
                        used.stream()
                                .<Expr>mapToObj(column -> new Expr.ColumnRef(column, types.get(column)))
                                .toList());
    }

    private static List<Integer> places(BitSet used, List<Integer> columns) {
        return columns.stream().map(column -> place(used, column)).toList();
    }

    private static int place(BitSet used, int column) {
        return used.get(0, column).cardinality();
    }
}
