package dev.tufa.exec.sort;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.MaskedColumn;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.expression.RowFilter;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.Utf8;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps the rows whose key comes before a top-N's bound or ties with it. */
final class BoundFilter implements RowFilter {
    private final Bound bound;
    private final SortKey key;
    private final int column;
    private final Vector scratch = new Vector();
    private int[] present = {};

    BoundFilter(Bound bound, int column) {
        this.bound = bound;
        this.key = bound.key();
        this.column = column;
    }

    @Override
    public @Nullable ColumnRange range() {
        return wordRange(bound.value());
    }

    private @Nullable ColumnRange wordRange(@Nullable Vector last) {
        if (last == null
                || last.isNull(0)
                || !last.type().kind().isExactWord()
                || last.type().isWide()) {
            return null;
        }
        long word = last.words()[0];
        return key.descending()
                ? new ColumnRange(column, word, Long.MAX_VALUE, key.nullsFirst())
                : new ColumnRange(column, Long.MIN_VALUE, word, key.nullsFirst());
    }

    @Override
    public int keep(MaterializedBatch batch, int[] kept) {
        Vector last = bound.value();
        ColumnRange range = wordRange(last);
        if (range != null
                && batch.column(column) instanceof NarrowColumn narrow
                && (!range.orNull() || narrow.nullCount() == 0)) {
            return narrow.keepBetween(range.low(), range.high(), batch.selection(), kept);
        } else if (last != null && batch.column(column) instanceof NarrowColumn coded) {
            int count = keepBestEntry(coded, last, batch.selection(), kept);
            if (count >= 0) {
                return count;
            }
        }
        SelectionVector rows = last == null ? batch.selection() : withoutLosingNulls(batch, last);
        int count = last == null
                ? keepAll(rows.count(), kept)
                : keep(batch.column(column).read(rows, scratch), last, kept);
        rows.toPositions(kept, count, kept);
        return count;
    }

    /** Where most of a stored column is NULL, its validity rules those rows out sooner than reading them would. */
    private SelectionVector withoutLosingNulls(MaterializedBatch batch, Vector last) {
        if (key.nullsFirst()
                || last.isNull(0)
                || !(batch.column(column) instanceof MaskedColumn masked)
                || masked.nullCount() < masked.count() / 2) {
            return batch.selection();
        }
        present = Ints.ensureCapacity(present, batch.rowCount(), 0);
        return SelectionVector.borrow(present, masked.keepValues(batch.selection(), present));
    }

    /** Filters coded text of which no entry comes before the bound, so that at most one ties. Returns -1 for any other. */
    private int keepBestEntry(NarrowColumn coded, Vector last, SelectionVector rows, int[] kept) {
        Dictionary entries = coded.dictionary();
        if (entries == null
                || last.type().kind() != Kind.VARCHAR
                || last.isNull(0)
                || (key.nullsFirst() && coded.nullCount() > 0)) {
            return -1;
        }
        int best = entries.extreme(key.descending());
        int order = entries.compare(best, last.bytes(), 0, last.ends()[0]);
        if (order == 0) {
            return coded.keepBetween(best, best, rows, kept);
        }
        return (order < 0) == key.descending() ? 0 : -1;
    }

    private static int keepAll(int count, int[] kept) {
        for (int row = 0; row < count; row++) {
            kept[row] = row;
        }
        return count;
    }

    private int keep(Vector values, Vector last, int[] kept) {
        Kind kind = values.type().kind();
        if (last.isNull(0)) {
            return key.nullsFirst() ? keepNulls(values, kept) : keepAll(values.count(), kept);
        } else if (values.comparesHighs() || last.comparesHighs()) {
            return keepCompared(values, last, keepAll(values.count(), kept), kept);
        }
        if (kind.isBytes()) {
            markPrefixes(values, Utf8.head(last.bytes(), 0, last.ends()[0]), kept);
            return keepCompared(values, last, compact(values, kept), kept);
        } else if (kind.isFloating()) {
            markDoubles(values.words(), values.count(), Doubles.sortable(last.words()[0]), kept);
        } else {
            markWords(values.words(), values.count(), last.words()[0], kept);
        }
        return compact(values, kept);
    }

    private void markWords(long[] words, int count, long last, int[] marks) {
        long flip = key.descending() ? -1 : 0;
        for (int row = 0; row < count; row++) {
            marks[row] = (words[row] ^ flip) <= (last ^ flip) ? 1 : 0;
        }
    }

    private void markDoubles(long[] words, int count, long last, int[] marks) {
        long flip = key.descending() ? -1 : 0;
        for (int row = 0; row < count; row++) {
            marks[row] = (Doubles.sortable(words[row]) ^ flip) <= (last ^ flip) ? 1 : 0;
        }
    }

    private void markPrefixes(Vector values, long last, int[] marks) {
        long flip = key.descending() ? Long.MAX_VALUE : Long.MIN_VALUE;
        byte[] bytes = values.bytes();
        int[] starts = values.starts();
        int[] ends = values.ends();
        for (int row = 0; row < values.count(); row++) {
            marks[row] = (Utf8.head(bytes, starts[row], ends[row]) ^ flip) <= (last ^ flip) ? 1 : 0;
        }
    }

    /** Turns a mark of 0 or 1 for each row into the list of marked rows. NULLs pass if they come first. */
    private int compact(Vector values, int[] marks) {
        boolean[] nulls = values.nulls();
        int nullMark = key.nullsFirst() ? 1 : 0;
        for (int row = 0; nulls != null && row < values.count(); row++) {
            marks[row] = nulls[row] ? nullMark : marks[row];
        }
        int count = 0;
        for (int row = 0; row < values.count(); row++) {
            int mark = marks[row];
            marks[count] = row;
            count += mark;
        }
        return count;
    }

    private int keepNulls(Vector values, int[] kept) {
        Arrays.fill(kept, 0, values.count(), 0);
        return compact(values, kept);
    }

    private int keepCompared(Vector values, Vector last, int candidates, int[] kept) {
        int count = 0;
        for (int i = 0; i < candidates; i++) {
            int row = kept[i];
            kept[count] = row;
            count += RowOrder.compare(key, values, row, last, 0) <= 0 ? 1 : 0;
        }
        return count;
    }
}
