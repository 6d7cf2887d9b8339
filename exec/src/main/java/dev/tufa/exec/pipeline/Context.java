package dev.tufa.exec.pipeline;

import static com.google.common.base.Preconditions.checkState;

import dev.tufa.exec.backend.Backends;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.disk.TempFile;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.frame.Frame;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.OpenQueries;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.table.ScanContext;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One operator's view of its query: settings, memory, workers and clean-up. Thread-safe. */
public final class Context implements ScanContext {
    private final QueryScope scope;
    private final String name;
    private final Profile profile;
    private final AtomicLong workerShareBytes = new AtomicLong();

    Context(QueryScope scope, String name, Profile profile) {
        this.scope = scope;
        this.name = name;
        this.profile = profile;
    }

    /** Returns a scope for a part of this query that ends before it. The caller closes it. */
    public QueryScope newScope() {
        return new QueryScope(scope.environment(), scope.bindings(), scope.cancellation());
    }

    @Override
    public ZoneId zone() {
        return bindings().start().getZone();
    }

    @Override
    public int batchRows() {
        return tuning().batchRows();
    }

    @Override
    public int splitRows() {
        return tuning().segmentRows();
    }

    @Override
    public Backend backend() {
        return scope.environment().backend();
    }

    public Tuning tuning() {
        return scope.environment().tuning();
    }

    @Override
    public int threads() {
        return scope.environment().threads();
    }

    /** Returns the budget by which to size buffers. It stays the same while the query runs. */
    public long memoryLimitBytes() {
        return scope.memoryLimitBytes();
    }

    /**
     * Returns one worker's share of the budget, with the JVM's other queries counted, by which to size the buffers that
     * spilling cannot do without. It is settled when the operator first asks.
     */
    public long workerShareBytes() {
        if (workerShareBytes.get() == 0) {
            long query = Math.min(
                    memoryLimitBytes(), OpenQueries.shareOf(MemoryPool.heap().limitBytes()));
            workerShareBytes.compareAndSet(0, Math.max(1, query / threads()));
        }
        return workerShareBytes.get();
    }

    public Bindings bindings() {
        return scope.bindings();
    }

    /** Returns the owner of whatever lives until the query is closed. */
    @Override
    public Owner owner() {
        return scope.owner();
    }

    /** Returns the source of large arrays that do not outlive the query. */
    public Workspace workspace() {
        return scope.workspace();
    }

    /** Opens a memory account for this operator. It is closed with the query, if not before. */
    @Override
    public Reservation reserve() {
        Reservation reservation =
                new Reservation(scope.environment().memory(), name, tuning().forceSpill(), profile::reserved);
        owner().onRelease(reservation::close);
        return reservation;
    }

    /** Returns an action that runs {@code release} once, and then forgets it. Closing the query runs it too. */
    public Runnable releaseOnce(Runnable release) {
        AtomicReference<@Nullable Runnable> pending = new AtomicReference<>(release);
        Runnable once = () -> {
            Runnable action = pending.getAndSet(null);
            if (action != null) {
                action.run();
            }
        };
        owner().onRelease(once);
        return once;
    }

    /** Throws if the query was cancelled or another worker has failed. Call it in any loop that may run for long. */
    @Override
    public void checkCancelled() {
        scope.throwIfFailed();
        scope.cancellation().check();
    }

    /** Copies the selected rows through the backend. The caller closes the copy, or hands it on. */
    public MaterializedBatch materialize(MaterializedBatch batch) {
        return batch.copy(batch.schema(), backend());
    }

    public TempFile.Extent spill(byte[] bytes) {
        profile.spilled(bytes.length);
        return scope.spillFile().write(bytes);
    }

    /** Takes room in the spill file, to be filled a piece at a time. */
    public TempFile.Extent allocateSpill(int length) {
        return scope.spillFile().allocate(length);
    }

    /** Fills some room that was allocated from the start of an array. */
    public void spill(TempFile.Extent place, byte[] bytes) {
        profile.spilled(place.length());
        scope.spillFile().write(place, bytes);
    }

    /** Gives the room of spilled bytes to later ones. */
    public void discard(TempFile.Extent extent) {
        scope.spillFile().discard(extent);
    }

