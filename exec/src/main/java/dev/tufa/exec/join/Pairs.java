package dev.tufa.exec.join;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.LazyColumn;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Shows pairs of left and right rows side by side, as lazy columns. */
final class Pairs {
    private final JoinShape shape;
    private final PairSource source;
    private final LazyColumn[] lazy;
    private final Schema bothSchema;
    private final int[] positions;
    private boolean[] missing = {};

    Pairs(JoinShape shape, PairSource source, int batchRows) {
        this.shape = shape;
        this.source = source;
        List<Type> types = new ArrayList<>(shape.probeSchema().types());
        types.addAll(shape.buildSchema().types());
        this.bothSchema = Schema.unnamed(types);
        this.lazy = LazyColumn.array(types.size());
        this.positions = new int[batchRows];
    }

    /** Returns where some rows of a left batch lie. It lasts until the next call. */
    SelectionVector positionsOf(MaterializedBatch probe, int[] rows, int count) {
        probe.selection().toPositions(rows, count, positions);
        return SelectionVector.borrow(positions, count);
    }

    /** Returns every left and right column of the pairs. */
    MaterializedBatch both(MaterializedBatch probe, SelectionVector left, SelectionVector right) {
        Column[] columns = new Column[lazy.length];
        Arrays.setAll(columns, column -> column(column, probe, left, right));
        return MaterializedBatch.borrowing(bothSchema, columns, left.count());
    }

    /** Returns the join's output columns for the pairs. */
    MaterializedBatch output(MaterializedBatch probe, SelectionVector left, SelectionVector right) {
        return shape.output(column -> column(column, probe, left, right), left.count());
    }

    /** Returns the join's output columns for left rows, with the columns after theirs taken from {@code others}. */
    MaterializedBatch output(MaterializedBatch probe, SelectionVector left, IntFunction<Column> others) {
        int width = shape.probeWidth();
        return shape.output(
                column -> column < width
                        ? lazy[column].pointAt(probe.column(column), left)
                        : others.apply(column - width),
                left.count());
    }

    /** Returns all left rows in order, with NULLs beside those that are in no pair. None is in two, and some is in one. */
    MaterializedBatch padded(MaterializedBatch probe, int pairCount) {
        int[] probeRows = source.probeRows();
        int[] buildRows = source.buildRows();
        missing = missing.length == 0 ? new boolean[positions.length] : missing;
        Arrays.fill(missing, 0, probe.rowCount(), true);
        Arrays.fill(positions, 0, probe.rowCount(), buildRows[0]);
        for (int pair = 0; pair < pairCount; pair++) {
            missing[probeRows[pair]] = false;
            positions[probeRows[pair]] = buildRows[pair];
        }
        SelectionVector right = SelectionVector.borrow(positions, probe.rowCount());
        return output(
                probe,
                probe.selection(),
                column -> lazy[shape.probeWidth() + column].pointAt(source.buildColumn(column), right, missing));
    }

    private Column column(int column, MaterializedBatch probe, SelectionVector left, SelectionVector right) {
        int width = shape.probeWidth();
        return column < width
                ? lazy[column].pointAt(probe.column(column), left)
                : lazy[column].pointAt(source.buildColumn(column - width), right);
    }
}
