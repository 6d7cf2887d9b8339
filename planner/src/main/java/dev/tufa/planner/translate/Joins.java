package dev.tufa.planner.translate;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.function.Marker;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import dev.tufa.planner.logical.SharedPlan;
import java.util.BitSet;
import java.util.List;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;

/** Translates a join. Its right side may read its left one, and its condition may hold subqueries. */
final class Joins {
    private final RelTranslator translator;
    private final Columns columns;

    Joins(RelTranslator translator) {
        this.translator = translator;
        this.columns = translator.columns();
    }

    Relation translate(Join join) {
        Relation left = translator.relation(join.getLeft());
        int firstRightId = columns.count();
        Relation right = translator.subquery(join.getRight(), left.fields());
        BitSet outer = Nodes.outerColumns(right.node(), firstRightId);
        boolean lateral = outer.intersects(Ids.setOf(left.fields()));
        JoinRelType type = join.getJoinType();
        if (lateral && type.generatesNullsOnLeft()) {
            throw new TufaException(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "the right side of a " + type + " JOIN cannot read its left side; use an inner or LEFT JOIN");
        }
        List<Integer> fields = Nodes.concat(left.fields(), right.fields());
        RexNode on = join.getCondition();
        Node node;
        if (Marker.isAsOf(on)) {
            Node.Join pairs = asOf(JoinKind.valueOf(type.name()), left.node(), right.node(), fields, on);
            node = lateral ? link(pairs) : pairs;
        } else if (type == JoinRelType.INNER) {
            node = filter(product(left.node(), right.node(), lateral), fields, on);
        } else if (!type.projectsRight()) {
            Node partners = filter(right.node(), fields, on);
            return new Relation(
                    link(Node.Join.of(JoinKind.valueOf(type.name()), left.node(), partners, List.of())), left.fields());
        } else if (type == JoinRelType.RIGHT) {
            node = leftJoin(right.node(), left.node(), fields, on, false);
        } else if (type == JoinRelType.LEFT) {
            node = leftJoin(left.node(), right.node(), fields, on, lateral);
        } else if (RowScope.hasSubquery(on)) {
            return fullJoinBySubquery(left, right, outer, on);
        } else {
            node = Node.Join.of(JoinKind.FULL, left.node(), right.node(), conditions(left.node(), fields, on));
        }
        return new Relation(node, fields);
    }

    private Node.Join asOf(JoinKind kind, Node left, Node right, List<Integer> fields, RexNode marker) {
        if (RowScope.hasSubquery(marker)) {
            throw TufaException.unsupported("a subquery in the condition of an ASOF JOIN");
        }
        List<Expr> on =
                conditions(left, fields, ((RexCall) marker).getOperands().get(0));
        return AsOfJoins.join(kind, left, right, on, columns);
    }

    private Node product(Node left, Node right, boolean lateral) {
        Node.Join pairs = Node.Join.of(JoinKind.INNER, left, right, List.of());
        if (!lateral) {
            return pairs;
        }
        Node grafted = Generators.graft(right, left);
        return grafted != null ? grafted : link(pairs);
    }

    private Node leftJoin(Node left, Node right, List<Integer> fields, RexNode on, boolean lateral) {
        if (RowScope.hasSubquery(on)) {
            // As a filter on a lateral right input, the condition can hold any subquery.
            return link(Node.Join.of(JoinKind.LEFT, left, filter(right, fields, on), List.of()));
        }
        Node.Join pairs = Node.Join.of(JoinKind.LEFT, left, right, conditions(left, fields, on));
        return lateral ? link(pairs) : pairs;
    }

    /** Finds the number of each left row's partners by a left join, and then joins all right rows on their numbers. */
    private Relation fullJoinBySubquery(Relation left, Relation right, BitSet outer, RexNode on) {
        int number = columns.add(Type.BIGINT);
        SharedPlan numbered = new SharedPlan(Node.Window.rowNumber(right.node(), List.of(), List.of(), number), outer);
        List<Integer> sources = Nodes.concat(right.fields(), List.of(number));
        List<Integer> partners = columns.addLike(sources);
        List<Integer> all = columns.addLike(sources);
        Node matched = leftJoin(
                left.node(),
                new Node.Shared(numbered, partners, sources),
                Nodes.concat(left.fields(), Util.skipLast(partners)),
                on,
                false);
        Expr same = Predicates.test(Function.EQUAL, columns.ref(Util.last(partners)), columns.ref(Util.last(all)));
        return new Relation(
                Node.Join.of(JoinKind.FULL, matched, new Node.Shared(numbered, all, sources), List.of(same)),
                Nodes.concat(left.fields(), Util.skipLast(all)));
    }

    private List<Expr> conditions(Node left, List<Integer> fields, RexNode on) {
        return Predicates.conjuncts(new RowScope(translator, new Relation(left, fields)).expression(on));
    }

    private Node filter(Node input, List<Integer> fields, RexNode condition) {
        return new RowScope(translator, new Relation(input, fields)).filter(condition);
    }

    private Node link(Node.Join join) {
        return Subqueries.link(join, Expr.Literal.TRUE, translator.timing());
    }
}
