package dev.tufa.planner.translate;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;

/** One use of a query that WITH has named. A correlated one is converted anew for each use. */
public final class WithQuery extends SingleRel {
    /** What the uses of one query have in common. */
    public static final class Definition {
        private int uses;

        /** Marks a conversion of the query as one more use. */
        public RelNode use(RelNode query) {
            uses++;
            return new WithQuery(query, this);
        }

        boolean isReused() {
            return uses > 1;
        }
    }

    private final Definition definition;

    private WithQuery(RelNode query, Definition definition) {
        super(query.getCluster(), query.getTraitSet(), query);
        this.definition = definition;
    }

    Definition definition() {
        return definition;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new WithQuery(sole(inputs), definition);
    }

    /** Two definitions with the same text are still two queries. */
    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("definition", definition);
    }
}
