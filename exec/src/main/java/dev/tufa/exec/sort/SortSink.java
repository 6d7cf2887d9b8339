package dev.tufa.exec.sort;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.type.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One worker's rows: pages while memory is granted, and sorted runs on disk when it is not. */
final class SortSink implements Sink {
    /** An entry, and its copy while it is dealt to a bucket. */
    static final int ENTRY_BYTES = 2 * Long.BYTES + Character.BYTES;

    /** Row ids are ints, which bounds the pages of one sort in memory. */
    private static final int MAX_PAGES = Integer.MAX_VALUE / Page.MAX_ROWS;

    /** Even when memory is refused, a run takes this many batches or this share of a worker's part of the limit. */
    private static final int MIN_RUN_BATCHES = 4;

    private static final int MIN_RUN_SHARE = 16;

    private final SortJob job;
    private final Context context;
    private final Reservation reservation;
    private final Vector scratch = new Vector();
    private final List<Run> runs = new ArrayList<>();
    private final Set<Dictionary> dictionaries = new HashSet<>();
    private List<Page> pages = new ArrayList<>();
    private final Deque<Page> spares = new ArrayDeque<>();
    /** Lends the arrays of a full sort's pages, up to its first spill. */
    private Workspace workspace;

    private long spareBytes;
    private long morsel;
    private int rowCount;
    private long bytes;
    private boolean refused;

    SortSink(SortJob job) {
        this.job = job;
        this.context = job.context();
        this.reservation = context.reserve();
        this.workspace = job.limit() == SortJob.ALL_ROWS ? context.workspace().part() : Workspace.NONE;
    }

    @Override
    public void beginMorsel(long number) {
        morsel = number;
    }

    @Override
    public void accept(MaterializedBatch batch) {
        for (int from = 0; from < batch.rowCount(); from += Page.MAX_ROWS) {
            append(
                    morsel,
                    batch::column,
                    batch.selection().slice(from, Math.min(Page.MAX_ROWS, batch.rowCount() - from)));
        }
        if (pages.size() >= MAX_PAGES / context.threads() - batch.rowCount() / Page.MAX_ROWS - 1) {
            spill();
        } else if (tryReserve()) {
            refused = false;
        } else if (rowCount / MIN_RUN_BATCHES >= context.tuning().batchRows()
                || bytes >= job.workerBytes() / MIN_RUN_SHARE) {
            spillAndRecycle();
        } else {
            refused = true;
            reservation.resize(bytes);
        }
    }

    private boolean tryReserve() {
        if (reservation.tryResize(bytes + spareBytes)) {
            return true;
        }
        dropSpares();
        return reservation.tryResize(bytes);
    }

    /** Fresh pages would live just long enough for the collector to copy them all, in a heap that is nearly full. */
    private void spillAndRecycle() {
        List<Page> used = workspace == Workspace.NONE ? List.copyOf(pages) : List.of();
        spill();
        for (Page page : used) {
            Page spare = page.recycled(0, job.types());
            if (reservation.tryGrow(spare.memorySize())) {
                spares.add(spare);
                spareBytes += spare.memorySize();
            }
        }
    }

    private void dropSpares() {
        spares.clear();
        spareBytes = 0;
    }

    private Page newPage(long fromMorsel, @Nullable Page last) {
        Page spare = spares.poll();
        if (spare == null) {
            return Page.empty(fromMorsel, job.types(), last, workspace);
        }
        spareBytes -= spare.memorySize();
        return spare.recycled(fromMorsel, job.types());
    }

    private void append(long fromMorsel, IntFunction<Column> source, SelectionVector positions) {
        Page page = pages.isEmpty() ? null : pages.get(pages.size() - 1);
        if (page == null || page.morsel() != fromMorsel || !page.hasRoomFor(positions.count())) {
            page = newPage(fromMorsel, page);
            pages.add(page);
        } else {
            bytes -= footprint(page);
        }
        page.append(source, positions, scratch);
        bytes += footprint(page);
        for (Vector column : page.columns()) {
            Dictionary dictionary = column.dictionary();
            bytes += dictionary != null && dictionaries.add(dictionary) ? dictionary.memorySize() : 0;
        }
        rowCount += positions.count();
    }

    /** Returns the bytes that a page holds, and that sorting it will need. */
    private long footprint(Page page) {
        long bytesPerRow = ENTRY_BYTES;
        for (SortKey key : job.keys()) {
            bytesPerRow += KeyFields.bytesPerRow(page.columns()[key.column()]);
        }
        return page.memorySize() + bytesPerRow * page.rowCount();
    }

    /** Returns how many rows are in memory. */
    int rowCount() {
        return rowCount;
    }

    List<Page> pages() {
        return pages;
    }

    List<Run> runs() {
        return runs;
    }

    /** Whether the sort must go through disk: this worker has spilled, or holds memory that it was refused. */
    boolean isOverflowing() {
        return refused || !runs.isEmpty();
    }

    /** Puts one row in its place, and the others on the right side of it. */
    SortedPages select(int row) {
        return new SortedPages(context, pages, job.keys(), false, new SampleSort.Places(row, row + 1L));
    }

    /** Drops all but the first {@code count} rows of what {@link #select} returned. They stay in input order. */
    void keepFirst(SortedPages sorted, int count) {
        int[] ids = new int[count];
        sorted.ids(0, count, ids);
        BitSet chosen = new BitSet();
        for (int id : ids) {
            chosen.set(id);
        }
        for (int i = 0, id = -1; i < count; i++) {
            id = chosen.nextSetBit(id + 1);
            ids[i] = id;
        }
        forget();
        int[] positions = new int[Math.min(count, Page.MAX_ROWS)];
        for (int next = 0; next < count; ) {
            Page page = sorted.page(ids[next]);
            int kept = 0;
            while (next < count && sorted.page(ids[next]) == page) {
                positions[kept++] = sorted.position(ids[next++]);
            }
            append(page.morsel(), column -> page.columns()[column], SelectionVector.borrow(positions, kept));
        }
        reservation.resize(Math.min(bytes + spareBytes, reservation.bytes()));
    }

    /** Writes the rows in memory as a run. */
    void spill() {
        if (rowCount > 0) {
            pages.replaceAll(Page::withMorselColumn);
            SortedPages sorted =
                    new SortedPages(context, pages, job.keys(), false, new SampleSort.Places(0, job.limit()));
            int wanted = (int) Math.min(rowCount, job.limit());
            int batchRows = sorted.rowsPerBatch(context, job.chunkBytes());
            Schema schema = job.runSchema();
            runs.add(Run.write(
                    job, sorted.read(schema, sorted.columns(schema.size()), 0, wanted, batchRows, job.chunkBytes())));
        }
        release();
    }

    /** Gives back what only sorting needed. */
    void sorted() {
        long held = bytes + (long) Long.BYTES * rowCount;
        for (Page page : pages) {
            held -= footprint(page) - page.memorySize();
        }
        reservation.resize(Math.min(held, reservation.bytes()));
    }

    /** Lets go of the rows in memory. */
    void release() {
        forget();
        dropSpares();
        workspace.close();
        workspace = Workspace.NONE;
        reservation.close();
    }

    private void forget() {
        pages = new ArrayList<>();
        rowCount = 0;
        dictionaries.clear();
        bytes = 0;
    }
}
