package dev.tufa.exec.pipeline;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.LazyColumn;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.SizedStrings;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.OpenQueries;
import dev.tufa.exec.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts batches of long strings or many columns into shorter ones. Operators copy a batch before they reserve memory for it, and a
 * worker's scratch is not reserved at all, so a batch must be small in bytes as well as in rows.
 */
public final class Slicer implements Operator {
    /** What a batch may come to if all its rows are the longest, as when a join repeats that one. */
    private static final long MAX_SKEWED_BYTES = HeapSizes.MAX_SAFE_ARRAY_BYTES / 4;

    private @Nullable MaterializedBatch input;
    private int step;
    private int from;

    /** Adds a slicer to a flow whose last step made or repeated values of these types, if any of them is a string. */
    public static Flow after(Flow flow, List<Type> types) {
        return types.stream().anyMatch(type -> type.kind().isBytes()) ? flow.then(Slicer::new) : flow;
    }

    /** Returns how many rows like this batch's make a batch that is small enough, up to {@code most}. */
    static int rowsThatFit(MaterializedBatch batch, int most) {
        long longestRow = 1;
        for (int i = 0; i < batch.columnCount(); i++) {
            longestRow += batch.schema().type(i).kind().isBytes() ? longestLength(batch.column(i)) : 0;
        }
        long wordBytes = (long) Long.BYTES * batch.columnCount();
        return wordBytes + longestRow <= maxBytes() / Math.max(1, most)
                ? most
                : rowsThatFit(wordBytes + stringBytesInRow(batch), (int) Math.min(most, MAX_SKEWED_BYTES / longestRow));
    }

    private static long maxBytes() {
        return OpenQueries.partOfHeap(32, 64 << 10, 1 << 20);
    }

    private static long longestLength(Column text) {
        if (text instanceof LazyColumn lazy) {
            return longestLength(lazy.source());
        } else if (text instanceof SizedStrings sized) {
            return sized.longestBytes();
        } else if (text instanceof NarrowColumn coded) {
            return longestLength(coded.dictionary());
        } else if (text instanceof Vector values) {
            return values.dictionary() != null ? longestLength(values.dictionary()) : values.longestSpan();
        }
        return meanLength(text);
    }

    private static long longestLength(@Nullable Dictionary dictionary) {
        return dictionary == null ? 0 : dictionary.longestBytes();
    }

    /** Returns about how many bytes the strings of one row have, without reading them. */
    public static long stringBytesInRow(MaterializedBatch batch) {
        long rowBytes = 0;
        for (int i = 0; i < batch.columnCount(); i++) {
            rowBytes += batch.schema().type(i).kind().isBytes() ? meanLength(batch.column(i)) : 0;
        }
        return rowBytes;
    }

    /** Returns how many rows of this size make a batch that is small enough, up to {@code most}. */
    public static int rowsThatFit(long rowBytes, int most) {
        return (int) Math.max(1, Math.min(most, maxBytes() / Math.max(1, rowBytes)));
    }

    /** Estimates without reading the column, which later operators may never need to do. */
    private static long meanLength(Column text) {
        if (text instanceof LazyColumn lazy) {
            return meanLength(lazy.source());
        } else if (text instanceof NarrowColumn coded) {
            return meanLength(coded.dictionary());
        } else if (text instanceof Vector values) {
            return values.dictionary() != null ? meanLength(values.dictionary()) : meanSpan(values);
        }
        return text.memorySize() / Math.max(1, text.count());
    }

    private static long meanLength(@Nullable Dictionary dictionary) {
        return dictionary == null ? 0 : dictionary.bytes().length / dictionary.size();
    }

    private static long meanSpan(Vector values) {
        return values.textBytes() / Math.max(1, values.count());
    }

    @Override
    public @Nullable MaterializedBatch push(MaterializedBatch batch) {
        step = rowsThatFit(batch, batch.rowCount());
        if (step == batch.rowCount()) {
            input = null;
            return batch;
        }
        input = batch;
        from = 0;
        return resume();
    }

    @Override
    public @Nullable MaterializedBatch resume() {
        if (input == null || from == input.rowCount()) {
            return null;
        }
        int length = Math.min(step, input.rowCount() - from);
        from += length;
        return input.select(input.selection().slice(from - length, length));
    }
}
