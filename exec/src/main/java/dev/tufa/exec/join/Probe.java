package dev.tufa.exec.join;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.expression.Filters;
import dev.tufa.exec.expression.Projection;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Divider;
import dev.tufa.exec.pipeline.Operator;
import dev.tufa.exec.pipeline.Steps;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams left batches past the right rows. It stops whenever a batch of output is full, and resumes there. */
final class Probe implements Operator {
    private final Context context;
    private final JoinShape shape;
    private final JoinKind kind;
    private final PairSource candidates;
    private final Pairs pairs;

    /** Narrows pairs to those that match; for a mark join, it gives the condition's value for each. */
    private final @Nullable Operator residual;

    private final @Nullable LeftMatches earlier;
    private final @Nullable BuildMatches buildMatches;
    private final InList inList;
    private final boolean[] matched;
    private final boolean[] unknown;
    private final int[] rows;
    private final Vector scratch = new Vector();
    private final Vector[] nullColumns;
    private @Nullable MaterializedBatch input;

    /** What {@code x IN (right)} needs to know of the whole right input, of which a table may hold only a part. */
    record InList(boolean isEmpty, boolean hasNull) {}

    /** {@code buildMatches} is needed only if the join tracks them. */
    Probe(TableJoin join, PairSource candidates, @Nullable BuildMatches buildMatches, @Nullable LeftMatches earlier) {
        this.context = join.context();
        this.shape = join.shape();
        this.kind = shape.kind();
        this.candidates = candidates;
        this.buildMatches = buildMatches;
        this.earlier = earlier;
        this.inList = join.inList();
        Expr condition = shape.residual();
        int batchRows = context.tuning().batchRows();
        this.pairs = new Pairs(shape, candidates, batchRows);
        boolean mark = kind.isMark();
        this.residual = condition == null
                ? null
                : new Divider(
                        context,
                        bindings -> mark
                                ? new Projection(List.of(condition), bindings)::apply
                                : Steps.filter(Filters.compile(condition, bindings)));
        this.matched = new boolean[batchRows];
        this.unknown = new boolean[mark ? batchRows : 0];
        this.rows = new int[kind == JoinKind.INNER ? 0 : batchRows];
        this.nullColumns = Vector.array(shape.buildSchema().size());
    }

    @Override
    public @Nullable MaterializedBatch push(MaterializedBatch batch) {
        input = batch;
        Vector[] keys = candidates.start(batch);
        Arrays.fill(matched, 0, kind == JoinKind.INNER ? 0 : batch.rowCount(), false);
        if (kind.isMark()) {
            startUnknown(keys, batch.rowCount());
        }
        if (earlier != null) {
            earlier.exchange(batch, matched, unknown);
        }
        return resume();
    }

    @Override
    public @Nullable MaterializedBatch resume() {
        MaterializedBatch batch = input;
        if (batch == null) {
            return null;
        }
        boolean everyPair = kind.emitsPairs() || shape.tracksBuildMatches();
        while (candidates.hasMore()) {
            context.checkCancelled();
            int count = everyPair ? candidates.nextInOrder() : candidates.nextForUnsettled(matched);
            count = count == 0 ? 0 : applyResidual(batch, count);
            record(count);
            if (count > 0 && count < batch.rowCount() && padsInPlace()) {
                input = null;
                return pairs.padded(batch, count);
            } else if (count > 0 && kind.emitsPairs()) {
                return pairs.output(batch, left(batch, count), right(count));
            }
        }
        input = null;
        if (earlier != null && !earlier.isLastPass()) {
            earlier.exchange(batch, matched, unknown);
            return null;
        }
        return leftRows(batch);
    }

    /** Flags the rows whose mark is NULL unless they match. */
    private void startUnknown(Vector[] keys, int count) {
        boolean compares = kind == JoinKind.MARK_IN && !inList.isEmpty();
        boolean[] nullKeys = compares && !inList.hasNull() ? keys[0].nulls() : null;
        if (nullKeys == null) {
            Arrays.fill(unknown, 0, count, compares && inList.hasNull());
        } else {
            System.arraycopy(nullKeys, 0, unknown, 0, count);
        }
    }

