package dev.tufa.planner.translate;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Effects;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.SharedPlan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides how the uses of a WITH query get its rows. They must all see the same rows, so a query that could give others
 * on a second run is shared. Any other is planned for each use, where filters can reach it.
 */
final class WithQueries {
    /** A larger query is shared too, or a chain of them that each use the last twice would grow exponentially. */
    private static final int MAX_COPIED_LEAVES = 16;

    private final RelTranslator translator;
    private final Columns columns;
    private final Map<WithQuery.Definition, Node.Shared> shared = new HashMap<>();

    WithQueries(RelTranslator translator, Columns columns) {
        this.translator = translator;
        this.columns = columns;
    }

    Relation translate(WithQuery use) {
        Node.Shared first = shared.get(use.definition());
        if (first != null) {
            return read(first.plan(), first.sources());
        }
        int firstOwnId = columns.count();
        Relation query = translator.relation(ClosedQuery.open(use.getInput()));
        if (!use.definition().isReused() || (isRepeatable(query.node()) && leaves(query.node()) <= MAX_COPIED_LEAVES)) {
            return query;
        } else if (Nodes.readWithin(query.node()).get(0, firstOwnId).isEmpty()) {
            Relation rows = read(new SharedPlan(query.node()), query.fields());
            shared.put(use.definition(), (Node.Shared) rows.node());
            return rows;
        } else if (Nodes.anyExpression(query.node(), Effects::isVolatile)) {
            throw TufaException.unsupported("a second use of a WITH query that is both volatile and correlated");
        }
        return query;
    }

    /** Limits and windows may break ties differently each time, and no filter can enter a recursion. */
    private static boolean isRepeatable(Node node) {
        return !(node instanceof Node.Limit || node instanceof Node.Window || node instanceof Node.Recursion)
                && !Nodes.any(node.expressions(), Effects::isVolatile)
                && !Nodes.any(node.inputs(), input -> !isRepeatable(input));
    }

    private static int leaves(Node node) {
        return Math.max(1, node.inputs().stream().mapToInt(WithQueries::leaves).sum());
    }

    private Relation read(SharedPlan plan, List<Integer> sources) {
        List<Integer> ids = columns.addLike(sources);
        return new Relation(new Node.Shared(plan, ids, sources), ids);
    }
}
