package dev.tufa.exec.window;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.span.KeptRows;
import dev.tufa.exec.span.Marks;
import dev.tufa.exec.span.Spans;
import java.util.Arrays;

/** The functions of a row's place in its partition. */
final class Rankings {
    private Rankings() {}

    static Vector rowNumber(WindowCall call, Block block) {
        Vector result = counts(call, block);
        long[] numbers = result.words();
        int[] starts = block.partitions().starts();
        long first = block.firstRow() + 1L;
        for (int i = 0; i < starts.length; i++) {
            numbers[i] = first + i - starts[i];
        }
        return result;
    }

    static Vector rank(WindowCall call, Block block) {
        Vector result = counts(call, block);
        long[] ranks = result.words();
        int[] starts = block.partitions().starts();
        int[] peerStarts = block.peers().starts();
        for (int i = 0; i < starts.length; i++) {
            ranks[i] = peerStarts[i] - starts[i] + 1L;
        }
        return result;
    }

    static Vector denseRank(WindowCall call, Block block) {
        Vector result = counts(call, block);
        long[] ranks = result.words();
        int[] starts = block.partitions().starts();
        Marks peerStarts = block.chunk().peerStarts();
        for (int i = 0; i < starts.length; i++) {
            ranks[i] = (long) peerStarts.before(block.firstRow() + i + 1) - peerStarts.before(starts[i]);
        }
        return result;
    }

    static Vector percentRank(WindowCall call, Block block) {
        return shareOfPartition(call, block.partitions(), block.peers().starts(), 1);
    }

    static Vector cumulativeDistribution(WindowCall call, Block block) {
        return shareOfPartition(call, block.partitions(), block.peers().ends(), 0);
    }

    /** Returns the rows before each edge, as a share of the partition's size less {@code leftOut}. */
    private static Vector shareOfPartition(WindowCall call, Spans partitions, int[] edges, int leftOut) {
        Vector result = new Vector();
        long[] shares = result.resetWords(call.type(), edges.length);
        int[] starts = partitions.starts();
        int[] ends = partitions.ends();
        for (int i = 0; i < edges.length; i++) {
            double size = Math.max(1, ends[i] - starts[i] - leftOut);
            shares[i] = Double.doubleToRawLongBits((edges[i] - starts[i]) / size);
        }
        return result;
    }

    /** Takes the number of buckets from each partition's first row. */
    static Vector ntile(WindowCall call, Block block) {
        Vector result = counts(call, block);
        int[] starts = block.partitions().starts();
        int[] ends = block.partitions().ends();
        Vector buckets = KeptRows.gather(block.chunk().argument(call, 0), starts);
        for (int from = 0, to; from < starts.length; from = to) {
            to = block.endOfPartition(from);
            if (buckets.isNull(from)) {
                Arrays.fill(result.writableNulls(), from, to, true);
            } else {
                int place = block.firstRow() + from - starts[from];
                deal(buckets.words()[from], ends[from] - starts[from], place, result.words(), from, to);
            }
        }
        return result;
    }

    /** Writes the buckets of the rows from {@code firstPlace} on, of a partition of {@code size} rows. */
    private static void deal(long buckets, int size, int firstPlace, long[] out, int from, int to) {
        if (buckets <= 0) {
            throw new TufaException(
                    SqlState.INVALID_NTILE_ARGUMENT, "argument of ntile must be greater than zero, but is " + buckets);
        }
        long rows = size / buckets;
        // So many of the first buckets have one row more.
        long larger = size % buckets;
        long bucket = firstPlace < larger * (rows + 1) ? firstPlace / (rows + 1) : (firstPlace - larger) / rows;
        for (int i = from; i < to; ) {
            bucket++;
            int end = (int) Math.min(to, from + (bucket * rows + Math.min(bucket, larger) - firstPlace));
            Arrays.fill(out, i, end, bucket);
            i = end;
        }
    }

    private static Vector counts(WindowCall call, Block block) {
        Vector result = new Vector();
        result.resetWords(call.type(), block.rowCount());
        result.setRange(0, block.chunk().rowCount());
        return result;
    }
}
