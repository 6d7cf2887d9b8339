package dev.tufa.exec.sort;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Ordering;
import dev.tufa.exec.plan.SortKey;
import java.util.List;

/** Compares single rows by some sort keys, for merging and searching. Rows are given as one vector for each column. */
public final class RowOrder {
    private final SortKey[] keys;

    public RowOrder(List<SortKey> keys) {
        this.keys = keys.toArray(new SortKey[0]);
    }

    /** Returns a negative number if the left row comes first, and zero for a tie. Only key columns are read. */
    public int compare(Vector[] left, int leftRow, Vector[] right, int rightRow) {
        for (SortKey key : keys) {
            int order = compare(key, left[key.column()], leftRow, right[key.column()], rightRow);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    static int compare(SortKey key, Vector left, int leftRow, Vector right, int rightRow) {
        boolean leftNull = left.isNull(leftRow);
        boolean rightNull = right.isNull(rightRow);
        if (leftNull || rightNull) {
            return key.nullsFirst() ? Boolean.compare(rightNull, leftNull) : Boolean.compare(leftNull, rightNull);
        }
        int order = compareValues(left, leftRow, right, rightRow);
        return key.descending() ? -order : order;
    }

    /** Compares two scalar values that are not NULL, in ascending order. */
    public static int compareValues(Vector left, int leftRow, Vector right, int rightRow) {
        return Ordering.compare(left.type().kind(), left, leftRow, right, rightRow);
    }
}
