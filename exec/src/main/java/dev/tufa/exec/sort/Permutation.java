package dev.tufa.exec.sort;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.SortKey;
import java.util.Arrays;
import java.util.List;

/** Sorts rows that are already in vectors, on the calling thread, without moving them. */
public final class Permutation {
    private Permutation() {}

    /** Returns the rows, of which there is at least one, in the keys' order. Rows that tie keep theirs. */
    public static int[] of(Context context, Vector[] columns, List<SortKey> keys) {
        int[] rows = new int[columns[0].count()];
        Page page = Page.empty(0, Arrays.stream(columns).map(Vector::type).toList(), null, Workspace.NONE);
        page.append(column -> columns[column], SelectionVector.all(rows.length), new Vector());
        new SortedPages(context, List.of(page), keys).ids(0, rows.length, rows);
        return rows;
    }
}
