package dev.tufa.exec.aggregate;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.expression.RowFilter;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Steps;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.table.Sink;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a grouping of which only the groups with the highest counts are wanted, and leaves out most of the others.
 *
 * <p>A sample tells which {@link KeyBuckets} are likely to hold those groups. Only their rows are grouped, and the rest
 * are just counted by bucket. If another bucket turns out to have enough rows for a wanted group, a second pass groups
 * it too. So the sample decides the cost, and never the result.
 */
public final class LargestGroups {
    private static final int MOST_SAMPLED_SPLITS = 32;

    /** A group that has fewer rows in the sample cannot be told from chance. */
    private static final int FEWEST_SAMPLED_ROWS = 16;

    /** Where a sample has more rows than this for each group, grouping is about as quick as counting by bucket. */
    private static final int MOST_ROWS_PER_GROUP = 8;

    private final Context context;
    private final PlanNode.Aggregate node;
    private final int call;
    private final int wanted;
    private final Supplier<Flow> again;

    /** The highest counts so far, with the lowest of them first. */
    private final PriorityQueue<Long> highest = new PriorityQueue<>();

    /**
     * Prepares to find at least the groups that a call of COUNT puts among the first {@code wanted}, ties included.
     *
     * @param again opens the input once more, with the same rows, of which there are fewer than 2^31
     */
    public LargestGroups(Context context, PlanNode.Aggregate node, int call, int wanted, Supplier<Flow> again) {
        this.context = context;
        this.node = node;
        this.call = call;
        this.wanted = wanted;
        this.again = again;
    }

    public Flow run(Flow input) {
        boolean streams = node.keys().stream().anyMatch(input.clustered()::test);
        long[] likely = streams ? null : likelyBuckets();
        if (likely == null) {
            return Aggregation.run(context, input, node);
        }
        context.tookShortCut("likely groups");
        List<BucketCounts> counted = new CopyOnWriteArrayList<>();
        Flow rows = Steps.filter(input, () -> {
            BucketCounts counts = new BucketCounts();
            counted.add(counts);
            return List.of(inBuckets(likely, counts));
        });
        return watchCounts(Aggregation.run(context, rows, node))
                .followedBy(() -> overlooked(BucketCounts.sum(counted), likely));
    }

    /** Returns null unless a few buckets stand out, in an input that is costly to group. One split may tell that. */
    private long @Nullable [] likelyBuckets() {
        BucketCounts first = sample(1);
        long mostRows = MOST_SAMPLED_SPLITS * first.rowsOfBucketsWith(1);
        if (!isCostly(first) || (mostRows > 0 && mostRows < 2L * FEWEST_SAMPLED_ROWS * wanted)) {
            return null;
        }
        BucketCounts sample = sample(MOST_SAMPLED_SPLITS);
        long rows = sample.rowsOfBucketsWith(1);
        int last = sample.rowsAtRank(wanted, FEWEST_SAMPLED_ROWS + 4 * rows / KeyBuckets.COUNT);
        long least = (long) (last / 2.0 - Math.sqrt(last));
        boolean pays = last > 0 && isCostly(sample) && 3 * sample.rowsOfBucketsWith(least) <= 2 * rows;
        return pays ? sample.bitmapOfBucketsWith(least, KeyBuckets.none()) : null;
    }

    private boolean isCostly(BucketCounts sample) {
        // Rows say little about a count of distinct values, so that one may well take the second pass.
        boolean costlyCall = !node.calls().get(call).distinct()
                && node.calls().stream().anyMatch(other -> other.distinct() || other.isHolistic());
        return costlyCall || (long) MOST_ROWS_PER_GROUP * sample.bucketsWith(1) >= sample.rowsOfBucketsWith(1);
    }

    private BucketCounts sample(int splits) {
        List<Counting> sinks = context.drain(again.get().sample(splits), Counting::new);
        return BucketCounts.sum(Lists.transform(sinks, sink -> sink.counts));
    }

    /** Keeps the rows of some buckets, and counts those of all if there is somewhere to. */
    private RowFilter inBuckets(long[] bitmap, @Nullable BucketCounts counts) {
        KeyBuckets keys = new KeyBuckets(node.keys());
        return (batch, kept) -> {
            int[] buckets = keys.of(batch);
            if (counts != null) {
                counts.add(buckets, batch.rowCount());
            }
            int count = listMembers(bitmap, buckets, batch.rowCount(), kept);
            batch.selection().toPositions(kept, count, kept);
            return count;
        };
    }

    private static int listMembers(long[] bitmap, int[] buckets, int rows, int[] kept) {
        int count = 0;
        for (int row = 0; row < rows; row++) {
            kept[count] = row;
            count += (int) (bitmap[buckets[row] >>> 6] >>> buckets[row]) & 1;
        }
        return count;
    }

    private Flow watchCounts(Flow groups) {
        return groups.then(() -> {
            Vector scratch = new Vector();
            return batch -> {
                note(batch.read(node.keys().size() + call, scratch));
                return batch;
            };
        });
    }

    private synchronized void note(Vector counts) {
        long last = lastWantedCount();
        for (int row = 0; row < counts.count(); row++) {
            if (counts.words()[row] > last) {
                highest.add(counts.words()[row]);
                if (highest.size() > wanted) {
                    highest.remove();
                }
                last = lastWantedCount();
            }
        }
    }

    /** Returns a count that every wanted group reaches. */
    private synchronized long lastWantedCount() {
        return highest.size() < wanted ? 0 : highest.element();
    }

    /** Groups the other buckets that have enough rows for a wanted group. */
    private Flow overlooked(BucketCounts counts, long[] done) {
        long[] doubtful = counts.bitmapOfBucketsWith(Math.max(1, lastWantedCount()), done);
        if (Arrays.equals(doubtful, KeyBuckets.none())) {
            return Flow.empty();
        }
        return Aggregation.run(context, Steps.filter(again.get(), () -> List.of(inBuckets(doubtful, null))), node);
    }

    private final class Counting implements Sink {
        final BucketCounts counts = new BucketCounts();
        private final KeyBuckets keys = new KeyBuckets(node.keys());

        @Override
        public void accept(MaterializedBatch batch) {
            counts.add(keys.of(batch), batch.rowCount());
        }
    }
}