    /** Whether unmatched left rows keep their place among the pairs, which then all come at once. */
    private boolean padsInPlace() {
        return kind == JoinKind.LEFT && candidates.isOneToOne() && earlier == null;
    }

    private SelectionVector left(MaterializedBatch batch, int count) {
        return count == batch.rowCount() && candidates.isOneToOne()
                ? batch.selection()
                : pairs.positionsOf(batch, candidates.probeRows(), count);
    }

    private SelectionVector right(int count) {
        return SelectionVector.borrow(candidates.buildRows(), count);
    }

    /** Moves the pairs that match to the front, and returns how many they are. */
    private int applyResidual(MaterializedBatch batch, int count) {
        if (residual == null) {
            return count;
        }
        int tested = 0;
        int kept = 0;
        MaterializedBatch piece = residual.push(pairs.both(batch, left(batch, count), right(count)));
        for (; piece != null; piece = residual.resume()) {
            kept = kind.isMark() ? applyMarks(piece.read(0, scratch), tested, kept) : keep(piece.selection(), kept);
            tested += piece.rowCount();
        }
        return kept;
    }

    /** Moves pairs to follow those kept so far, which overwrites none that is yet to be tested. */
    private int keep(SelectionVector passed, int kept) {
        int[] probeRows = candidates.probeRows();
        int[] buildRows = candidates.buildRows();
        for (int i = 0; i < passed.count(); i++) {
            probeRows[kept + i] = probeRows[passed.position(i)];
            buildRows[kept + i] = buildRows[passed.position(i)];
        }
        return kept + passed.count();
    }

    private int applyMarks(Vector marks, int firstPair, int keptBefore) {
        int[] probeRows = candidates.probeRows();
        int kept = keptBefore;
        long[] words = marks.words();
        for (int i = 0; i < marks.count(); i++) {
            int row = probeRows[firstPair + i];
            if (marks.isNull(i)) {
                unknown[row] = true;
            } else {
                probeRows[kept] = row;
                kept += (int) words[i];
            }
        }
        return kept;
    }

    private void record(int count) {
        if (shape.tracksBuildMatches()) {
            requireNonNull(buildMatches).record(candidates.buildRows(), count);
        }
        if (shape.tracksProbeMatches()) {
            int[] probeRows = candidates.probeRows();
            for (int pair = 0; pair < count; pair++) {
                matched[probeRows[pair]] = true;
            }
        }
    }

    /** Returns the output that had to wait until every pair of the batch was known. */
    private @Nullable MaterializedBatch leftRows(MaterializedBatch batch) {
        if (kind.isMark()) {
            Vector marks = marks(batch.rowCount());
            return pairs.output(batch, batch.selection(), column -> marks);
        }
        int count = shape.tracksProbeMatches() ? select(batch.rowCount()) : 0;
        if (count == 0) {
            return null;
        }
        SelectionVector positions = pairs.positionsOf(batch, rows, count);
        return kind.emitsPairs()
                ? pairs.output(batch, positions, column -> nulls(column, count))
                : shape.output(batch::column, batch.positionCount()).select(positions);
    }

    private int select(int rowCount) {
        int flip = kind == JoinKind.SEMI ? 0 : 1;
        int count = 0;
        for (int row = 0; row < rowCount; row++) {
            rows[count] = row;
            count += (matched[row] ? 1 : 0) ^ flip;
        }
        return count;
    }

    private Vector marks(int rowCount) {
        long[] words = scratch.resetWords(Type.BOOLEAN, rowCount);
        scratch.setRange(0, 1);
        for (int row = 0; row < rowCount; row++) {
            words[row] = matched[row] ? 1 : 0;
        }
        for (int row = 0; row < rowCount; row++) {
            if (unknown[row] && !matched[row]) {
                scratch.writableNulls()[row] = true;
            }
        }
        return scratch;
    }

    private Vector nulls(int column, int count) {
        nullColumns[column].resetNulls(shape.buildSchema().type(column), count);
        return nullColumns[column];
    }
}
