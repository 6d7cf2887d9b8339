package dev.tufa.exec.window;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.expression.Constants;
import dev.tufa.exec.hash.KeyTable;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Operator;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Thins a window's input when only the first k rows of each partition are wanted, so that few are left to sort. Each
 * worker keeps the k best values of the first order key for each partition, and drops a row that is worse than all.
 */
public final class RankLimit implements Operator {
    /** Beyond these the tables outgrow the caches, and thinning stops. */
    private static final int MAX_PARTITIONS = 1 << 18;

    private static final long MAX_CELLS = 1 << 21;
    private static final Set<WindowCall.Operation> RANKS =
            Set.of(WindowCall.Operation.ROW_NUMBER, WindowCall.Operation.RANK, WindowCall.Operation.DENSE_RANK);

    private final List<Integer> partitionKeys;
    private final SortKey key;
    private final int limit;
    private final Reservation reservation;
    private final Vector[] scratch;
    private final Vector keyScratch = new Vector();
    private final int[] partitions;
    private final int[] kept;
    private final long[] codes;
    /** Null once thinning has stopped. */
    private @Nullable KeyTable table;
    /** For each partition, a heap of {@code limit} codes with the worst on top. */
    private long[] heaps = {};

    private RankLimit(Context context, PlanNode.Window window, int limit) {
        this.partitionKeys = window.partitionKeys();
        this.key = window.orderKeys().get(0);
        this.limit = limit;
        this.reservation = context.reserve();
        this.scratch = Vector.array(partitionKeys.size());
        this.partitions = new int[context.tuning().batchRows()];
        this.kept = new int[partitions.length];
        this.codes = new long[partitions.length];
        this.table = new KeyTable(Lists.transform(partitionKeys, window.input().types()::get), Workspace.NONE);
    }

    /** Returns the window's input, less some of the rows that a condition on its output is sure to reject. */
    public static Flow thin(Context context, Flow input, PlanNode.Window window, Expr condition) {
        boolean onlyRanks = window.calls().stream().allMatch(call -> RANKS.contains(call.operation()));
        long limit = onlyRanks && !window.orderKeys().isEmpty() ? limit(context, window, condition) : Long.MAX_VALUE;
        return limit > MAX_CELLS ? input : input.then(() -> new RankLimit(context, window, (int) Math.max(1, limit)));
    }

    /** Returns a bound that a condition puts on ROW_NUMBER or RANK, or else the greatest long. */
    private static long limit(Context context, PlanNode.Window window, Expr condition) {
        if (!(condition instanceof Expr.Call call)) {
            return Long.MAX_VALUE;
        }
        List<Expr> operands = call.operands();
        return switch (call.function()) {
            case AND ->
                operands.stream()
                        .mapToLong(operand -> limit(context, window, operand))
                        .reduce(Long.MAX_VALUE, Math::min);
            case LESS, LESS_OR_EQUAL, EQUAL -> limit(context, window, operands.get(0), operands.get(1));
            case GREATER, GREATER_OR_EQUAL -> limit(context, window, operands.get(1), operands.get(0));
            default -> Long.MAX_VALUE;
        };
    }

    private static long limit(Context context, PlanNode.Window window, Expr rank, Expr bound) {
        int call = rank instanceof Expr.ColumnRef column
                ? column.index() - window.input().types().size()
                : -1;
        boolean applies = call >= 0
                && window.calls().get(call).operation() != WindowCall.Operation.DENSE_RANK
                && (bound instanceof Expr.Literal || bound instanceof Expr.Parameter)
                && bound.type().kind().isInteger();
        return applies && Constants.evaluate(bound, context.bindings()) instanceof Number number
                ? number.longValue()
                : Long.MAX_VALUE;
    }

    @Override
    public @Nullable MaterializedBatch push(MaterializedBatch batch) {
        int count = batch.rowCount();
        if (table == null || count > partitions.length) {
            return batch;
        }
        if (!partitionKeys.isEmpty()) {
            table.insert(Vector.readAll(batch, partitionKeys, scratch), count, partitions);
        }
        if (!makeRoom(table)) {
            table = null;
            heaps = new long[0];
            reservation.close();
            return batch;
        }
        encode(batch.read(key.column(), keyScratch));
        int keptCount = keepBest(count);
        batch.selection().toPositions(kept, keptCount, kept);
        return keptCount == 0 ? null : batch.select(SelectionVector.borrow(kept, keptCount));
    }

    private boolean makeRoom(KeyTable keys) {
        long cells = Math.max(1L, keys.size()) * limit;
        boolean fits = keys.size() <= MAX_PARTITIONS
                && cells <= MAX_CELLS
                && reservation.tryResize(2 * (keys.memorySize() + Long.BYTES * cells));
        if (fits && heaps.length < cells) {
            int length = heaps.length;
            heaps = Arrays.copyOf(heaps, (int) Math.max(cells, 2L * length));
            Arrays.fill(heaps, length, heaps.length, Long.MAX_VALUE);
        }
        return fits;
    }

    /** Gives each row a code that is greater than another's only if the row comes later. */
    private void encode(Vector values) {
        Kind kind = values.type().kind();
        long flip = key.descending() ? -1 : 0;
        long ofNull = key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        for (int row = 0; row < values.count(); row++) {
            codes[row] = values.isNull(row) ? ofNull : code(kind, values, row) ^ flip;
        }
    }

    private static long code(Kind kind, Vector values, int row) {
        if (kind.isBytes()) {
            long prefix = 0;
            int start = values.starts()[row];
            for (int at = start; at < start + Long.BYTES; at++) {
                prefix = (prefix << Byte.SIZE) | (at < values.ends()[row] ? values.bytes()[at] & 0xFF : 0);
            }
            return prefix ^ Long.MIN_VALUE;
        }
        long word = values.words()[row];
        if (kind.isFloating()) {
            return Doubles.sortable(word);
        }
        long high = values.comparedHigh(row);
        return Int128.fitsWord(high, word) ? word : high < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    private int keepBest(int count) {
        int keptCount = 0;
        for (int row = 0; row < count; row++) {
            int heap = partitions[row] * limit;
            if (codes[row] <= heaps[heap]) {
                kept[keptCount++] = row;
                replaceTop(heap, codes[row]);
            }
        }
        return keptCount;
    }

    private void replaceTop(int heap, long code) {
        int node = 0;
        for (int child = 1; child < limit; child = 2 * node + 1) {
            child += child + 1 < limit && heaps[heap + child + 1] > heaps[heap + child] ? 1 : 0;
            if (heaps[heap + child] <= code) {
                break;
            }
            heaps[heap + node] = heaps[heap + child];
            node = child;
        }
        heaps[heap + node] = code;
    }
}
