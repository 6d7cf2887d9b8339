package dev.tufa.exec.aggregate;

import dev.tufa.exec.accumulator.Aggregates;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.LazyColumn;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Operator;
import dev.tufa.exec.type.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Groups input in which equal values of one key are adjacent. Only a batch's first and last run can go on in another
 * batch, so they are left to an ordinary sink; the groups between them are complete, and are emitted at once.
 */
final class ClusteredAggregator implements Operator {
    private final Grouping grouping;
    private final int clusteredKey;
    private final int minRows;
    private final GroupSink remainder;
    private final Schema resultSchema;
    private final Aggregates runAggregates;
    private final GroupTable table;
    private final Vector keyScratch = new Vector();
    private final Vector runKeys = new Vector();
    private final LazyColumn[] lazyKeys;
    private final int[] numbers;

    ClusteredAggregator(Context context, Grouping grouping, int clusteredKey, GroupSink remainder) {
        this.grouping = grouping;
        this.clusteredKey = clusteredKey;
        this.minRows = 1 + context.tuning().batchRows() / 16;
        this.remainder = remainder;
        this.resultSchema = grouping.resultSchema();
        this.runAggregates = grouping.newAggregates(context.workspace(), context.bindings());
        this.table = new GroupTable(grouping, 0, context.workspace(), context.bindings());
        this.lazyKeys = LazyColumn.array(grouping.keys().size());
        this.numbers = new int[context.tuning().batchRows()];
    }

    @Override
    public @Nullable MaterializedBatch push(MaterializedBatch input) {
        int count = input.rowCount();
        Vector key = input.read(clusteredKey, keyScratch);
        long[] words = key.words();
        int from = 0;
        int to = count;
        while (from < to && words[from] == words[0]) {
            from++;
        }
        while (from < to && words[to - 1] == words[count - 1]) {
            to--;
        }
        // A few rows cost less in the sink than as a batch of their own for every later operator.
        if (to - from < minRows) {
            remainder.accept(input);
            return null;
        }
        SelectionVector rows = input.selection();
        MaterializedBatch inner = input.select(rows.slice(from, to - from));
        MaterializedBatch output = group(inner, key, from);
        remainder.accept(input.select(ends(rows, from, to)));
        return output;
    }

    private SelectionVector ends(SelectionVector rows, int from, int to) {
        int count = 0;
        for (int row = 0; row < rows.count(); row = row + 1 == from ? to : row + 1) {
            numbers[count++] = rows.position(row);
        }
        return SelectionVector.borrow(numbers, count);
    }

    private MaterializedBatch group(MaterializedBatch inner, Vector key, int from) {
        int count = inner.rowCount();
        int runs = numberRuns(key.words(), from, count, numbers, runKeys.resetWords(key.type(), count));
        Column[] columns = new Column[resultSchema.size()];
        if (lazyKeys.length == 1) {
            runKeys.resetWords(key.type(), runs);
            runKeys.setRange(key.min(), key.max());
            columns[0] = runKeys;
        } else if (runs == count) {
            // Each row is a group, so the other keys need not even be read.
            for (int i = 0; i < lazyKeys.length; i++) {
                columns[i] = lazyKeys[i].pointAt(inner.column(grouping.keys().get(i)), inner.selection());
            }
        } else {
            return groupByTable(inner);
        }
        runAggregates.clear();
        runAggregates.ensureGroups(runs);
        runAggregates.add(numbers, inner);
        Vector[] results = runAggregates.results(0, runs);
        System.arraycopy(results, 0, columns, lazyKeys.length, results.length);
        return MaterializedBatch.borrowing(resultSchema, columns, runs);
    }

    private static int numberRuns(long[] words, int from, int count, int[] groups, long[] keys) {
        int run = 0;
        long previous = words[from];
        for (int i = 0; i < count; i++) {
            long word = words[from + i];
            long change = word ^ previous;
            run += (int) ((change | -change) >>> 63);
            groups[i] = run;
            keys[run] = word;
            previous = word;
        }
        return run + 1;
    }

    private MaterializedBatch groupByTable(MaterializedBatch inner) {
        table.clear();
        table.add(inner);
        return table.results(0, table.size());
    }
}
