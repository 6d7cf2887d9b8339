package dev.tufa.exec.accumulator;

import com.google.common.collect.ImmutableList;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.sort.RowOrder;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;

/**
 * Keeps the arguments of each group's first row in some order. Its state is those, and whether there is such a row.
 * Each batch's winners are appended to one vector for each argument, and the rows that they beat are swept out later.
 */
final class RowPick implements Accumulator {
    /** The kept row that is all NULL, and belongs to every empty group. */
    private static final int EMPTY = 0;

    private static final int MIN_SWEPT_ROWS = 1024;

    private final List<Type> types;
    private final RowOrder order;
    private final int strictArguments;
    private final Vector scratch = new Vector();
    private Vector[] kept;
    /** For each group, a kept row; or, while a batch is added, the complement of a place in {@link #winners}. */
    private int[] rowOfGroup = {};

    private int[] winners = {};

    /** Skips the rows in which one of the first {@code strictArguments} is NULL. */
    RowPick(List<Type> types, List<SortKey> order, int strictArguments) {
        this.types = types.stream().map(type -> type.withNullable(true)).toList();
        this.order = new RowOrder(order);
        this.strictArguments = strictArguments;
        this.kept = onlyEmptyRow();
    }

    private Vector[] onlyEmptyRow() {
        Vector[] columns = types.stream().map(Vector::new).toArray(Vector[]::new);
        for (Vector column : columns) {
            column.appendNull();
        }
        return columns;
    }

    @Override
    public List<Type> stateTypes() {
        return ImmutableList.<Type>builder().addAll(types).add(Type.BOOLEAN).build();
    }

    @Override
    public void resize(int capacity, Workspace workspace) {
        rowOfGroup = workspace.grow(rowOfGroup, capacity);
    }

    @Override
    public void add(int[] groups, int groupCount, Vector values) {
        add(groups, groupCount, new Vector[] {values});
    }

    @Override
    public void add(int[] groups, int groupCount, Vector[] arguments) {
        offer(groups, groupCount, arguments, Arrays.copyOf(arguments, strictArguments));
    }

    @Override
    public void merge(int[] groups, int groupCount, Vector[] states, int first) {
        int last = first + types.size();
        offer(groups, groupCount, Arrays.copyOfRange(states, first, last), new Vector[] {states[last]});
    }

    private void offer(int[] groups, int groupCount, Vector[] rows, Vector[] required) {
        int count = rows[0].count();
        if (winners.length < count) {
            winners = new int[count];
        }
        int winnerCount = 0;
        for (int row = 0; row < count; row++) {
            int best = rowOfGroup[groups[row]];
            if (anyNull(required, row)) {
                continue;
            }
            if (best < 0) {
                winners[~best] = order.compare(rows, row, rows, winners[~best]) < 0 ? row : winners[~best];
            } else if (best == EMPTY || order.compare(rows, row, kept, best) < 0) {
                rowOfGroup[groups[row]] = ~winnerCount;
                winners[winnerCount++] = row;
            }
        }
        for (int i = 0; i < winnerCount; i++) {
            rowOfGroup[groups[winners[i]]] = kept[0].count() + i;
        }
        keep(rows, SelectionVector.borrow(winners, winnerCount));
        if (kept[0].count() > 2L * groupCount + MIN_SWEPT_ROWS) {
            sweep(groupCount);
        }
    }

    private static boolean anyNull(Vector[] columns, int row) {
        for (Vector column : columns) {
            if (column.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    private void keep(Vector[] rows, SelectionVector which) {
        for (int i = 0; i < kept.length; i++) {
            kept[i].append(rows[i].read(which, scratch));
        }
    }

    private void sweep(int groupCount) {
        int[] live = new int[groupCount];
        int liveCount = 0;
        for (int group = 0; group < groupCount; group++) {
            if (rowOfGroup[group] != EMPTY) {
                live[liveCount++] = rowOfGroup[group];
                rowOfGroup[group] = liveCount;
            }
        }
        Vector[] old = kept;
        kept = onlyEmptyRow();
        keep(old, SelectionVector.borrow(live, liveCount));
    }

    @Override
    public void write(int from, int count, Vector[] out, int first) {
        SelectionVector rows = SelectionVector.borrow(Arrays.copyOfRange(rowOfGroup, from, from + count), count);
        for (int i = 0; i < kept.length; i++) {
            out[first + i].clear(types.get(i));
            out[first + i].append(kept[i].read(rows, new Vector()));
        }
        Vector present = out[first + kept.length];
        Arrays.fill(present.resetWords(Type.BOOLEAN, count), 0, count, 1);
        present.setRange(1, 1);
        boolean[] absent = present.writableNulls();
        for (int i = 0; i < count; i++) {
            absent[i] = rowOfGroup[from + i] == EMPTY;
        }
    }

    @Override
    public void clear(int groupCount) {
        Arrays.fill(rowOfGroup, 0, groupCount, EMPTY);
        kept = onlyEmptyRow();
    }

    @Override
    public long memorySize() {
        return 4L * rowOfGroup.length
                + Arrays.stream(kept).mapToLong(Vector::memorySize).sum();
    }
}
