package dev.tufa.exec.query;

import com.google.common.collect.AbstractIterator;
import dev.tufa.exec.buffer.BatchBuffer;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.pipeline.Chain;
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
 * Runs a recursive query a round at a time, when the reader asks for more. Each round has a scope of its own,
 * which is closed once the next has read its rows, so that memory does not grow with the number of rounds.
 * After a few rounds, a {@link StreamingStep} is opened once for all the rest.
 */
final class Recursion extends AbstractIterator<Supplier<Flow>> {
    /** Running a round as planned costs about as much as putting so many rows in a join's table. */
    private static final long TABLE_ROWS_PER_ROUND = 1 << 13;
    /** A step that yields a row for every so many of its tables' has read most of them, and will again. */
    private static final long TABLE_ROWS_PER_ROW = 1 << 9;
    /** Many recursions end at once. */
    private static final int PLANNED_ROUNDS = 2;

    /** Opens the rows of one round. */
    interface Rounds {
        /** Takes the step and the rows of the round before, or the seed and null. */
        Flow open(PlanNode part, QueryScope scope, @Nullable List<Split> workingRows);
    }

    private final Context query;
    private final Profile profile;
    private final Schema schema;
    private final Rounds rounds;
    private final @Nullable SeenRows seen;
    private final Deque<QueryScope> scopes = new ArrayDeque<>();
    private @Nullable List<Split> workingRows;

    private final PlanNode.Recursion node;
    /** Null once it has been tried. */
    private @Nullable StreamingStep streaming;

    private @Nullable QueryScope chainScope;
    private @Nullable Chain chain;
    private @Nullable SmallRounds smallRounds;
    private long roundCount;
    private long rowCount;

    private Recursion(
            Context query, Profile profile, PlanNode.Recursion node, @Nullable StreamingStep streaming, Rounds rounds) {
        this.query = query;
        this.profile = profile;
        this.node = node;
        this.schema = Schema.unnamed(node.types());
        this.streaming = streaming;
        this.rounds = rounds;
        this.seen = node.distinct() ? new SeenRows(query, schema) : null;
    }

    static Flow run(
            Context context,
            Profile profile,
            PlanNode.Recursion node,
            @Nullable StreamingStep streaming,
            Rounds rounds) {
        Recursion recursion = new Recursion(context, profile, node, streaming, rounds);
        return Flow.concat(() -> recursion).afterwards(context.releaseOnce(recursion::release));
    }

    @Override
    protected @Nullable Supplier<Flow> computeNext() {
        if (workingRows != null && workingRows.isEmpty()) {
            return endOfData();
        }
        if (streaming != null && hasEarned(streaming)) {
            openChain(streaming);
        }
        QueryScope scope = query.newScope();
        scopes.add(scope);
        List<Split> splits = advance(scope, scope.context("Recursion", profile));
        if (scopes.size() > 1) {
            scopes.remove().close();
        }
        rowCount += rowCount(splits);
        return splits.isEmpty() ? endOfData() : () -> Flow.of(splits);
    }

    static long rowCount(List<Split> splits) {
        return splits.stream().mapToLong(Split::estimatedRows).sum();
    }

    /** Whether the rounds so far have cost about as much as building the streaming step's tables will. */
    private boolean hasEarned(StreamingStep step) {
        return roundCount >= PLANNED_ROUNDS
                && TABLE_ROWS_PER_ROUND * roundCount + TABLE_ROWS_PER_ROW * rowCount >= step.addedRows();
    }

    private void openChain(StreamingStep step) {
        QueryScope scope = query.newScope();
        streaming = null;
        chainScope = scope;
        chain = Chain.of(source -> rounds.open(step.node(), scope, source));
        if (chain == null) {
            chainScope = null;
            scope.close();
        } else if (seen == null && !step.isVolatile()) {
            smallRounds = new SmallRounds(scope.context("Recursion", profile), schema, chain);
        }
    }

    /** Runs one round or more, and returns their rows. */
    private List<Split> advance(QueryScope scope, Context context) {
        List<Split> before = workingRows;
        if (before != null && smallRounds != null && rowCount(before) <= SmallRounds.MAX_ROWS) {
            SmallRounds.Rounds done = smallRounds.run(before, roundCount);
            if (done.count() > 0) {
                roundCount += done.count();
                workingRows = copy(context, done.last());
                return copy(context, done.rows());
            }
        }
        Flow rows = before != null && chain != null
                ? chain.over(before)
                : rounds.open(before == null ? node.seed() : node.step(), scope, before);
        roundCount++;
        workingRows = keep(context, rows);
        return workingRows;
    }

    private List<Split> copy(Context context, MaterializedBatch rows) {
        BatchBuffer buffer = new BatchBuffer(context, schema);
        buffer.accept(rows);
        buffer.finish();
        return buffer.splits();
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
        if (chainScope != null) {
            chainScope.close();
        }
        if (seen != null) {
            seen.release();
        }
    }
}
