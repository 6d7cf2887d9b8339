package dev.tufa.exec.join;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Which right rows have matched, for the joins that emit right rows at the end. Workers only ever set flags. */
final class BuildMatches {
    private final Context context;
    private final JoinShape shape;
    private final JoinTable table;
    private final boolean[] matched;

    BuildMatches(Context context, JoinShape shape, JoinTable table) {
        this.context = context;
        this.shape = shape;
        this.table = table;
        this.matched = new boolean[shape.tracksBuildMatches() ? table.rows().rowCount() : 0];
    }

    void record(int[] buildRows, int count) {
        for (int i = 0; i < count; i++) {
            matched[buildRows[i]] = true;
        }
    }

    /** Returns the links among the index's slots, or without one the table's rows; null if matched rows must stay. */
    @Nullable
    OpenLinks openLinks(@Nullable RangeIndex index) {
        if (!shape.tracksBuildMatches() || shape.kind().emitsPairs()) {
            return null;
        }
        return index == null
                ? new OpenLinks(table.nextRows(), row -> matched[row])
                : new OpenLinks(index.links(), slot -> matched[index.rowAt(slot)]);
    }

    /** Returns the right rows to emit, once all probes have finished. */
    Flow remainder() {
        if (shape.needsOnePair() && !table.isUnique()) {
            spreadAlongChains();
        }
        int step = Math.max(1, context.tuning().segmentRows() / 4);
        List<Split> splits = new ArrayList<>();
        for (int from = 0; from < matched.length; from += step) {
            int start = from;
            int count = Math.min(step, matched.length - from);
            splits.add(Split.of(count, () -> BatchReader.of(() -> rows(start, count))));
        }
        return Flow.of(splits);
    }

    /** Without a residual, probes flag only the head of a chain, which is its lowest row. */
    private void spreadAlongChains() {
        int[] next = table.nextRows();
        for (int row = 0; row < matched.length; row++) {
            if (next[row] != JoinTable.END) {
                matched[next[row]] = matched[row];
            }
        }
    }

    private MaterializedBatch rows(int from, int count) {
        int flip = shape.kind() == JoinKind.RIGHT_SEMI ? 0 : 1;
        int[] positions = new int[count];
        int kept = 0;
        for (int row = from; row < from + count; row++) {
            positions[kept] = row;
            kept += (matched[row] ? 1 : 0) ^ flip;
        }
        int width = shape.probeWidth();
        IntFunction<Column> columns = column -> column < width
                ? context.backend().constant(shape.probeSchema().type(column), null, matched.length, context.owner())
                : table.rows().column(column - width);
        return shape.output(columns, matched.length).select(SelectionVector.borrow(positions, kept));
    }
}
