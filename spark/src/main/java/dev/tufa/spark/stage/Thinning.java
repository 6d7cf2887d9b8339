package dev.tufa.spark.stage;

import dev.tufa.exec.plan.JoinKey;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.PlanNode;
import java.util.List;
import java.util.Optional;

/** Drops the left rows of a join that match nothing, before they are shuffled. */
final class Thinning {
    private Thinning() {}

    static PlanNode semiJoin(PlanNode left, PlanNode right, List<JoinKey> keys) {
        return new PlanNode.Join(
                JoinKind.SEMI, left, right, keys, null, Nodes.range(left.types().size()));
    }

    /** Returns the left side with a semi join below the last grouping or window that the keys reach, if they reach one. */
    static Optional<PlanNode> belowGroups(PlanNode left, PlanNode right, List<JoinKey> keys) {
        List<JoinKey> below = keys.stream()
                .map(key -> new JoinKey(Nodes.inputOf(left, key.left()), key.right(), key.nullsMatch()))
                .filter(key -> key.left() >= 0)
                .toList();
        if (below.isEmpty() || Nodes.needsDriver(left)) {
            return Optional.empty();
        }
        PlanNode input = ((PlanNode.Unary) left).input();
        boolean groups = left instanceof PlanNode.Aggregate || left instanceof PlanNode.Window;
        return belowGroups(input, right, below)
                .or(() -> groups ? Optional.of(semiJoin(input, right, below)) : Optional.empty())
                .map(thinned -> Nodes.withInputs(left, List.of(thinned)));
    }
}
