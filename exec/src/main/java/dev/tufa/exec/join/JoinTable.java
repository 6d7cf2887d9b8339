package dev.tufa.exec.join;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.hash.KeyTable;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** A join's right input in memory, with the rows of each key chained together in their order. */
final class JoinTable {
    static final int END = -1;

    private static final int DIRECT_CELLS_PER_ROW = 4;
    private static final int FREE_DIRECT_CELLS = 1 << 14;

    private final Context context;
    private final JoinShape shape;
    private final Workspace workspace;
    private final MaterializedBatch rows;
    private final List<Keys> keys = new ArrayList<>();
    private final KeyNumbers numbers;
    /** The first row of number {@code n} is at {@code n + 1}, so that ABSENT finds END. */
    private final int[] firstRows;

    private final int[] nextRows;
    private final Reservation reservation;
    private final Runnable release;
    private boolean unique = true;

    JoinTable(Context context, JoinShape shape, List<BuildRows> shares) {
        this.context = context;
        this.shape = shape;
        this.workspace = context.workspace().part();
        Owner owner = new Owner(workspace);
        owner.onRelease(workspace::close);
        this.reservation = context.reserve();
        owner.onRelease(reservation::close);
        this.release = context.releaseOnce(owner::close);
        for (int column : shape.buildKeys()) {
            keys.add(Keys.of(Lists.transform(shares, share -> share.rows().column(column))));
        }
        this.rows = concatenate(shares, owner);
        this.nextRows = workspace.ints(rows.rowCount());
        this.numbers = context.timed(() -> numberRows(nextRows));
        this.firstRows = context.timed(this::chainRows);
        shares.forEach(BuildRows::release);
        reservation.resize(rows.memorySize()
                + numbers.memorySize()
                + HeapSizes.ofArray(4L * firstRows.length)
                + HeapSizes.ofArray(5L * nextRows.length));
    }

    private MaterializedBatch concatenate(List<BuildRows> shares, Owner owner) {
        Schema schema = shape.buildSchema();
        int rowCount = Math.toIntExact(
                shares.stream().mapToLong(share -> share.rows().rowCount()).sum());
        Column[] columns = new Column[schema.size()];
        IntConsumer build = column -> {
            Vector values = shares.get(0).rows().column(column);
            shares.stream().skip(1).forEach(share -> values.append(share.rows().column(column)));
            columns[column] = context.backend().copy(schema.type(column), SmallText.coded(values), owner);
        };
        if (shares.size() > 1 && rowCount > context.tuning().batchRows()) {
            context.parallel(columns.length, build);
        } else {
            IntStream.range(0, columns.length).forEach(build);
        }
        return MaterializedBatch.borrowing(schema, columns, rowCount);
    }

    /** Chooses how to number the keys, and writes each row's number. */
    private KeyNumbers numberRows(int[] rowNumbers) {
        if (keys.isEmpty()) {
            return new KeyNumbers.None();
        }
        long span = 1;
        for (int i = 0; i < keys.size(); i++) {
            span = LongMath.saturatedMultiply(
                    span,
                    shape.matchesNull(i, keys.get(i))
                            ? Long.MAX_VALUE
                            : keys.get(i).span());
        }
        if (!Keys.suitsBitmap(span, rows.rowCount(), context.memoryLimitBytes())) {
            return hashRows(rowNumbers);
        }
        RangeNumbers range = new RangeNumbers(keys, (int) span);
        forEachBatch(rowNumbers, (values, count, out) -> range.find(values, count, new long[0], out));
        boolean dense = span <= FREE_DIRECT_CELLS + (long) DIRECT_CELLS_PER_ROW * rows.rowCount();
        return dense ? range : new RankNumbers(range, rowNumbers, rows.rowCount(), workspace);
    }

    private KeyNumbers hashRows(int[] rowNumbers) {
        KeyTable table = new KeyTable(Lists.transform(shape.buildKeys(), shape.buildSchema()::type), workspace);
        table.makeRoom(rows.rowCount());
        forEachBatch(rowNumbers, (values, count, out) -> {
            table.insert(values, count, out);
            for (int i = 0; i < values.length; i++) {
                boolean[] nulls = shape.keys().get(i).nullsMatch() ? null : values[i].nulls();
                for (int row = 0; nulls != null && row < count; row++) {
                    out[row] = nulls[row] ? KeyNumbers.ABSENT : out[row];
                }
            }
        });
        table.freeze();
        return new KeyNumbers.Hashed(table);
    }

    private interface Numbering {
        void number(Vector[] values, int count, int[] out);
    }

    private void forEachBatch(int[] rowNumbers, Numbering numbering) {
        int[] out = new int[Math.min(context.tuning().batchRows(), rows.rowCount())];
        Vector[] scratch = Vector.array(keys.size());
        for (int from = 0; from < rows.rowCount(); from += out.length) {
            context.checkCancelled();
            int count = Math.min(out.length, rows.rowCount() - from);
            MaterializedBatch batch = rows.select(SelectionVector.range(from, count));
            numbering.number(Vector.readAll(batch, shape.buildKeys(), scratch), count, out);
            System.arraycopy(out, 0, rowNumbers, from, count);
        }
    }

    /** Turns each row's number, in {@link #nextRows}, into the next row with the same number. */
    private int[] chainRows() {
        int[] first = workspace.ints(numbers.size() + 1);
        Arrays.fill(first, 0, numbers.size() + 1, END);
        int allEnd = END;
        for (int row = rows.rowCount() - 1; row >= 0; row--) {
            int cell = nextRows[row] + 1;
            first[0] = END;
            nextRows[row] = first[cell];
            first[cell] = row;
            allEnd &= nextRows[row];
        }
        first[0] = END;
        unique = allEnd == END;
        return first;
    }

    /**
     * Takes the key number of each left row in {@code buildRows}. Writes the rows whose key is in the table to
     * {@code probeRows} and the first row of each one's chain to {@code buildRows}, and returns how many there are.
     */
    int findChains(int count, int[] probeRows, int[] buildRows) {
        int[] first = firstRows;
        int found = 0;
        for (int row = 0; row < count; row++) {
            int buildRow = first[buildRows[row] + 1];
            probeRows[found] = row;
            buildRows[found] = buildRow;
            found += ~buildRow >>> 31;
        }
        return found;
    }

    /** Returns the values of one key as a filter, which lives as long as the table. */
    KeyFilter filter(int key) {
        int rowCount = rows.rowCount();
        KeyFilter.Size size = KeyFilter.Size.of(keys.get(key), rowCount, context.memoryLimitBytes(), Long.MAX_VALUE);
        reserve(size.bytes());
        Column column = rows.column(shape.keys().get(key).right());
        int step = context.tuning().batchRows();
        return new KeyFilter(keys.get(key), size, workspace, values -> {
            Vector scratch = new Vector();
            for (int from = 0; from < rowCount; from += step) {
                values.accept(column.read(SelectionVector.range(from, Math.min(step, rowCount - from)), scratch));
            }
        });
    }

    KeyNumbers numbers() {
        return numbers;
    }

    Keys keys(int key) {
        return keys.get(key);
    }

    MaterializedBatch rows() {
        return rows;
    }

    int[] nextRows() {
        return nextRows;
    }

    /** Whether every chain has one row. */
    boolean isUnique() {
        return unique;
    }

    /** Accounts for something else that lives as long as the table. */
    void reserve(long bytes) {
        reservation.grow(bytes);
    }

    void release() {
        release.run();
    }
}
