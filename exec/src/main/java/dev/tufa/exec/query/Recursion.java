package dev.tufa.exec.query;

import com.google.common.collect.AbstractIterator;
import dev.tufa.exec.buffer.BatchBuffer;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.hash.KeyTable;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Operator;
import dev.tufa.exec.pipeline.Profile;
import dev.tufa.exec.pipeline.QueryScope;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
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
    private final @Nullable NewRows newRows;
    private final Deque<QueryScope> scopes = new ArrayDeque<>();
    private @Nullable List<Split> workingRows;

    private Recursion(Context query, Profile profile, PlanNode.Recursion node, Rounds rounds) {
        this.query = query;
        this.profile = profile;
        this.schema = Schema.unnamed(node.types());
        this.rounds = rounds;
        this.newRows = node.distinct() ? new NewRows(query, node.types()) : null;
    }

    static Flow run(Context context, Profile profile, PlanNode.Recursion node, Rounds rounds) {
        Recursion recursion = new Recursion(context, profile, node, rounds);
        return Flow.concat(() -> recursion).afterwards(context.releaseOnce(recursion::release));
    }

    @Override
    protected @Nullable Supplier<Flow> computeNext() {
        QueryScope scope = query.newScope();
        scopes.add(scope);
        Context context = scope.context("Recursion", profile);
        Flow rows = rounds.open(scope, workingRows);
        List<Split> splits = new ArrayList<>();
        for (BatchBuffer buffer : context.drain(
                newRows == null ? rows : rows.then(newRows::filter), () -> new BatchBuffer(context, schema))) {
            splits.addAll(buffer.splits());
        }
        if (workingRows != null) {
            scopes.remove().close();
        }
        workingRows = splits;
        return splits.isEmpty() ? endOfData() : () -> Flow.of(splits);
    }

    private void release() {
        scopes.forEach(QueryScope::close);
        if (newRows != null) {
            newRows.reservation.close();
        }
    }

    /** Every row so far, for UNION. */
    private static final class NewRows {
        private final KeyTable seen;
        private final Reservation reservation;
        private final List<Integer> columns;

        NewRows(Context context, List<Type> types) {
            this.seen = new KeyTable(types, context.workspace());
            this.reservation = context.reserve();
            this.columns = IntStream.range(0, types.size()).boxed().toList();
        }

        /** Returns one worker's step that passes on only the rows not seen before. */
        Operator filter() {
            Vector[] scratch = Vector.array(columns.size());
            return batch -> {
                int[] positions = new int[batch.rowCount()];
                int kept = findNew(Vector.readAll(batch, columns, scratch), positions);
                batch.selection().toPositions(positions, kept, positions);
                return kept == 0 ? null : batch.select(SelectionVector.borrow(positions, kept));
            };
        }

        /** Adds rows, writes the new ones to {@code rows}, and returns how many they are. */
        private synchronized int findNew(Vector[] values, int[] rows) {
            int before = seen.size();
            seen.insert(values, rows.length, rows);
            // The next insert may double the arrays, and holds both the old and the new while it does.
            reservation.resize(3 * seen.memorySize());
            boolean[] taken = new boolean[seen.size() - before];
            int kept = 0;
            for (int row = 0; row < rows.length; row++) {
                int added = rows[row] - before;
                if (added >= 0 && !taken[added]) {
                    taken[added] = true;
                    rows[kept++] = row;
                }
            }
            return kept;
        }
    }
}
