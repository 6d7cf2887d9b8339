package dev.tufa.planner.logical;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Collects expressions that are needed as plain columns, and adds them to a node. */
public final class Extension {
    private final Columns columns;
    private final Node input;
    private final BitSet supplied;
    private final List<Integer> ids = new ArrayList<>();
    private final List<Expr> expressions = new ArrayList<>();

    public Extension(Columns columns, Node input) {
        this.columns = columns;
        this.input = input;
        this.supplied = input.columns();
    }

    /** Returns a column of {@link #node} that holds the expression. A column of an outer query gets a new id. */
    public int column(Expr expr) {
        if (expr instanceof Expr.ColumnRef column && supplied.get(column.index())) {
            return column.index();
        }
        int known = expressions.indexOf(expr);
        if (known >= 0 && !Effects.isVolatile(expr)) {
            return ids.get(known);
        }
        int id = columns.add(expr.type());
        ids.add(id);
        expressions.add(expr);
        return id;
    }

    public List<Integer> columns(List<Expr> list) {
        return Nodes.map(list, this::column);
    }

    public Node node() {
        return Node.Compute.of(input, List.copyOf(ids), List.copyOf(expressions));
    }
}
