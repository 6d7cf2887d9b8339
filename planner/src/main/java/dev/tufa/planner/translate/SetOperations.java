package dev.tufa.planner.translate;

import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Extension;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.sql.SqlKind;

/** Expresses UNION, INTERSECT and EXCEPT by UNION ALL, grouping, and joins on which NULL matches NULL. */
final class SetOperations {
    private final Columns columns;

    SetOperations(Columns columns) {
        this.columns = columns;
    }

    Relation translate(SetOp operation, List<Relation> inputs) {
        List<Type> types = Nodes.map(operation.getRowType().getFieldList(), field -> Types.toTufa(field.getType()));
        Relation result = operation.kind == SqlKind.UNION ? union(types, inputs) : inputs.get(0);
        if (operation.kind != SqlKind.UNION) {
            boolean intersects = operation.kind == SqlKind.INTERSECT;
            for (Relation input : inputs.subList(1, inputs.size())) {
                result = operation.all
                        ? counted(intersects, types, result, input)
                        : match(intersects ? JoinKind.SEMI : JoinKind.ANTI, result, input);
            }
        }
        Node node =
                operation.all ? result.node() : Node.Aggregate.distinct(result.node(), Nodes.distinct(result.fields()));
        Extension typed = new Extension(columns, node);
        List<Integer> fields = new ArrayList<>();
        for (int field : result.fields()) {
            Expr column = columns.ref(field);
            Type type = types.get(fields.size());
            fields.add(typed.column(column.type().equals(type) ? column : Expr.Call.of(Function.CAST, type, column)));
        }
        return new Relation(typed.node(), fields);
    }

    private Relation union(List<Type> types, List<Relation> inputs) {
        List<Integer> ids = Nodes.map(types, columns::add);
        return new Relation(
                new Node.Union(Nodes.map(inputs, Relation::node), ids, Nodes.map(inputs, Relation::fields)), ids);
    }

    private Relation match(JoinKind kind, Relation left, Relation right) {
        Node joined = Node.Join.of(
                kind, left.node(), right.node(), Predicates.notDistinct(columns, left.fields(), right.fields()));
        return new Relation(joined, left.fields());
    }

    /** Counts each row's copies on both sides in one grouping, and repeats it as often as INTERSECT or EXCEPT ALL asks. */
    private Relation counted(boolean intersects, List<Type> types, Relation left, Relation right) {
        Relation both = union(
                Nodes.concat(Nodes.map(types, type -> type.withNullable(true)), List.of(Type.INTEGER)),
                List.of(marked(left, 0), marked(right, 1)));
        List<Integer> fields = both.fields().subList(0, types.size());
        List<AggregateCall> calls = List.of(
                AggregateCall.of(AggregateFunction.COUNT, Type.BIGINT),
                AggregateCall.of(
                        AggregateFunction.SUM, Type.BIGINT, both.fields().get(types.size())));
        List<Integer> counts = Nodes.map(calls, call -> columns.add(call.type()));
        Expr onRight = columns.ref(counts.get(1));
        Expr onLeft = Expr.Call.of(Function.SUBTRACT, Type.BIGINT, columns.ref(counts.get(0)), onRight);
        Expr copies = Expr.Call.of(intersects ? Function.LEAST : Function.SUBTRACT, Type.BIGINT, onLeft, onRight);
        return new Relation(repeated(new Node.Aggregate(both.node(), fields, counts, calls), copies), fields);
    }

    private Relation marked(Relation input, int mark) {
        Extension marked = new Extension(columns, input.node());
        int column = marked.column(new Expr.Literal(mark, Type.INTEGER));
        return new Relation(marked.node(), Nodes.concat(input.fields(), List.of(column)));
    }

    private Node repeated(Node input, Expr times) {
        Extension bounds = new Extension(columns, input);
        Expr one = new Expr.Literal(1L, Type.BIGINT);
        Generator series =
                new Generator(Generator.Operation.SERIES, bounds.columns(List.of(one, times, one)), Type.BIGINT);
        return new Node.Generate(bounds.node(), List.of(columns.add(Type.BIGINT)), List.of(series));
    }
}
