package dev.tufa.exec.join;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A join's right input in memory, with the rows of each key chained together in their order. */
final class JoinTable {
    static final int END = -1;

    private static final int LISTED_KEY_COPIES = 3;

    private final Context context;
    private final JoinShape shape;
    private final Workspace workspace;
    private final KeyColumns keyColumns;
    private final MaterializedBatch rows;
    private final List<Keys> keys = new ArrayList<>();
    private final KeyIndex index;
    private final int[] nextRows;
    private final Reservation reservation;
    private final Runnable release;
    /** The values of the only key, if the index has them as a bitmap. */
    private @Nullable KeyBitmap keyBitmap;

    /**
     * Copies the rows of some batches. It takes over the reservation, which covers them and the building, until
     * {@link #trimReservation}.
     */
    JoinTable(Context context, JoinShape shape, List<MaterializedBatch> shares, Reservation reservation, Tasks tasks) {
        this.context = context;
        this.shape = shape;
        this.workspace = context.workspace().part();
        Owner owner = new Owner(workspace);
        owner.onRelease(workspace::close);
        this.reservation = reservation;
        owner.onRelease(reservation::close);
        this.release = context.releaseOnce(owner::close);
        List<MaterializedBatch> staged = new ArrayList<>(shares);
        staged.removeIf(MaterializedBatch::isEmpty);
        int rowCount = 0;
        for (MaterializedBatch share : staged) {
            rowCount = Math.addExact(rowCount, share.rowCount());
        }
        List<Vector> keyValues = new ArrayList<>();
        for (int column : shape.buildKeys()) {
            List<Vector> values = sharesOf(staged, column);
            keys.add(Keys.of(values, tasks));
            keyValues.add(Shares.concatenate(shape.buildSchema().type(column), values, workspace, tasks));
        }
        this.keyColumns = new KeyColumns(context, tasks, keyValues, rowCount);
        this.rows = store(staged, owner);
        this.nextRows = workspace.unclearedInts(rowCount);
        this.index = context.timed(this::buildIndex);
    }

    /** Gives back what only the building needed, once the shares are gone. */
    void trimReservation() {
        reservation.resize(rows.memorySize()
                + keyColumns.memorySize()
                + index.memorySize()
                + HeapSizes.ofArray(5L * nextRows.length));
    }

    private static List<Vector> sharesOf(List<MaterializedBatch> staged, int column) {
        List<Vector> values = new ArrayList<>(staged.size());
        for (MaterializedBatch share : staged) {
            values.add(share.read(column, new Vector()));
        }
        return values;
    }

    /** Has the backend build the columns that pairs show. A key that only the index reads is left empty. */
    private MaterializedBatch store(List<MaterializedBatch> staged, Owner owner) {
        Schema schema = shape.buildSchema();
        Column[] columns = new Column[schema.size()];
        keyColumns
                .tasks()
                .run(
                        columns.length,
                        column -> columns[column] = shape.shows(column)
                                ? store(column, sharesOf(staged, column), owner)
                                : new Vector(schema.type(column)));
        return MaterializedBatch.borrowing(schema, columns, keyColumns.rowCount());
    }

    private Column store(int column, List<Vector> shares, Owner owner) {
        Type type = shape.buildSchema().type(column);
        int key = shape.buildKeys().indexOf(column);
        try (Workspace scratch = workspace.part()) {
            Vector values = key >= 0
                    ? keyColumns.columns().get(key)
                    : shares.size() == 1
                            ? shares.get(0)
                            : Shares.concatenate(type, shares, scratch, keyColumns.tasks());
            return context.backend().copy(type, SmallText.coded(values), owner);
        }
    }

    /** Chooses the cheapest index that the keys allow. */
    private KeyIndex buildIndex() {
        Arrays.fill(nextRows, 0, keyColumns.rowCount(), END);
        if (keys.isEmpty()) {
            return new NumberIndex(keyColumns, new KeyNumbers.None(), 0, nextRows, workspace);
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
            return hashedIndex();
        }
        long base = keys.size() == 1 ? keys.get(0).min() : 0;
        NumberIndex byPlace =
                new NumberIndex(keyColumns, new RangeNumbers(keys, (int) span), base, nextRows, workspace);
        keyBitmap = keys.size() == 1 ? byPlace.present() : null;
        return byPlace;
    }

    private KeyIndex hashedIndex() {
        // Coded text finds its spans when first asked, which threads must not do at the same time.
        keyColumns.columns().forEach(Vector::starts);
        KeyIndex hashed = HashIndex.of(keyColumns, shape.keys(), nextRows, workspace);
        if (hashed != null) {
            return hashed;
        }
        Arrays.fill(nextRows, END);
        // The key table has its own copy of the keys, in arrays that double.
        reservation.grow(LISTED_KEY_COPIES * keyColumns.memorySize());
        return new NumberIndex(
                keyColumns, KeyNumbers.Listed.of(keyColumns, shape.keys(), workspace), 0, nextRows, workspace);
    }

    /** Returns the values of one key as a filter, which lives as long as the table. */
    KeyFilter filter(int key, LongSupplier sortedLeftRows) {
        if (keyBitmap != null) {
            return new KeyFilter(keys.get(key), keyBitmap);
        }
        int mostValues = index instanceof HashIndex hashed ? hashed.keyCount() : rows.rowCount();
        KeyFilter.Size size = KeyFilter.Size.of(keys.get(key), mostValues, context.memoryLimitBytes(), Long.MAX_VALUE);
        if (size.bloomWords() > 0 && keys.get(key).fitsWords()) {
            size = size.forSorted(keys.get(key), sortedLeftRows.getAsLong(), context.memoryLimitBytes());
        }
        reserve(size.bytes());
        return new KeyFilter(keys.get(key), size, workspace, filter -> filter.addAll(keyColumns.only(key)));
    }

    KeyIndex index() {
        return index;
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
        return index.isUnique();
    }

    /** Accounts for something else that lives as long as the table. */
    void reserve(long bytes) {
        reservation.grow(bytes);
    }

    void release() {
        release.run();
    }
}