    public byte[] unspill(TempFile.Extent extent) {
        return scope.spillFile().read(extent);
    }

    /**
     * Whether rows that are used at once and not kept may pass the backend by. A built-in one would only copy them there
     * and back, but an application's is promised all operator output and all that is read from disk.
     */
    public boolean mayBypassBackend() {
        return Backends.isBuiltIn(backend());
    }

    /** Returns borrowed rows as they are if they {@link #mayBypassBackend}, and else the backend's copy. Close either. */
    public MaterializedBatch admit(MaterializedBatch borrowed) {
        return mayBypassBackend() ? borrowed : materialize(borrowed);
    }

    /** Reads a spilled frame into vectors of their own. */
    public Vector[] unspillVectors(TempFile.Extent extent, Schema schema) {
        byte[] frame = unspill(extent);
        try (MaterializedBatch rows = admit(Frame.lend(frame, 0, frame.length, schema))) {
            Vector[] columns = new Vector[schema.size()];
            for (int i = 0; i < columns.length; i++) {
                if (rows.column(i) instanceof Vector own) {
                    columns[i] = own;
                } else {
                    columns[i] = new Vector(schema.type(i));
                    columns[i].append(rows.read(i, new Vector()));
                }
            }
            return columns;
        }
    }

    /** Runs the tasks {@code 0} to {@code count - 1} on the query's workers, and waits for them. */
    @Override
    public void parallel(int count, IntConsumer task) {
        Workers.run(scope, count, index -> profile.run(() -> task.accept(index)));
    }

    /** Runs a flow to its end, and returns the finished sinks: one for each worker that took part, and at least one. */
    public <S extends Sink> List<S> drain(Flow flow, Supplier<S> newSink) {
        List<S> sinks = new ArrayList<>(List.of(newSink.get()));
        long morselsBefore = 0;
        for (Pipeline pipeline = flow.next(); pipeline != null; pipeline = flow.next()) {
            Crew crew = new Crew(this, pipeline, workers -> {
                while (sinks.size() < workers) {
                    sinks.add(newSink.get());
                }
            });
            drain(crew, pipeline.splits(), sinks, morselsBefore);
            morselsBefore += pipeline.splits().size();
        }
        parallel(sinks.size(), worker -> sinks.get(worker).finish());
        return sinks;
    }

    private void drain(Crew crew, List<Split> splits, List<? extends Sink> sinks, long morselsBefore) {
        AtomicInteger claimed = new AtomicInteger();
        crew.run(worker -> {
            if (claimed.get() >= splits.size()) {
                return;
            }
            Sink sink = sinks.get(worker);
            try (Driver driver = crew.newDriver()) {
                for (int at = claimed.getAndIncrement(); at < splits.size(); at = claimed.getAndIncrement()) {
                    sink.beginMorsel(morselsBefore + at);
                    driver.open(splits.get(at));
                    pump(crew, driver, sink);
                }
            }
        });
    }

    /** Runs one split into a sink, on the calling thread. */
    public void feed(Split split, Sink sink) {
        Pipeline alone = new Pipeline(List.of(split));
        try (Driver driver = new Driver(this, alone)) {
            driver.open(split);
            for (MaterializedBatch batch = driver.next(); batch != null; batch = driver.next()) {
                sink.accept(batch);
            }
        }
    }

    /** Has EXPLAIN ANALYZE name a short cut that the plan cannot show. */
    public void tookShortCut(String name) {
        profile.took(name);
    }

    /** Counts work done outside any pipeline towards this operator's time. */
    public <T> T timed(Supplier<T> work) {
        return profile.time(work);
    }

    private void pump(Crew crew, Driver driver, Sink sink) {
        for (MaterializedBatch batch = driver.next(); batch != null; batch = driver.next()) {
            long start = profile.start();
            sink.accept(batch);
            profile.stop(start);
            crew.callHelpIfSlow();
        }
    }

    QueryScope scope() {
        return scope;
    }

    void checkBackend(MaterializedBatch batch) {
        for (int i = 0; tuning().checkBackend() && i < batch.columnCount(); i++) {
            Column column = batch.column(i);
            checkState(
                    backend().owns(column),
                    "%s was given a %s that the backend did not build",
                    name,
                    column.getClass().getName());
        }
    }
}
