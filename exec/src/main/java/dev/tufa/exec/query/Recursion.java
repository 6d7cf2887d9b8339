package dev.tufa.exec.query;

import com.google.common.collect.AbstractIterator;
import dev.tufa.exec.buffer.BatchBuffer;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Profile;
import dev.tufa.exec.pipeline.QueryScope;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a recursive query a round at a time, and only when the reader asks for more. Each round has a scope of its own,
 * which is closed once the next has read its rows, so that memory does not grow with the number of rounds.
 */
final class Recursion extends AbstractIterator<Supplier<Flow>> {
    /** Opens the rows of one round. */
    interface Rounds {
        /** Takes the rows of the round before, or null for the first. */
        Flow open(QueryScope scope, @Nullable List<Split> workingRows);
    }

    private final Context query;
    private final Profile profile;
    private final Schema schema;
    private final Rounds rounds;
    private final @Nullable SeenRows seen;
    private final Deque<QueryScope> scopes = new ArrayDeque<>();
    private @Nullable List<Split> workingRows;

    private Recursion(Context query, Profile profile, PlanNode.Recursion node, Rounds rounds) {
        this.query = query;
        this.profile = profile;
        this.schema = Schema.unnamed(node.types());
        this.rounds = rounds;
        this.seen = node.distinct() ? new SeenRows(query, schema) : null;
    }

    static Flow run(Context context, Profile profile, PlanNode.Recursion node, Rounds rounds) {
        Recursion recursion = new Recursion(context, profile, node, rounds);
        return Flow.concat(() -> recursion).afterwards(context.releaseOnce(recursion::release));
    }

    @Override
    protected @Nullable Supplier<Flow> computeNext() {
        QueryScope scope = query.newScope();
        scopes.add(scope);
        List<Split> splits = keep(scope.context("Recursion", profile), rounds.open(scope, workingRows));
        if (workingRows != null) {
            scopes.remove().close();
        }
        workingRows = splits;
        return splits.isEmpty() ? endOfData() : () -> Flow.of(splits);
    }

    private List<Split> keep(Context context, Flow rows) {
        if (seen != null) {
            BatchBuffer newRows = new BatchBuffer(context, schema);
            seen.addRound(context, rows, newRows);
            return newRows.splits();
        }
        List<Split> splits = new ArrayList<>();
        context.drain(rows, () -> new BatchBuffer(context, schema)).forEach(buffer -> splits.addAll(buffer.splits()));
        return splits;
    }

    private void release() {
        scopes.forEach(QueryScope::close);
        if (seen != null) {
            seen.release();
        }
    }
}
