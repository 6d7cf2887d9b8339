package dev.tufa.planner.translate;

import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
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
            JoinKind kind = operation.kind == SqlKind.INTERSECT ? JoinKind.SEMI : JoinKind.ANTI;
            for (Relation input : inputs.subList(1, inputs.size())) {
                Node joined =
                        operation.all ? match(kind, numbered(result), numbered(input)) : match(kind, result, input);
                result = new Relation(joined, result.fields());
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

    private Node match(JoinKind kind, Relation left, Relation right) {
        return Node.Join.of(
                kind, left.node(), right.node(), Predicates.notDistinct(columns, left.fields(), right.fields()));
    }

    /** Tells the copies of a row apart by numbering them, which makes ALL a matter of sets. */
    private Relation numbered(Relation input) {
        int number = columns.add(Type.BIGINT);
        return new Relation(
                Node.Window.rowNumber(input.node(), Nodes.distinct(input.fields()), List.of(), number),
                Nodes.concat(input.fields(), List.of(number)));
    }
}
