package dev.tufa.exec.query;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import java.util.Arrays;
import java.util.List;

/**
 * Finds out whether a column of a file ascends, by reading it before the scan does. A grouping on such a column streams,
 * which for many groups saves several times the extra pass, and the memory of a hash table. No file's own word on its
 * order is taken.
 */
final class OrderCheck {
    /** A smaller input has few enough groups for the processor's caches. */
    private static final int LEAST_SPLITS_OF_ROWS = 8;

    private static final int MOST_ROWS_PER_GROUP = 32;

    private final Context context;
    private final int column;
    private volatile boolean failed;

    private OrderCheck(Context context, int column) {
        this.context = context;
        this.column = column;
    }

    /** Whether a column is exact words without NULLs that never fall, and have so many values that this is of use. */
    static boolean ascends(Context context, List<Split> splits, int column) {
        if (!splits.stream().allMatch(Split::isCheapToRepeat)
                || splits.stream().mapToLong(Split::estimatedRows).sum()
                        < (long) LEAST_SPLITS_OF_ROWS * context.splitRows()) {
            return false;
        }
        OrderCheck check = new OrderCheck(context, column);
        if (!check.startsWell(splits.get(0))) {
            return false;
        }
        Vector[] ends = Vector.array(splits.size());
        context.parallel(splits.size(), at -> check.read(splits.get(at), ends[at]));
        Vector all = new Vector();
        Arrays.stream(ends).forEach(all::append);
        return !check.failed && rises(all) >= 0;
    }

    private boolean startsWell(Split split) {
        try (BatchReader reader = split.open(context.backend());
                MaterializedBatch batch = reader.next()) {
            return batch != null
                    && batch.schema().type(column).kind().isExactWord()
                    && rises(batch.read(column, new Vector())) >= batch.rowCount() / MOST_ROWS_PER_GROUP;
        }
    }

    /** Checks each batch, and appends its first and last word to {@code ends}. */
    private void read(Split split, Vector ends) {
        if (failed) {
            return;
        }
        Vector scratch = new Vector();
        try (BatchReader reader = split.open(context.backend())) {
            while (!failed) {
                context.checkCancelled();
                try (MaterializedBatch batch = reader.next()) {
                    if (batch == null) {
                        return;
                    }
                    check(batch.read(column, scratch), ends);
                }
            }
        }
    }

    private void check(Vector values, Vector ends) {
        if (rises(values) < 0) {
            failed = true;
        } else if (values.count() > 0) {
            ends.appendWord(values.words()[0]);
            ends.appendWord(values.words()[values.count() - 1]);
        }
    }

    /** Returns how often the words rise, or -1 if they ever fall, leap by 2^63 or more, or are not single words. */
    private static int rises(Vector values) {
        if (values.nulls() != null || values.highs() != null) {
            return -1;
        }
        long[] words = values.words();
        long falls = 0;
        int rises = 0;
        for (int i = 1, count = values.count(); i < count; i++) {
            long step = words[i] - words[i - 1];
            // The second term is a fall from a positive word to a negative one, whose step may wrap around.
            falls |= step | (words[i] & ~words[i - 1]);
            rises += (int) (-step >>> 63);
        }
        return falls < 0 ? -1 : rises;
    }
}
