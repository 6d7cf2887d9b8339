package dev.tufa.planner.translate;

import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.SharedPlan;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;

/**
 * Decides which subqueries wait until a row asks for them. Waiting means keeping the outer rows and a fixed join order,
 * so one that can fail still runs early where the statement can start again if it does: before its first row is out.
 */
public final class Timing {
    /** When a part of the query runs, as seen from the first row of the result. */
    private enum Phase {
        STREAMING,
        BEFORE,
        AFTER
    }

    private final boolean allowsEarly;
    private Phase phase = Phase.STREAMING;
    private boolean tookRisk;

    public Timing(boolean allowsEarly) {
        this.allowsEarly = allowsEarly;
    }

    /** Whether a subquery may raise an error although no row asks for it. */
    public boolean tookRisk() {
        return tookRisk;
    }

    /** Translates an operator, noting whether it reads all of its input first or begins some of it late. */
    Relation during(RelNode rel, Supplier<Relation> translation) {
        Phase outside = phase;
        if (phase == Phase.STREAMING && blocks(rel)) {
            phase = Phase.BEFORE;
        } else if (phase == Phase.STREAMING && runsInTurn(rel)) {
            phase = Phase.AFTER;
        }
        Relation relation = translation.get();
        phase = outside;
        return relation;
    }

    private static boolean blocks(RelNode rel) {
        return rel instanceof Aggregate
                || (rel instanceof Sort sort
                        && !sort.getCollation().getFieldCollations().isEmpty());
    }

    private static boolean runsInTurn(RelNode rel) {
        return (rel instanceof SetOp operation && operation.all)
                || (rel instanceof Form form && form.meaning() instanceof Form.Recursion);
    }

    /** Whether a subquery must wait. */
    boolean waits(Node subquery) {
        boolean early = allowsEarly && phase != Phase.AFTER;
        boolean canFail = SharedPlan.canFail(subquery);
        tookRisk |= early && canFail;
        return !early && canFail;
    }
}
