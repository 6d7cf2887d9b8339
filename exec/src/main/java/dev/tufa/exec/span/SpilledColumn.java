package dev.tufa.exec.span;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.disk.TempFile;
import dev.tufa.exec.frame.Frame;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column in the query's spill file, in pages that are read as they are asked for. One thread appends and then calls
 * {@link #finish}; after that any number may read, each its own rows. A read costs a visit to each page that it touches,
 * so callers ask for many rows at a time.
 */
final class SpilledColumn implements Column {
    private static final long MIN_PAGE_BYTES = 1 << 10;
    private static final long MAX_PAGE_BYTES = 128 << 10;

    private final Context context;
    private final Schema schema;
    private final long pageBytes;
    private final List<TempFile.Extent> pages = new ArrayList<>();
    /** Where each page starts, and the last ends. */
    private int[] firstRows = new int[8];

    private Vector staged;
    private long stagedBytes;
    private int count;
    private TextSizes sizes = TextSizes.NONE;
    private boolean mayHaveNulls;
    private volatile @Nullable Page lastRead;

    private record Page(int index, int firstRow, Vector values) {}

    /** Makes a column that holds about {@code bytes} in memory. */
    SpilledColumn(Context context, Type type, long bytes) {
        this.context = context;
        this.schema = Schema.unnamed(List.of(type.withNullable(true)));
        this.pageBytes = Math.max(MIN_PAGE_BYTES, Math.min(MAX_PAGE_BYTES, bytes / 2));
        this.staged = new Vector(type);
    }

    void append(Vector values) {
        long rowBytes = Long.BYTES + TextSizes.of(values).mean();
        Vector scratch = new Vector();
        for (int from = 0, rows; from < values.count(); from += rows) {
            long room = Math.min(context.tuning().segmentRows() - staged.count(), (pageBytes - stagedBytes) / rowBytes);
            rows = (int) Math.max(1, Math.min(room, values.count() - from));
            staged.append(values.read(SelectionVector.range(from, rows), scratch));
            stagedBytes += rows * rowBytes;
            count += rows;
            if (rows >= room) {
                writePage();
            }
        }
    }

    private void writePage() {
        context.checkCancelled();
        mayHaveNulls |= staged.nulls() != null;
        sizes = sizes.max(TextSizes.of(staged));
        pages.add(
                context.spill(Frame.write(MaterializedBatch.borrowing(schema, new Column[] {staged}, staged.count()))));
        firstRows = Ints.ensureCapacity(firstRows, pages.size() + 1, pages.size());
        firstRows[pages.size()] = count;
        staged.clear(type());
        stagedBytes = 0;
    }

    void finish() {
        if (staged.count() > 0) {
            writePage();
        }
        staged = new Vector(type());
    }

    boolean mayHaveNulls() {
        return mayHaveNulls;
    }

    /** Gives back the room on disk. */
    void discard() {
        pages.forEach(context::discard);
        pages.clear();
    }

    /** Returns the sizes in the pages where they are greatest. */
    TextSizes sizes() {
        return sizes;
    }

    @Override
    public Type type() {
        return staged.type();
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public @Nullable Object at(int position) {
        Page page = pageOf(Objects.checkIndex(position, count));
        return page.values.at(position - page.firstRow);
    }

    @Override
    public boolean isNull(int position) {
        return mayHaveNulls && at(position) == null;
    }

    @Override
    public long memorySize() {
        return 2 * pageBytes;
    }

    @Override
    public Vector read(SelectionVector rows, Vector scratch) {
        int[] positions = rows.positions();
        scratch.clear(type());
        if (positions == null) {
            appendRange(rows.offset(), rows.offset() + rows.count(), scratch);
        } else if (isRising(positions, rows.count())) {
            appendRising(positions, rows.count(), scratch);
        } else {
            return readInAnyOrder(positions, rows.count(), scratch);
        }
        return scratch;
    }

    private void appendRange(int from, int to, Vector out) {
        Vector part = new Vector();
        for (int row = from, end; row < to; row = end) {
            Page page = pageOf(row);
            end = Math.min(to, firstRows[page.index + 1]);
            out.append(page.values.read(SelectionVector.range(row - page.firstRow, end - row), part));
        }
    }

    private static boolean isRising(int[] positions, int length) {
        for (int i = 1; i < length; i++) {
            if (positions[i - 1] >= positions[i]) {
                return false;
            }
        }
        return true;
    }

    private void appendRising(int[] positions, int length, Vector out) {
        Vector part = new Vector();
        int[] inPage = new int[length];
        for (int next = 0; next < length; ) {
            Page page = pageOf(positions[next]);
            int end = firstRows[page.index + 1];
            int found = 0;
            while (next < length && positions[next] < end) {
                inPage[found++] = positions[next++] - page.firstRow;
            }
            out.append(page.values.read(SelectionVector.borrow(inPage, found), part));
        }
    }

    /** Reads each page, and copies each value, only once. */
    private Vector readInAnyOrder(int[] positions, int length, Vector scratch) {
        long[] entries = new long[length];
        for (int i = 0; i < length; i++) {
            entries[i] = (long) positions[i] << Integer.SIZE | i;
        }
        Arrays.sort(entries);
        int[] rising = new int[length];
        int[] places = new int[length];
        int found = 0;
        for (long entry : entries) {
            int position = (int) (entry >>> Integer.SIZE);
            found += found > 0 && rising[found - 1] == position ? 0 : 1;
            rising[found - 1] = position;
            places[(int) entry] = found - 1;
        }
        Vector values = new Vector(type());
        appendRising(rising, found, values);
        return values.read(SelectionVector.borrow(places, length), scratch);
    }

    private Page pageOf(int row) {
        int found = Arrays.binarySearch(firstRows, 0, pages.size(), row);
        int index = found >= 0 ? found : -found - 2;
        Page page = lastRead;
        if (page == null || page.index != index) {
            context.checkCancelled();
            page = new Page(index, firstRows[index], context.unspillVectors(pages.get(index), schema)[0]);
            lastRead = page;
        }
        return page;
    }
}
