package dev.tufa.planner.translate;

import dev.tufa.exec.error.SqlState;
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
 * on a second run is shared. Any other is planned for each use, where filters can reach it. So is a view,
 * each of whose uses draws its own random numbers.
 */
final class WithQueries {
    /** A larger query is shared too, or a chain of them that each use the last twice would grow exponentially. */
    private static final int MAX_COPIED_LEAVES = 16;

    /** A chain of volatile views cannot be shared. */
    private static final int MAX_VIEW_USES = 10_000;

    /** A correlated query gives the same rows only for the same outer columns. A closed one lists none. */
    private record Key(WithQuery.Definition definition, List<List<Integer>> outerRows) {}

    private final RelTranslator translator;
    private final Columns columns;
    private final Map<WithQuery.Definition, Node.Shared> views = new HashMap<>();
    private Map<Key, Node.Shared> shared = new HashMap<>();
    private int viewUses;

    WithQueries(RelTranslator translator, Columns columns) {
        this.translator = translator;
        this.columns = columns;
    }

    /** Takes the rows that the query's definition is evaluated for. */
    Relation translate(WithQuery.Definition definition, List<List<Integer>> outerRows) {
        if (definition.isView()) {
            return view(definition);
        }
        Key closed = new Key(definition, List.of());
        Key correlated = new Key(definition, List.copyOf(outerRows));
        Node.Shared first = shared.getOrDefault(closed, shared.get(correlated));
        if (first != null) {
            return read(first.plan(), first.sources());
        }
        int firstOwnId = columns.count();
        Relation query = translator.relation(definition.query());
        if (!definition.isReused() || (isRepeatable(query.node()) && leaves(query.node()) <= MAX_COPIED_LEAVES)) {
            return query;
        }
        SharedPlan plan = new SharedPlan(query.node(), Nodes.outerColumns(query.node(), firstOwnId));
        Relation rows = read(plan, query.fields());
        shared.put(plan.isCorrelated() ? correlated : closed, (Node.Shared) rows.node());
        return rows;
    }

    private Relation view(WithQuery.Definition definition) {
        Node.Shared first = views.get(definition);
        if (first != null) {
            return read(first.plan(), first.sources());
        } else if (++viewUses > MAX_VIEW_USES) {
            throw new TufaException(
                    SqlState.STATEMENT_TOO_COMPLEX,
                    "the statement's views expand too far; store some of them as tables");
        }
        Map<Key, Node.Shared> outside = shared;
        shared = new HashMap<>();
        Relation query = translator.relation(definition.query());
        shared = outside;
        if (!definition.isReused()
                || leaves(query.node()) <= MAX_COPIED_LEAVES
                || SharedPlan.anyNode(query.node(), node -> Nodes.any(node.expressions(), Effects::isVolatile))) {
            return query;
        }
        Relation rows = read(new SharedPlan(query.node()), query.fields());
        views.put(definition, (Node.Shared) rows.node());
        return rows;
    }

    /** Limits and windows may break ties differently each time, and no filter can enter a recursion. */
    private static boolean isRepeatable(Node node) {
        return !(node instanceof Node.Limit || node instanceof Node.Window || node instanceof Node.Recursion)
                && !(node instanceof Node.Shared reader && reader.plan().isCorrelated())
                && !Nodes.any(node.expressions(), Effects::isVolatile)
                && !Nodes.any(node.inputs(), input -> !isRepeatable(input));
    }

    private static int leaves(Node node) {
        int leaves = 0;
        for (Node input : node.inputs()) {
            leaves += leaves(input);
        }
        return Math.max(1, leaves);
    }

    private Relation read(SharedPlan plan, List<Integer> sources) {
        List<Integer> ids = columns.addLike(sources);
        return new Relation(new Node.Shared(plan, ids, sources), ids);
    }
}
