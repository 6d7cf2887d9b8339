package dev.tufa.exec.join;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.tufa.exec.buffer.Partitions;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.JoinKey;
import dev.tufa.exec.table.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The filters for the left input of a join whose right rows are on disk. Each left row they drop is not written. */
final class SpilledFilters implements AutoCloseable {
    private static final int SHARES_OF_BUDGET = 16;

    private final Context context;
    private final JoinShape shape;
    private final List<BuildSink> sinks;
    private final Reservation reservation;
    private final Workspace workspace;

    SpilledFilters(Context context, JoinShape shape, List<BuildSink> sinks) {
        this.context = context;
        this.shape = shape;
        this.sinks = sinks;
        this.reservation = context.reserve();
        this.workspace = context.workspace().part();
    }

    /** Returns the filters that there is room for, by left column. One is filled, from the disk, if a scan asks for it. */
    List<Map.Entry<Integer, Supplier<KeyFilter>>> list() {
        List<Map.Entry<Integer, Supplier<KeyFilter>>> filters = new ArrayList<>();
        long rowCount = sinks.stream().mapToLong(BuildSink::rowCount).sum();
        for (int i = 0; i < shape.keys().size(); i++) {
            JoinKey key = shape.keys().get(i);
            Keys keys = keys(i);
            long room = context.memoryLimitBytes() / SHARES_OF_BUDGET - reservation.bytes();
            KeyFilter.Size size = KeyFilter.Size.of(keys, rowCount, context.memoryLimitBytes(), room);
            if (shape.canFilterLeft(i, keys)
                    && size.isSelective(rowCount)
                    && (context.tuning().forceSpill() || reservation.tryGrow(size.bytes()))) {
                filters.add(Map.entry(
                        key.left(),
                        Suppliers.memoize(
                                () -> new KeyFilter(keys, size, workspace, filter -> read(key.right(), filter::add)))));
            }
        }
        return filters;
    }

    private Keys keys(int key) {
        return sinks.stream()
                .flatMap(sink -> Stream.ofNullable(sink.spilledKeys(key)))
                .reduce(Keys::plus)
                .orElseThrow();
    }

    private void read(int column, Consumer<Vector> values) {
        Vector scratch = new Vector();
        for (Split split : Partitions.splits(Lists.transform(sinks, BuildSink::partitions))) {
            context.feed(split, batch -> values.accept(batch.read(column, scratch)));
        }
    }

    @Override
    public void close() {
        workspace.close();
        reservation.close();
    }
}
