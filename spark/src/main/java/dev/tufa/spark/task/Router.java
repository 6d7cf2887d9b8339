package dev.tufa.spark.task;

import dev.tufa.exec.buffer.StagedRows;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.frame.Frame;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.sort.RowOrder;
import dev.tufa.exec.type.Schema;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the part that each row goes to. Equal keys go to the same part, in any process. */
public sealed interface Router extends Serializable {
    Router TOGETHER = new ByHash(List.of(), 1);

    int parts();

    /** Returns the part of each row. */
    int[] route(StagedRows rows);

    /** Returns the same order, for rows that consist of the keys. */
    static List<SortKey> leading(List<SortKey> keys) {
        return IntStream.range(0, keys.size())
                .mapToObj(i ->
                        new SortKey(i, keys.get(i).descending(), keys.get(i).nullsFirst()))
                .toList();
    }

    /** By the hash that {@code hashRows} gives. */
    record ByHash(List<Integer> keys, int parts) implements Router {
        @Override
        public int[] route(StagedRows rows) {
            int[] routes = new int[rows.rowCount()];
            if (parts > 1) {
                long[] hashes =
                        rows.batch().hashRows(keys.stream().mapToInt(key -> key).toArray());
                // Mixed again, since the operators that take the rows need every bit of the hash to vary.
                Arrays.setAll(routes, row -> (int) (((Hashes.mix(hashes[row]) >>> 32) * parts) >>> 32));
            }
            return routes;
        }
    }

    /**
     * By the range that the keys lie in.
     *
     * @param ends a frame of the last keys of each range but the last
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record ByRange(List<SortKey> keys, Schema keySchema, byte[] ends, int parts) implements Router {
        /** Makes ranges that divide a sample evenly. It has the keys alone, in order. */
        public static ByRange of(List<SortKey> keys, StagedRows sample, int parts) {
            int[] rows = new int[sample.rowCount() == 0 ? 0 : parts - 1];
            Arrays.setAll(rows, part -> (int) ((part + 1L) * (sample.rowCount() - 1) / parts));
            MaterializedBatch ends = sample.batch().select(SelectionVector.of(rows));
            return new ByRange(keys, ends.schema(), Frame.write(ends), parts);
        }

        @Override
        public int[] route(StagedRows rows) {
            MaterializedBatch frame = Frame.lend(ends, 0, ends.length, keySchema);
            Vector[] bounds = new Vector[keys.size()];
            Vector[] values = new Vector[keys.size()];
            Arrays.setAll(bounds, key -> frame.read(key, new Vector()));
            Arrays.setAll(values, key -> rows.column(keys.get(key).column()));
            RowOrder order = new RowOrder(leading(keys));
            int[] routes = new int[rows.rowCount()];
            for (int row = 0; row < routes.length; row++) {
                int low = 0;
                for (int high = frame.rowCount(); low < high; ) {
                    int middle = (low + high) >>> 1;
                    if (order.compare(values, row, bounds, middle) > 0) {
                        low = middle + 1;
                    } else {
                        high = middle;
                    }
                }
                routes[row] = low;
            }
            return routes;
        }
    }
}
