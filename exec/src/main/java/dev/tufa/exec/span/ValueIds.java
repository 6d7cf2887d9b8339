package dev.tufa.exec.span;

import dev.tufa.exec.column.PackedOrder;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.hash.KeyTable;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.sort.Permutation;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A small number for each row, the same for rows with equal values. */
final class ValueIds {
    private final int[] ids;
    private final int[] rowOfId;

    /** The rows by number and then by place, if rows of one number may differ, as 1 month and 30 days do. */
    private final long @Nullable [] variants;

    private ValueIds(int[] ids, int count, Type type) {
        boolean mayDiffer = PackedOrder.hasVariants(type) && !type.kind().isFloating();
        this.variants = mayDiffer
                ? IntStream.range(0, ids.length)
                        .mapToLong(row -> entry(ids[row], row))
                        .sorted()
                        .toArray()
                : null;
        this.ids = ids;
        this.rowOfId = new int[count];
        for (int row = ids.length - 1; row >= 0; row--) {
            rowOfId[ids[row]] = row;
        }
    }

    /** Numbers the rows of some columns by hashing them. */
    static ValueIds inAnyOrder(Context context, Vector... columns) {
        KeyTable table = new KeyTable(Arrays.stream(columns).map(Vector::type).toList(), Workspace.NONE);
        int[] ids = new int[columns[0].count()];
        int[] batchIds = new int[Math.min(ids.length, context.tuning().batchRows())];
        Vector[] scratch = Vector.array(columns.length);
        Vector[] batch = new Vector[columns.length];
        for (int from = 0; from < ids.length; from += batchIds.length) {
            context.checkCancelled();
            SelectionVector rows = SelectionVector.range(from, Math.min(batchIds.length, ids.length - from));
            Arrays.setAll(batch, i -> columns[i].read(rows, scratch[i]));
            table.insert(batch, rows.count(), batchIds);
            System.arraycopy(batchIds, 0, ids, from, rows.count());
        }
        return new ValueIds(ids, table.size(), columns[0].type());
    }

    /** Numbers values in the order of a key whose column is 0. */
    static ValueIds ranks(Context context, Vector values, SortKey key) {
        int[] sorted = Permutation.of(context, new Vector[] {values}, List.of(key));
        Vector inOrder = values.read(SelectionVector.borrow(sorted, sorted.length), new Vector());
        Spans runs = Spans.ofRuns(inOrder);
        int[] ranks = new int[sorted.length];
        for (int rank = 0; rank < runs.count(); rank++) {
            for (int i = runs.starts()[rank]; i < runs.ends()[rank]; i++) {
                ranks[sorted[i]] = rank;
            }
        }
        return new ValueIds(ranks, runs.count(), values.type());
    }

    private static long entry(int id, int row) {
        return (long) id << Integer.SIZE | row;
    }

    /** Returns the number of different values. */
    int count() {
        return rowOfId.length;
    }

    int of(int row) {
        return ids[row];
    }

    /** Returns a row that has a value: one of a frame's own, where that matters and the frame has one. */
    int row(int id, Frames frames, int frame) {
        for (int piece = 0; variants != null && piece < frames.pieces().size(); piece++) {
            Spans spans = frames.pieces().get(piece);
            int found = Arrays.binarySearch(variants, entry(id, spans.starts()[frame]));
            int next = found < 0 ? ~found : found;
            if (next < variants.length && variants[next] < entry(id, spans.ends()[frame])) {
                return (int) variants[next];
            }
        }
        return row(id);
    }

    /** Returns the first row that has a value. */
    int row(int id) {
        return rowOfId[id];
    }
}
