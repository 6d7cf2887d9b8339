package dev.tufa.planner.translate;

import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/**
 * One use of a query that WITH has named, or of a view. To Calcite it is a leaf: its walks over a chain of queries that
 * each use the last twice would take exponential time.
 */
public final class WithQuery extends AbstractRelNode {
    /** What the uses of one query have in common. */
    public static final class Definition {
        private final RelNode query;
        private final boolean isView;
        private int uses;

        private Definition(RelNode query, boolean isView) {
            this.query = query;
            this.isView = isView;
        }

        public static Definition ofWith(RelNode query) {
            return new Definition(query, false);
        }

        public static Definition ofView(RelNode query) {
            return new Definition(query, true);
        }

        /** Returns one more use, which lies so many subqueries deeper than the definition. */
        public RelNode use(int depth) {
            uses++;
            return new WithQuery(this, depth);
        }

        RelNode query() {
            return query;
        }

        boolean isView() {
            return isView;
        }

        boolean isReused() {
            return uses > 1;
        }
    }

    private final Definition definition;
    private final int depth;

    private WithQuery(Definition definition, int depth) {
        super(definition.query.getCluster(), definition.query.getCluster().traitSet());
        this.definition = definition;
        this.depth = depth;
        this.rowType = definition.query.getRowType();
    }

    Definition definition() {
        return definition;
    }

    int depth() {
        return depth;
    }

    /** Two definitions with the same text are still two queries. */
    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return writer.item("definition", definition).item("depth", depth);
    }
}
