package dev.tufa.exec.span;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.sort.Sorter;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Any number of a call's kept rows, chosen in a bitmap, which are read a batch at a time. */
final class ChosenRows {
    private static final int BATCHES_PER_SPLIT = 16;

    private final Context context;
    private final KeptRows kept;
    private final Schema schema;
    private final int batchRows;
    private final BitSet chosen;

    /** Chooses none of the rows. Batches have the arguments' columns, and then each row's number. */
    ChosenRows(Context context, Reservation reservation, KeptRows kept, List<Type> arguments, int maxRows) {
        reservation.growByArray(kept.count() / Byte.SIZE);
        this.context = context;
        this.kept = kept;
        this.schema = Schema.unnamed(
                Stream.concat(arguments.stream(), Stream.of(Type.BIGINT)).toList());
        this.batchRows = Math.min(maxRows, context.tuning().batchRows());
        this.chosen = new BitSet(kept.count());
    }

    Schema schema() {
        return schema;
    }

    int batchRows() {
        return batchRows;
    }

    BitSet bits() {
        return chosen;
    }

    /** Chooses the rows of some spans, and no others. */
    void chooseOnly(Spans spans) {
        chosen.clear();
        for (int span = 0; span < spans.count(); span++) {
            chosen.set(spans.starts()[span], spans.ends()[span]);
        }
    }

    /** Returns the rows in borrowed batches, in the order of some keys and then in their own. */
    BatchReader read(List<SortKey> keys) {
        if (keys.isEmpty()) {
            return new Reader(0, kept.count());
        }
        List<Split> splits = new ArrayList<>();
        int splitRows = BATCHES_PER_SPLIT * batchRows;
        for (int row = chosen.nextSetBit(0); row >= 0; row = chosen.nextSetBit(row + splitRows)) {
            int from = row;
            splits.add(Split.of(splitRows, () -> new Reader(from, from + splitRows)));
        }
        return Sorter.sortGroups(context, Flow.of(splits), schema.types(), keys, keys.size())
                .reader();
    }

    private final class Reader implements BatchReader {
        private final int end;
        private int next;

        Reader(int from, int end) {
            this.next = chosen.nextSetBit(from);
            this.end = end;
        }

        @Override
        public @Nullable MaterializedBatch next() {
            context.checkCancelled();
            int[] rows = new int[batchRows];
            Vector numbers = new Vector();
            long[] words = numbers.resetWords(Type.BIGINT, batchRows);
            int count = 0;
            for (; count < batchRows && next >= 0 && next < end; next = chosen.nextSetBit(next + 1)) {
                words[count] = next;
                rows[count++] = next;
            }
            if (count == 0) {
                return null;
            }
            numbers.resetWords(Type.BIGINT, count);
            Vector[] columns = Arrays.copyOf(kept.read(schema.size() - 1, Arrays.copyOf(rows, count)), schema.size());
            columns[columns.length - 1] = numbers;
            return MaterializedBatch.borrowing(schema, columns, count);
        }

        @Override
        public boolean lendsColumns() {
            return true;
        }
    }
}
