package dev.tufa.spark.stage;

import dev.tufa.adapter.fileset.FileSet;
import dev.tufa.exec.plan.PlanNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/** What lies below each node of a plan. Each node is visited once, however often it is shared. */
final class Survey {
    private final IdentityHashMap<PlanNode, Facts> byNode = new IdentityHashMap<>();
    private final Map<Integer, Facts> bySubplan = new HashMap<>();

    /**
     * What one node reads.
     *
     * @param fileBytes the size of the largest set of files
     * @param rounds the recursions above the node whose working rows it reads
     */
    private record Facts(long fileBytes, Set<Integer> rounds) {}

    long fileBytes(PlanNode node) {
        return facts(node).fileBytes();
    }

    /** Whether a node runs anew in each round of a recursion. */
    boolean readsRound(PlanNode node) {
        return !facts(node).rounds().isEmpty();
    }

    private Facts facts(PlanNode node) {
        Facts facts = node instanceof PlanNode.Shared shared ? bySubplan.get(shared.id()) : byNode.get(node);
        if (facts == null) {
            facts = find(node);
            byNode.put(node, facts);
            if (node instanceof PlanNode.Shared shared) {
                bySubplan.put(shared.id(), facts);
            }
        }
        return facts;
    }

    private Facts find(PlanNode node) {
        long bytes = node instanceof PlanNode.Scan scan && scan.table() instanceof FileSet set ? set.sizeBytes() : 0;
        Set<Integer> rounds = new HashSet<>();
        for (PlanNode input : node.inputs()) {
            Facts below = facts(input);
            bytes = Math.max(bytes, below.fileBytes());
            rounds.addAll(below.rounds());
        }
        if (node instanceof PlanNode.WorkingRows working) {
            rounds.add(working.id());
        } else if (node instanceof PlanNode.Recursion recursion) {
            rounds.remove(recursion.id());
        }
        return new Facts(bytes, rounds);
    }
}
