package dev.tufa.exec.expression;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;

/** A function of one text column, which is looked up by code if the column has codes. */
final class DictionaryStep extends Step {
    private final Step column;
    private final EntryResults results;
    private int[] entries = {};

    DictionaryStep(Step column, EntryResults results) {
        this.column = column;
        this.results = results;
    }

    @Override
    Vector compute(MaterializedBatch batch) {
        Vector text = column.value();
        int count = text.count();
        EntryResults.Table table = results.table(text.dictionary(), count);
        if (table == null) {
            return results.evaluate(text);
        }
        entries = Rows.ensure(entries, count);
        long[] codes = text.words();
        for (int i = 0; i < count; i++) {
            entries[i] = (int) codes[i];
        }
        boolean[] nulls = text.nulls();
        for (int i = 0; nulls != null && i < count; i++) {
            entries[i] = nulls[i] ? table.withNull().count() - 1 : entries[i];
        }
        return (nulls == null ? table.ofEntries() : table.withNull())
                .read(SelectionVector.borrow(entries, count), scratch);
    }
}
