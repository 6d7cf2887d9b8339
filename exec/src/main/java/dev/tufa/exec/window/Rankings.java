package dev.tufa.exec.window;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.span.Spans;
import java.util.Arrays;

/** The functions of a row's place in its partition. */
final class Rankings {
    private Rankings() {}

    static Vector rowNumber(WindowCall call, Chunk chunk) {
        Vector result = counts(call, chunk);
        long[] numbers = result.words();
        int[] starts = chunk.partitions().starts();
        for (int row = 0; row < starts.length; row++) {
            numbers[row] = row - starts[row] + 1L;
        }
        return result;
    }

    static Vector rank(WindowCall call, Chunk chunk) {
        Vector result = counts(call, chunk);
        long[] ranks = result.words();
        int[] starts = chunk.partitions().starts();
        int[] peerStarts = chunk.peers().starts();
        for (int row = 0; row < starts.length; row++) {
            ranks[row] = peerStarts[row] - starts[row] + 1L;
        }
        return result;
    }

    static Vector denseRank(WindowCall call, Chunk chunk) {
        Vector result = counts(call, chunk);
        long[] ranks = result.words();
        int[] starts = chunk.partitions().starts();
        int[] peerStarts = chunk.peers().starts();
        long rank = 0;
        for (int row = 0; row < starts.length; row++) {
            rank = (starts[row] == row ? 0 : rank) + (peerStarts[row] == row ? 1 : 0);
            ranks[row] = rank;
        }
        return result;
    }

    static Vector percentRank(WindowCall call, Chunk chunk) {
        return shareOfPartition(call, chunk.partitions(), chunk.peers().starts(), 1);
    }

    static Vector cumulativeDistribution(WindowCall call, Chunk chunk) {
        return shareOfPartition(call, chunk.partitions(), chunk.peers().ends(), 0);
    }

    /** Returns the rows before each edge, as a share of the partition's size less {@code leftOut}. */
    private static Vector shareOfPartition(WindowCall call, Spans partitions, int[] edges, int leftOut) {
        Vector result = new Vector();
        long[] shares = result.resetWords(call.type(), edges.length);
        int[] starts = partitions.starts();
        int[] ends = partitions.ends();
        for (int row = 0; row < edges.length; row++) {
            double size = Math.max(1, ends[row] - starts[row] - leftOut);
            shares[row] = Double.doubleToRawLongBits((edges[row] - starts[row]) / size);
        }
        return result;
    }

    /** Takes the number of buckets from each partition's first row. */
    static Vector ntile(WindowCall call, Chunk chunk) {
        Vector result = counts(call, chunk);
        Vector buckets = chunk.argument(call, 0);
        int[] ends = chunk.partitions().ends();
        for (int start = 0; start < ends.length; start = ends[start]) {
            if (buckets.isNull(start)) {
                Arrays.fill(result.writableNulls(), start, ends[start], true);
            } else {
                deal(buckets.words()[start], result.words(), start, ends[start]);
            }
        }
        return result;
    }

    private static void deal(long buckets, long[] out, int start, int end) {
        if (buckets <= 0) {
            throw new TufaException(
                    SqlState.INVALID_NTILE_ARGUMENT, "argument of ntile must be greater than zero, but is " + buckets);
        }
        int size = end - start;
        for (int bucket = 1, row = start; row < end; bucket++) {
            int rows = (int) (size / buckets) + (bucket <= size % buckets ? 1 : 0);
            Arrays.fill(out, row, row + rows, bucket);
            row += rows;
        }
    }

    private static Vector counts(WindowCall call, Chunk chunk) {
        Vector result = new Vector();
        result.resetWords(call.type(), chunk.rowCount());
        result.setRange(0, chunk.rowCount());
        return result;
    }
}
