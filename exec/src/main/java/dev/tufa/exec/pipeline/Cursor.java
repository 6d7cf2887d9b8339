package dev.tufa.exec.pipeline;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads a flow in row order, at the reader's pace. When its buffer is empty it runs one round, in which workers fill
 * the buffer up to a quota and then stop, if need be in mid-morsel. So an unread result holds no worker. Quotas start
 * small, for a reader that wants only a few rows, and double.
 */
public final class Cursor implements BatchReader {
    private static final long MAX_ROUND_BYTES = 8 << 20;

    private final Context context;
    private final Flow flow;
    private final Schema schema;
    private final Reservation reservation;
    private final long roundBytes;
    private final List<Lane> lanes = new ArrayList<>();
    /** The morsels that have been started and not read to their end, in order. */
    private final Deque<Morsel> started = new ArrayDeque<>();

    private final AtomicLong bufferedRows = new AtomicLong();
    private Iterator<Split> unstarted = Collections.emptyIterator();
    private @Nullable Crew crew;
    private long quotaRows;
    private boolean ended;

    /** Whether this round has found memory short, and so reads no further ahead. */
    private volatile boolean refused;

    /** Opens a cursor whose first round stops after about {@code firstRows} rows. It is closed with the query. */
    public Cursor(Context context, Flow flow, Schema schema, long firstRows) {
        this.context = context;
        this.flow = flow;
        this.schema = schema;
        this.quotaRows = Math.max(1, firstRows);
        this.reservation = context.reserve();
        this.roundBytes = Math.min(MAX_ROUND_BYTES, context.workerShareBytes() * context.threads() / 16);
        context.owner().onRelease(this::close);
    }

    @Override
    public @Nullable MaterializedBatch next() {
        while (!ended) {
            Morsel head = started.peek();
            if (head != null && !head.batches.isEmpty()) {
                MaterializedBatch batch = head.batches.remove();
                bufferedRows.addAndGet(-batch.rowCount());
                reservation.grow(-batch.memorySize());
                return batch;
            } else if (head != null && head.complete) {
                started.remove();
            } else if (head != null || unstarted.hasNext()) {
                runRound();
            } else {
                nextPipeline();
            }
        }
        return null;
    }

    private void nextPipeline() {
        lanes.clear();
        Pipeline pipeline = flow.next();
        if (pipeline == null) {
            ended = true;
            return;
        }
        unstarted = pipeline.splits().iterator();
        crew = new Crew(context, pipeline, workers -> {
            while (lanes.size() < workers) {
                lanes.add(new Lane());
            }
        });
    }

    private Crew crew() {
        return requireNonNull(crew);
    }

    private void runRound() {
        refused = false;
        crew().run(lane -> lanes.get(lane).fill());
        quotaRows = Math.min(2 * quotaRows, Integer.MAX_VALUE);
    }

    /** Whether the buffer has its quota. The first morsel always gets to add a batch, since the reader waits for it. */
    private synchronized boolean isFull(@Nullable Morsel current) {
        Morsel head = started.peek();
        boolean awaited = head == null || (head == current && head.batches.isEmpty());
        return !awaited && (refused || bufferedRows.get() >= quotaRows || reservation.bytes() >= roundBytes);
    }

    private synchronized @Nullable Morsel startMorsel() {
        if (!unstarted.hasNext()) {
            return null;
        }
        started.add(new Morsel(unstarted.next()));
        return started.getLast();
    }

    @Override
    public void close() {
        ended = true;
        lanes.forEach(Lane::close);
        lanes.clear();
        started.forEach(morsel -> morsel.batches.forEach(MaterializedBatch::close));
        started.clear();
        reservation.close();
    }

    private static final class Morsel {
        final Split split;
        final Deque<MaterializedBatch> batches = new ArrayDeque<>();
        boolean complete;

        Morsel(Split split) {
            this.split = split;
        }
    }

    /** One worker's place in the pipeline, kept between rounds. */
    private final class Lane {
        private @Nullable Driver driver;
        private @Nullable Morsel morsel;

        void fill() {
            while (!isFull(morsel)) {
                if (morsel != null) {
                    advance(morsel);
                    crew().callHelpIfSlow();
                } else if ((morsel = startMorsel()) != null) {
                    driver().open(morsel.split);
                } else {
                    return;
                }
            }
        }

        private void advance(Morsel current) {
            MaterializedBatch borrowed = driver().next();
            if (borrowed == null) {
                current.complete = true;
                morsel = null;
                return;
            }
            MaterializedBatch batch = borrowed.copy(schema, context.backend());
            current.batches.add(batch);
            context.checkBackend(batch);
            bufferedRows.addAndGet(batch.rowCount());
            long bytes = batch.memorySize();
            if (!reservation.tryGrow(bytes)) {
                reservation.grow(bytes);
                refused = true;
            }
        }

        private Driver driver() {
            if (driver == null) {
                driver = crew().newDriver();
            }
            return driver;
        }

        void close() {
            if (driver != null) {
                driver.close();
            }
        }
    }
}
