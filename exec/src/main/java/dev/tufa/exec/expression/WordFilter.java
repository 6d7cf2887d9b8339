package dev.tufa.exec.expression;

import dev.tufa.exec.backend.VectorFilters;
import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.table.ColumnRange;
import org.jspecify.annotations.Nullable;

/** Keeps the rows whose word or code lies in a range, and perhaps in a set. Stored words are tested where they lie. */
final class WordFilter implements RowFilter {
    private final ColumnRange range;
    private final @Nullable KeyBitmap members;
    private final Vector scratch = new Vector();

    WordFilter(ColumnRange range, @Nullable KeyBitmap members) {
        this.range = range;
        this.members = members;
    }

    @Override
    public int keep(MaterializedBatch batch, int[] kept) {
        if (range.low() > range.high()) {
            return 0;
        }
        SelectionVector rows = batch.selection();
        if (batch.column(range.column()) instanceof NarrowColumn stored) {
            return members == null
                    ? stored.keepBetween(range.low(), range.high(), rows, kept)
                    : stored.keepMembers(members, rows, kept);
        }
        Vector values = batch.read(range.column(), scratch);
        int count = members == null
                ? VectorFilters.keepBetween(values, range.low(), range.high(), kept)
                : VectorFilters.keepMembers(values, members, kept);
        rows.toPositions(kept, count, kept);
        return count;
    }

    @Override
    public ColumnRange range() {
        return range;
    }
}
