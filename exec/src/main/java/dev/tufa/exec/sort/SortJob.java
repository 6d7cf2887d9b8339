package dev.tufa.exec.sort;

import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * What the parts of one sort have in common.
 *
 * @param limit how many rows are wanted; any that follow may be dropped
 */
record SortJob(Context context, List<Type> types, List<SortKey> keys, long limit) {
    static final long ALL_ROWS = Long.MAX_VALUE;

    SortJob {
        types = Schema.unnamed(types).types().stream().toList();
    }

    Schema schema() {
        return Schema.unnamed(types);
    }

    /** Returns the columns of a spilled run: the input's, and then each row's morsel, which settles ties. */
    Schema runSchema() {
        List<Type> all = new ArrayList<>(types);
        all.add(Type.BIGINT);
        return Schema.unnamed(all);
    }

    RowOrder runOrder() {
        List<SortKey> all = new ArrayList<>(keys);
        all.add(new SortKey(types.size(), false, false));
        return new RowOrder(all);
    }
}
