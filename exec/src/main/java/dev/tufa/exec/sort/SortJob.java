package dev.tufa.exec.sort;

import com.google.common.collect.ImmutableList;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.List;

/**
 * What the parts of one sort have in common.
 *
 * @param runSchema the columns of a spilled run: the input's, and then each row's morsel, which settles ties
 * @param limit how many rows are wanted; any that follow may be dropped
 */
record SortJob(Context context, Schema schema, Schema runSchema, List<SortKey> keys, long limit) {
    static final long ALL_ROWS = Long.MAX_VALUE;

    /** A run's chunks are this share of a worker's part of the limit, so that many runs can be merged at once. */
    private static final int CHUNK_SHARE = 1024;

    private static final long MIN_CHUNK_BYTES = 2 << 10;
    private static final long MAX_CHUNK_BYTES = 128 << 10;

    /** Batches of long strings are cut to this share, since their readers cannot spill them. */
    private static final int BATCH_SHARE = 64;

    private static final long MIN_BATCH_BYTES = 16 << 10;
    private static final long MAX_BATCH_BYTES = 4 << 20;

    SortJob(Context context, List<Type> types, List<SortKey> keys, long limit) {
        this(context, Schema.unnamed(types), Schema.unnamed(plus(types, Type.BIGINT)), keys, limit);
    }

    private static <T> List<T> plus(List<T> items, T last) {
        return ImmutableList.<T>builder().addAll(items).add(last).build();
    }

    List<Type> types() {
        return schema.types();
    }

    List<SortKey> runKeys() {
        return plus(keys, new SortKey(schema.size(), false, false));
    }

    RowOrder runOrder() {
        return new RowOrder(runKeys());
    }

    long workerBytes() {
        return context.workerShareBytes();
    }

    long chunkBytes() {
        return Math.max(MIN_CHUNK_BYTES, Math.min(MAX_CHUNK_BYTES, workerBytes() / CHUNK_SHARE));
    }

    long batchBytes() {
        return Math.max(MIN_BATCH_BYTES, Math.min(MAX_BATCH_BYTES, workerBytes() / BATCH_SHARE));
    }
}
