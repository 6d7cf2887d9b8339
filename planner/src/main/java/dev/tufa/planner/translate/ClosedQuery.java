package dev.tufa.planner.translate;

import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;

/**
 * A query that reads nothing of those around it, and so can stand in many places. To Calcite it is a leaf: its walks
 * over a chain of queries that each use the last twice would take exponential time.
 */
public final class ClosedQuery extends AbstractRelNode {
    private final RelNode query;

    public ClosedQuery(RelNode query) {
        super(query.getCluster(), query.getTraitSet());
        this.query = query;
        this.rowType = query.getRowType();
    }

    /** Returns the query that a relation stands for, which is itself unless it is closed. */
    static RelNode open(RelNode rel) {
        return rel instanceof ClosedQuery closed ? closed.query : rel;
    }
}
