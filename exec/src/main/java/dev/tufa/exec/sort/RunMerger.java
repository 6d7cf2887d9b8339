package dev.tufa.exec.sort;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges a range of runs into borrowed batches, in rounds. A round reads some chunks, each from the run that lags most,
 * and sorts the rows that no unread row can come before. Sorting by radix in the cache costs less than a tournament's
 * comparisons. Of rows that tie, the earlier run's come first.
 */
final class RunMerger implements BatchReader {
    private static final int MAX_FAN_IN = 64;

    /** All the merges under way hold at most this share of the memory limit. */
    private static final int MEMORY_SHARE = 6;

    private final SortJob job;
    private final Schema schema;
    private final KeyRange range;
    private final RowOrder order;
    private final Reservation reservation;
    private final List<Source> sources = new ArrayList<>();
    private final int roundChunks;
    private final int batchRows;
    private final long batchBytes;
    private BatchReader round = () -> null;
    private long remaining;

    /** Starts a merge that yields the first columns of the runs, as many as {@code schema} has. */
    RunMerger(SortJob job, List<Run> runs, KeyRange range, Schema schema, long batchBytes) {
        this.job = job;
        this.schema = schema;
        this.range = range;
        this.order = job.runOrder();
        this.roundChunks = runs.size() + fanIn(job, runs);
        this.reservation = job.context().reserve();
        long allChunks = runs.stream().mapToLong(run -> run.chunks().size()).sum();
        reservation.resize(Math.min(roundChunks, allChunks) * Run.chunkBytes(runs));
        for (Run run : runs) {
            sources.add(new Source(run, range.firstChunks()[sources.size()]));
        }
        long rowBytes = runs.stream().mapToLong(Run::rowBytes).max().orElseThrow();
        this.batchRows = (int) Math.max(1, Math.min(job.context().tuning().batchRows(), batchBytes / rowBytes));
        this.batchBytes = batchBytes;
        this.remaining = job.limit();
    }

    /** Returns how many runs one merge can take, which is also how many more chunks it reads in a round. */
    static int fanIn(SortJob job, List<Run> runs) {
        long chunks = job.workerBytes() / MEMORY_SHARE / Run.chunkBytes(runs);
        return (int) Math.max(2, Math.min(MAX_FAN_IN, chunks / 2));
    }

    /** Merges neighbouring runs, no more of them than it must, until one merge can take all that are left. */
    static List<Run> reduce(SortJob job, List<Run> initial) {
        List<Run> runs = initial;
        for (int fanIn = fanIn(job, runs); runs.size() > fanIn; fanIn = fanIn(job, runs)) {
            List<List<Run>> groups = new ArrayList<>();
            for (int from = 0, excess = runs.size() - fanIn; from < runs.size(); ) {
                int size = Math.min(Math.min(fanIn, excess + 1), runs.size() - from);
                groups.add(runs.subList(from, from + size));
                excess -= size - 1;
                from += size;
            }
            Run[] merged = new Run[groups.size()];
            job.context().parallel(merged.length, i -> merged[i] = mergeIntoOne(job, groups.get(i)));
            runs = List.of(merged);
        }
        return runs;
    }

    private static Run mergeIntoOne(SortJob job, List<Run> runs) {
        if (runs.size() == 1) {
            return runs.get(0);
        }
        Run all = Run.write(job, new RunMerger(job, runs, KeyRange.all(job, runs), job.runSchema(), job.chunkBytes()));
        runs.forEach(run -> run.discard(job.context()));
        return all;
    }

    @Override
    public @Nullable MaterializedBatch next() {
        MaterializedBatch batch = round.next();
        if (batch != null || remaining == 0) {
            return batch;
        }
        round = () -> null;
        List<Page> pages = readRound();
        if (pages.isEmpty()) {
            return null;
        }
        SortedPages sorted = new SortedPages(job.context(), pages, job.runKeys());
        int count = (int) Math.min(remaining, sorted.rowCount());
        remaining -= count;
        round = sorted.read(schema, sorted.columns(schema.size()), 0, count, batchRows, batchBytes);
        return round.next();
    }

    /** Returns the next rows, in the order of their runs. */
    private List<Page> readRound() {
        for (Source source : sources) {
            while (source.pages.isEmpty() && source.hasMore()) {
                source.read();
            }
        }
        int laggard = laggard();
        for (int chunks = sources.size(); chunks < roundChunks && laggard >= 0; chunks++) {
            sources.get(laggard).read();
            laggard = laggard();
        }
        Page last = laggard < 0 ? null : sources.get(laggard).pages.getLast();
        List<Page> pages = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            sources.get(i).takeUpTo(last, i <= laggard, pages);
        }
        return pages;
    }

    /** Returns the source with unread rows whose last row read comes first, or -1 if all has been read. */
    private int laggard() {
        int laggard = -1;
        Page least = null;
        for (int i = 0; i < sources.size(); i++) {
            if (sources.get(i).hasMore()) {
                Page page = sources.get(i).pages.getLast();
                if (least == null
                        || order.compare(page.columns(), page.rowCount() - 1, least.columns(), least.rowCount() - 1)
                                < 0) {
                    laggard = i;
                    least = page;
                }
            }
        }
        return laggard;
    }

    @Override
    public void close() {
        reservation.close();
    }

    /** A place in one run, and the rows before it that have yet to be merged. */
    private final class Source {
        private final Run run;
        private final Deque<Page> pages = new ArrayDeque<>();
        private int nextChunk;
        private boolean started;

        Source(Run run, int firstChunk) {
            this.run = run;
            this.nextChunk = firstChunk;
        }

        boolean hasMore() {
            return nextChunk < run.chunks().size();
        }

        void read() {
            job.context().checkCancelled();
            Page page = run.read(job, nextChunk++);
            int start = started ? 0 : range.start(page);
            int end = range.end(page);
            if (start < end) {
                started = true;
                pages.add(page.slice(start, end));
            }
            if (end < page.rowCount()) {
                nextChunk = run.chunks().size();
            }
        }

        /** Hands over the rows that come before the last row of {@code bound}, or all if there is none. */
        void takeUpTo(@Nullable Page bound, boolean withTies, List<Page> out) {
            while (!pages.isEmpty()) {
                Page page = pages.remove();
                int count = bound == null
                        ? page.rowCount()
                        : page.rowsBefore(order, bound.columns(), bound.rowCount() - 1, withTies);
                if (count > 0) {
                    out.add(page.slice(0, count));
                }
                if (count < page.rowCount()) {
                    pages.addFirst(page.slice(count, page.rowCount()));
                    return;
                }
            }
        }
    }
}
