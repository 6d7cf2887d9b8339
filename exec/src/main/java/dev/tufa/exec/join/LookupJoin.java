package dev.tufa.exec.join;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.FilteredSource;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Slicer;
import dev.tufa.exec.plan.JoinKey;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.PlanNode;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a join whose left input is a stored table sorted on the key, and whose right rows come in the key's order too.
 * The table is then an index already: the right rows stream past it, and nothing is built. To the other classes of this
 * package, the sides have changed places.
 */
public final class LookupJoin {
    private static final Map<JoinKind, JoinKind> MIRRORED = Map.of(
            JoinKind.INNER, JoinKind.INNER,
            JoinKind.RIGHT, JoinKind.LEFT,
            JoinKind.RIGHT_SEMI, JoinKind.SEMI,
            JoinKind.RIGHT_ANTI, JoinKind.ANTI);

    private static final int MORSELS_PER_THREAD = 2;

    private LookupJoin() {}

    /** Whether the join itself allows it. Forced spilling is there to test the hash join. */
    public static boolean suits(Context context, PlanNode.Join node) {
        return MIRRORED.containsKey(node.kind())
                && node.keys().size() == 1
                && context.mayBypassBackend()
                && !context.tuning().forceSpill()
                && (node.residual() == null || !RangeIndex.mayBeNeeded(JoinShape.of(node)));
    }

    /**
     * Returns the join's rows, or null if a hash join must or should run instead. No row has been read in that case.
     *
     * @param left opens a scan and its filters, which are not volatile
     */
    public static @Nullable Flow tryRun(Context context, PlanNode.Join node, Supplier<Flow> left, Flow right) {
        JoinKey key = node.keys().get(0);
        if (node.right().types().get(key.right()).isWide() || !right.clustered().test(key.right())) {
            return null;
        }
        SortedSplits table = SortedSplits.of(new FilteredSource(left.get()), key.left());
        // The right input's morsels are all that workers can share.
        if (table == null || right.nextMorselCount() < Math.min(table.size(), MORSELS_PER_THREAD * context.threads())) {
            return null;
        }
        context.tookShortCut("lookups");
        JoinShape shape = JoinShape.of(node.swapped(requireNonNull(MIRRORED.get(node.kind())), node.right()));
        TableJoin join = new TableJoin(context, shape, new Probe.InList(false, false));
        Queue<Seeker> seekers = new ConcurrentLinkedQueue<>();
        Flow output = right.then(() -> {
            Seeker seeker = new Seeker(context, table);
            seekers.add(seeker);
            return new Probe(join, new SoughtPairs(context, shape, table, seeker), null, null);
        });
        if (shape.kind().emitsPairs()) {
            output = Slicer.after(output, shape.outputSchema().types());
        }
        return output.clusteredOn(right.clusteredAmong(keptInOrder(shape)))
                .afterwards(context.releaseOnce(() -> seekers.forEach(Seeker::close)));
    }

    /** Returns for each output the streaming column whose order it has, or -1. Pairs are in order only by their key. */
    private static List<Integer> keptInOrder(JoinShape shape) {
        return Lists.transform(shape.probeSources(), source -> {
            boolean kept = shape.kind() == JoinKind.INNER
                    ? shape.probeKeys().contains(source)
                    : !shape.kind().emitsPairs();
            return kept ? source : -1;
        });
    }
}
