package dev.tufa.exec.expression;

import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Logic;
import dev.tufa.exec.table.ColumnRange;
import org.jspecify.annotations.Nullable;

/** A condition on one text column. Where that is stored as codes, it becomes a test of the codes that pass. */
final class DictionaryFilter implements RowFilter {
    private final int column;
    private final EntryResults results;
    private final RowFilter general;
    private @Nullable Dictionary lastDictionary;
    private RowFilter ofCodes;

    DictionaryFilter(int column, EntryResults results, RowFilter general) {
        this.column = column;
        this.results = results;
        this.general = general;
        this.ofCodes = general;
    }

    @Override
    public int keep(MaterializedBatch batch, int[] kept) {
        Dictionary dictionary = batch.column(column) instanceof NarrowColumn stored ? stored.dictionary() : null;
        EntryResults.Table table = results.table(dictionary, batch.rowCount());
        if (table == null) {
            return general.keep(batch, kept);
        } else if (dictionary != lastDictionary) {
            lastDictionary = dictionary;
            ofCodes = filterOf(table.withNull());
        }
        return ofCodes.keep(batch, kept);
    }

    private RowFilter filterOf(Vector table) {
        int[] codes = new int[table.count()];
        int count = Logic.trueRows(table, codes);
        if (count == 0) {
            return (batch, kept) -> 0;
        }
        ColumnRange range = new ColumnRange(column, codes[0], codes[count - 1]);
        if (range.high() == table.count() - 1) {
            return general; // NULL passes, and tests of codes drop it
        } else if (range.high() - range.low() == count - 1) {
            return new WordFilter(range, null);
        }
        KeyBitmap members = new KeyBitmap(0, table.count() - 2);
        for (int i = 0; i < count; i++) {
            members.add(codes[i]);
        }
        return new WordFilter(range, members);
    }

    @Override
    public boolean favoursRanges() {
        return ofCodes.favoursRanges() && !mustStayInOrder();
    }

    @Override
    public boolean mustStayInOrder() {
        return general.mustStayInOrder();
    }
}
