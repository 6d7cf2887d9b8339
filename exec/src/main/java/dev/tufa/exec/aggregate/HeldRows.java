package dev.tufa.exec.aggregate;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Logic;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Slicer;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** One worker's groups, and the columns that the calls read, with the number of each row's group in place of its keys. */
final class HeldRows {
    /** A word of each must fit one array. */
    private static final long MOST_ROWS = Math.min(1 << 30, HeapSizes.MAX_SAFE_ARRAY_BYTES / Long.BYTES / 2);

    private final Context context;
    private final Grouping grouping;
    private final int[] heldColumns;
    private final Totals totals;
    private final long laterBytesPerRow;
    private final Reservation reservation;
    private final Workspace workspace;
    private final GroupTable table;
    private final List<Page> pages = new ArrayList<>();
    private final Vector scratch = new Vector();
    private long fullPageBytes;
    private long heldBytes;
    private long rowCount;

    /** What all workers hold together. */
    record Totals(AtomicLong rows, AtomicLong bytes) {}

    private final class Page {
        final Vector[] columns = Vector.array(grouping.inputTypes().size());
        final int[] groups;
        int count;

        Page(int rows) {
            groups = workspace.ints(rows);
            for (int column : heldColumns) {
                Type type = grouping.inputTypes().get(column);
                columns[column] = Vector.withRoom(type, type.kind().isBytes() ? 0 : groups.length, workspace);
            }
        }

        long memorySize() {
            long bytes = (long) Integer.BYTES * groups.length;
            for (int column : heldColumns) {
                bytes += columns[column].memorySize();
            }
            return bytes;
        }
    }

    /** Holds rows of which each column is a key or is read by a call, and reserves what each row will need later. */
    HeldRows(Context context, Grouping grouping, Totals totals, long laterBytesPerRow) {
        this.context = context;
        this.grouping = grouping;
        this.heldColumns = grouping.calls().stream()
                .flatMap(call -> call.columns().stream())
                .distinct()
                .mapToInt(Integer::intValue)
                .toArray();
        this.totals = totals;
        this.laterBytesPerRow = laterBytesPerRow;
        this.reservation = context.reserve();
        this.workspace = context.workspace().part();
        this.table = GroupTable.ofInput(context, grouping, workspace);
    }

    GroupTable table() {
        return table;
    }

    /** Takes a batch, and returns whether there is room for more. */
    boolean add(MaterializedBatch batch) {
        int count = batch.rowCount();
        Page page = pageFor(count);
        System.arraycopy(table.add(batch), 0, page.groups, page.count, count);
        for (int column : heldColumns) {
            page.columns[column].append(batch.read(column, scratch));
        }
        page.count += count;
        rowCount += count;
        long before = heldBytes;
        heldBytes = fullPageBytes + 2 * (page.memorySize() + table.memorySize());
        // If the rows must be sorted after all, the sort needs memory while they are still here.
        return totals.bytes().addAndGet(heldBytes - before) <= context.workerShareBytes() * context.threads() / 3
                && totals.rows().addAndGet(count) <= MOST_ROWS
                && reservation.tryResize(heldBytes + laterBytesPerRow * rowCount);
    }

    private Page pageFor(int count) {
        Page last = pages.isEmpty() ? null : pages.get(pages.size() - 1);
        if (last == null || last.count + count > last.groups.length) {
            fullPageBytes += last == null ? 0 : last.memorySize();
            last = new Page((int) Math.max(count, Math.min(rowCount, context.splitRows() / 2)));
            pages.add(last);
        }
        return last;
    }

    /** Copies the values that a call counts to {@code out}, each to the next place of its group. */
    void scatter(AggregateCall call, int[] nextPlaces, long[] out) {
        int[] rows = {};
        for (Page page : pages) {
            context.checkCancelled();
            rows = rows.length < page.count ? new int[page.groups.length] : rows;
            Vector values = page.columns[call.arguments().get(0)];
            int count = call.filter() == AggregateCall.NO_FILTER
                    ? allRows(page.count, rows)
                    : Logic.trueRows(page.columns[call.filter()], rows);
            scatter(values.words(), page.groups, rows, values.dropNulls(rows, count), nextPlaces, out);
        }
    }

    private static int allRows(int count, int[] rows) {
        for (int row = 0; row < count; row++) {
            rows[row] = row;
        }
        return count;
    }

    private static void scatter(long[] words, int[] groups, int[] rows, int count, int[] nextPlaces, long[] out) {
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            out[nextPlaces[groups[row]]++] = words[row];
        }
    }

    /** Returns the rows as they came, for the sort. Nothing more may be added. */
    List<Split> splits() {
        reservation.resize(Math.min(heldBytes, reservation.bytes()));
        int step = Slicer.rowsThatFit(table.textBytes() / Math.max(1, table.size()), context.batchRows());
        List<Split> splits = new ArrayList<>();
        for (Page page : pages) {
            int batches = (page.count + step - 1) / step;
            splits.add(Split.of(page.count, () -> BatchReader.of(batches, at -> read(page, at * step, step))));
        }
        return splits;
    }

    private MaterializedBatch read(Page page, int from, int most) {
        int count = Math.min(most, page.count - from);
        Column[] columns = new Column[page.columns.length];
        SelectionVector groups = SelectionVector.borrow(Arrays.copyOfRange(page.groups, from, from + count), count);
        for (int key = 0; key < grouping.keys().size(); key++) {
            columns[grouping.keys().get(key)] = table.key(key).read(groups, new Vector());
        }
        for (int column : heldColumns) {
            columns[column] = page.columns[column].read(SelectionVector.range(from, count), new Vector());
        }
        return context.materialize(MaterializedBatch.borrowing(Schema.unnamed(grouping.inputTypes()), columns, count));
    }

    void release() {
        pages.clear();
        workspace.close();
        reservation.close();
    }
}
