package dev.tufa.exec.sort;

import dev.tufa.exec.buffer.BatchBuffer;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges runs into borrowed batches, holding one chunk of each. Of rows that tie, the earlier run's come first. */
final class RunMerger implements BatchReader {
    private static final int MAX_FAN_IN = 64;

    /** All the merges under way hold at most this share of the memory limit. */
    private static final int MEMORY_SHARE = 4;

    private final Context context;
    private final Schema schema;
    private final RowOrder order;
    private final Reservation reservation;
    private final Source[] sources;

    /** A tournament: node {@code i} holds the winner of nodes {@code 2i} and {@code 2i + 1}; leaves are sources. */
    private final int[] winners;

    private final int shift;
    private final int[] ids;
    private final Vector[] output;
    private long remaining;

    /** Starts a merge that yields the first columns of the runs, as many as {@code schema} has. */
    RunMerger(SortJob job, List<Run> runs, Schema schema) {
        this.context = job.context();
        this.schema = schema;
        this.order = job.runOrder();
        this.reservation = context.reserve();
        reservation.resize(runs.size() * bytesPerSource(runs));
        this.sources = new Source[runs.size()];
        this.winners = new int[2 * sources.length];
        int chunkRows = 0;
        for (int i = 0; i < sources.length; i++) {
            sources[i] = new Source(runs.get(i).rows(), job.types().size() + 1);
            winners[sources.length + i] = i;
            chunkRows = Math.max(chunkRows, runs.get(i).chunkRows());
        }
        this.shift = PagedColumn.shiftFor(chunkRows);
        this.ids = new int[chunkRows];
        this.output = Vector.array(schema.size());
        this.remaining = Math.min(job.limit(), rowCount(runs));
    }

    static long rowCount(List<Run> runs) {
        return runs.stream().mapToLong(run -> run.rows().rowCount()).sum();
    }

    /** A source holds a chunk both as the backend's columns and as vectors. */
    private static long bytesPerSource(List<Run> runs) {
        return 2 * runs.stream().mapToLong(Run::chunkBytes).max().orElseThrow();
    }

    /** Merges neighbouring runs, no more of them than it must, until one merge can take all that are left. */
    static List<Run> reduce(SortJob job, List<Run> initial) {
        Context context = job.context();
        List<Run> runs = initial;
        while (true) {
            long budget = context.memoryLimitBytes() / MEMORY_SHARE / context.threads();
            int fanIn = (int) Math.max(2, Math.min(MAX_FAN_IN, budget / bytesPerSource(runs)));
            if (runs.size() <= fanIn) {
                return runs;
            }
            List<List<Run>> groups = new ArrayList<>();
            for (int from = 0, excess = runs.size() - fanIn; from < runs.size(); ) {
                int size = Math.min(Math.min(fanIn, excess + 1), runs.size() - from);
                groups.add(runs.subList(from, from + size));
                excess -= size - 1;
                from += size;
            }
            Run[] merged = new Run[groups.size()];
            context.parallel(merged.length, i -> {
                List<Run> group = groups.get(i);
                merged[i] =
                        group.size() == 1 ? group.get(0) : Run.write(job, new RunMerger(job, group, job.runSchema()));
            });
            runs = List.of(merged);
        }
    }

    @Override
    public @Nullable MaterializedBatch next() {
        if (remaining == 0) {
            return null;
        }
        context.checkCancelled();
        for (Source source : sources) {
            source.refill();
        }
        for (int node = sources.length - 1; node > 0; node--) {
            play(node);
        }
        int count = pick((int) Math.min(ids.length, remaining));
        remaining -= count;
        Vector[] chunks = new Vector[sources.length];
        for (int column = 0; column < output.length; column++) {
            for (int i = 0; i < chunks.length; i++) {
                chunks[i] = sources[i].columns[column];
            }
            new PagedColumn(chunks, shift).gather(ids, count, output[column]);
        }
        return MaterializedBatch.borrowing(schema, output, count);
    }

    /** Picks rows, but stops where a source needs its next chunk, which will overwrite the rows picked from it. */
    private int pick(int wanted) {
        int count = 0;
        while (count < wanted) {
            int winner = winners[1];
            Source source = sources[winner];
            ids[count++] = (winner << shift) | source.row++;
            if (source.needsRefill()) {
                break;
            }
            for (int node = (sources.length + winner) / 2; node > 0; node /= 2) {
                play(node);
            }
        }
        return count;
    }

    private void play(int node) {
        int earlier = Math.min(winners[2 * node], winners[2 * node + 1]);
        int later = Math.max(winners[2 * node], winners[2 * node + 1]);
        Source left = sources[earlier];
        Source right = sources[later];
        boolean laterWins = left.row == left.rowCount
                || (right.row < right.rowCount && order.compare(left.columns, left.row, right.columns, right.row) > 0);
        winners[node] = laterWins ? later : earlier;
    }

    @Override
    public void close() {
        for (Source source : sources) {
            source.close();
        }
        reservation.close();
    }

    /** A place in one run. */
    private static final class Source {
        private final BatchBuffer run;
        private final Vector[] scratch;
        private final Vector[] columns;
        private @Nullable MaterializedBatch chunk;
        private int nextChunk;
        private int row;
        private int rowCount;

        Source(BatchBuffer run, int columnCount) {
            this.run = run;
            this.scratch = Vector.array(columnCount);
            this.columns = scratch.clone();
        }

        boolean needsRefill() {
            return row == rowCount && nextChunk < run.chunkCount();
        }

        void refill() {
            if (needsRefill()) {
                closeChunk();
                MaterializedBatch next = run.read(nextChunk++);
                chunk = next;
                Arrays.setAll(columns, i -> next.read(i, scratch[i]));
                row = 0;
                rowCount = next.rowCount();
            }
        }

        private void closeChunk() {
            if (chunk != null) {
                chunk.close();
            }
            chunk = null;
        }

        void close() {
            closeChunk();
            run.close();
        }
    }
}
