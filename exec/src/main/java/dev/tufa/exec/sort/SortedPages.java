package dev.tufa.exec.sort;

import com.google.common.primitives.Booleans;
import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pages in memory, and the order of their rows. Rows are counted in that order. Any number of threads may read. */
final class SortedPages {
    /** Fewer rows are sorted sooner than other workers wake. */
    private static final int MIN_PARALLEL_ROWS = 1 << 15;

    /** So many rows stay in the processor's caches, wherever they lie. */
    private static final int MAX_CACHED_ROWS = 1 << 16;

    private final List<Page> pages;
    private final int shift;
    private final int rowCount;
    private final int idMask;
    private final List<long[]> blocks;
    private final int[] firstRows;

    private final Tasks tasks;
    private final Map<Integer, HeldKey> held;

    /** Sorts pages, of which there is at least one, given in input order, on this thread. It leaves them as they are. */
    SortedPages(Context context, List<Page> pages, List<SortKey> keys) {
        this(context, pages, keys, false, SampleSort.Places.ALL);
    }

    /**
     * Orders only the rows at some places; the others end up on the right side of them. A parallel sort of many of the
     * rows moves them within their pages.
     */
    SortedPages(Context context, List<Page> pages, List<SortKey> keys, boolean parallel, SampleSort.Places wanted) {
        int[] sizes = new int[pages.size()];
        int rows = 0;
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = pages.get(i).rowCount();
            rows += sizes[i];
        }
        this.pages = pages;
        this.rowCount = rows;
        this.shift = PagedColumn.shiftFor(Ints.max(sizes));
        this.tasks = parallel && rows > MIN_PARALLEL_ROWS ? Tasks.onWorkers(context) : Tasks.inTurn(context);
        // A sort that fails leaves this to be closed with the query.
        Workspace scratch = parallel ? context.workspace().part() : Workspace.NONE;
        KeyFields fields = new KeyFields(shift, tasks, scratch);
        int needed = keys.size();
        while (needed > 0 && arrivesInOrder(keys.get(needed - 1))) {
            needed--;
        }
        for (SortKey key : keys.subList(0, needed)) {
            fields.add(vectors(key.column()), key);
        }
        NormalisedKey key = new NormalisedKey(fields.fields(), sizes.length, shift);
        this.idMask = key.id(-1);
        SampleSort.RowMover mover = (page, order, vectors) -> {
            pages.get(page).move(order, vectors);
            key.pageMoved(page, order, vectors[0]);
        };
        boolean moves = parallel && rows > MAX_CACHED_ROWS && wanted.to() - wanted.from() > rows / 8;
        this.blocks = new SampleSort(key, tasks, scratch, moves ? mover : null).sort(sizes, shift, wanted);
        scratch.close();
        this.held = fields.heldBy(key);
        this.firstRows = new int[blocks.size()];
        for (int i = 1; i < firstRows.length; i++) {
            firstRows[i] = firstRows[i - 1] + blocks.get(i - 1).length;
        }
    }

    /** The sort is stable, so a last key by which the input is in order, such as a serial number, changes nothing. */
    private boolean arrivesInOrder(SortKey key) {
        Vector[] values = vectors(key.column());
        long flip = key.descending() ? -1 : 0;
        long previous = Long.MIN_VALUE;
        for (Vector page : values) {
            if (!page.type().kind().isExactWord()
                    || page.nulls() != null
                    || page.highs() != null
                    || (page.words()[0] ^ flip) < previous) {
                return false;
            }
            previous = page.words()[page.count() - 1] ^ flip;
        }
        boolean[] inOrder = new boolean[values.length];
        tasks.run(values.length, i -> inOrder[i] = neverFalls(values[i].words(), values[i].count(), flip));
        return !Booleans.contains(inOrder, false);
    }

    private static boolean neverFalls(long[] words, int count, long flip) {
        for (int i = 1; i < count; i++) {
            if ((words[i - 1] ^ flip) > (words[i] ^ flip)) {
                return false;
            }
        }
        return true;
    }

    private Vector[] vectors(int column) {
        Vector[] vectors = new Vector[pages.size()];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = pages.get(i).columns()[column];
        }
        return vectors;
    }

    int rowCount() {
        return rowCount;
    }

    /** Writes the ids of {@code count} rows, starting at row {@code from}. */
    void ids(int from, int count, int[] ids) {
        for (int index = SampleSort.floorIndex(firstRows, from), filled = 0; filled < count; index++) {
            long[] block = blocks.get(index);
            int offset = from - firstRows[index];
            int end = Math.min(count, block.length - offset);
            for (; filled < end; filled++) {
                ids[filled] = (int) block[offset + filled] & idMask;
            }
        }
    }

    /** Writes the entries of some rows. */
    void entries(SelectionVector rows, long[] out) {
        int[] list = rows.positions();
        for (int filled = 0; filled < rows.count(); ) {
            int index = SampleSort.floorIndex(firstRows, rows.position(filled));
            long[] block = blocks.get(index);
            int first = firstRows[index];
            if (list == null) {
                int start = rows.position(filled) - first;
                int length = Math.min(rows.count() - filled, block.length - start);
                System.arraycopy(block, start, out, filled, length);
                filled += length;
                continue;
            }
            do {
                out[filled] = block[list[filled] - first];
            } while (++filled < rows.count() && list[filled] >= first && list[filled] - first < block.length);
        }
    }

    int idMask() {
        return idMask;
    }

    /** Returns all rows, with nothing copied. */
    MaterializedBatch view(Schema schema) {
        Column[] columns = new Column[schema.size()];
        Arrays.setAll(columns, column -> {
            Vector[] values = vectors(column);
            int[] longest = new int[values.length];
            if (schema.type(column).kind().isBytes()) {
                tasks.run(values.length, i -> longest[i] = TextField.longest(values[i]));
            }
            return new SortedColumn(this, new PagedColumn(values, shift), held.get(column), Ints.max(longest));
        });
        return MaterializedBatch.borrowing(schema, columns, rowCount);
    }

    int id(int row) {
        int index = SampleSort.floorIndex(firstRows, row);
        return (int) blocks.get(index)[row - firstRows[index]] & idMask;
    }

    Page page(int id) {
        return pages.get(id >>> shift);
    }

    int position(int id) {
        return id & ((1 << shift) - 1);
    }

    /** Returns the first row after {@code row} that differs from it in some leading keys, or else the row count. */
    int endOfGroup(int row, RowOrder leadingKeys) {
        int id = id(row);
        int low = row + 1;
        int high = rowCount;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int other = id(middle);
            if (leadingKeys.compare(
                            page(id).columns(), position(id), page(other).columns(), position(other))
                    == 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Returns the first {@code count} columns. */
    PagedColumn[] columns(int count) {
        PagedColumn[] columns = new PagedColumn[count];
        Arrays.setAll(columns, column -> new PagedColumn(vectors(column), shift));
        return columns;
    }

    /** Returns how many rows of average size make a batch of at most {@code bytes}. */
    int rowsPerBatch(Context context, long bytes) {
        long total = 1;
        for (Page page : pages) {
            total += page.memorySize();
        }
        return Ints.constrainToRange(
                Ints.saturatedCast(bytes * rowCount / total),
                1,
                context.tuning().batchRows());
    }

    /**
     * Returns the rows from {@code from} up to {@code to}, in borrowed batches of the given {@link #columns}. Sorting may
     * bring the longest strings together, so a batch ends early where a column has far more than {@code batchBytes}.
     */
    BatchReader read(Schema schema, PagedColumn[] columns, int from, int to, int batchRows, long batchBytes) {
        int[] ids = new int[Math.min(batchRows, to - from)];
        Vector[] vectors = Vector.array(columns.length);
        return new BatchReader() {
            private int first = from;

            @Override
            public @Nullable MaterializedBatch next() {
                int count = Math.min(batchRows, to - first);
                if (count == 0) {
                    return null;
                }
                ids(first, count, ids);
                for (PagedColumn column : columns) {
                    count = column.rowsWithin(2 * batchBytes, ids, count);
                }
                for (int i = 0; i < columns.length; i++) {
                    columns[i].gather(ids, count, vectors[i]);
                }
                first += count;
                return MaterializedBatch.borrowing(schema, vectors, count);
            }
        };
    }
}
