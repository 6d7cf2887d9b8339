package dev.tufa.exec.query;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.memory.OpenQueries;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Cursor;
import dev.tufa.exec.pipeline.Environment;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.FlowReader;
import dev.tufa.exec.pipeline.Overlap;
import dev.tufa.exec.pipeline.Profile;
import dev.tufa.exec.pipeline.QueryScope;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.table.TableResolver;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a plan, which does no work until it is asked for rows. It is used by one thread at a time, and
 * stopped from others through its {@link Cancellation}. Closing it releases everything but the batches handed out.
 */
public final class Query implements AutoCloseable {
    private final Plan plan;
    private final QueryScope scope;
    private final TableResolver tables;
    private final Context context;
    private final IdentityHashMap<PlanNode, Profile> profiles = new IdentityHashMap<>(0);
    private @Nullable Cursor cursor;
    private @Nullable FlowReader lender;
    private boolean closed;

    private Query(Plan plan, QueryScope scope, TableResolver tables) {
        this.plan = plan;
        this.scope = scope;
        this.tables = new OneShotScans(tables, plan.root(), scope);
        this.context = scope.context("the result", Profile.OFF);
        OpenQueries.add(context.owner());
    }

    public static Query start(
            Plan plan, Environment environment, TableResolver tables, Bindings bindings, Cancellation cancellation) {
        Plan toRun = environment.tuning().planRoundTrip() ? Plan.fromBytes(plan.toBytes()) : plan;
        return new Query(toRun, new QueryScope(environment, bindings, cancellation), tables);
    }

    /** Returns the next batch of the result, which the caller closes, or null after the last. */
    public @Nullable MaterializedBatch next() {
        return guarded(() -> {
            context.checkCancelled();
            if (cursor == null) {
                cursor = new Cursor(
                        context, open(), plan.schema(), context.tuning().batchRows());
            }
            return cursor.next();
        });
    }

    /** As {@link #next}, without a copy: the last pipeline runs on this thread, and a batch lasts until the next call. */
    public @Nullable MaterializedBatch lendNext() {
        return guarded(() -> {
            if (lender == null) {
                lender = new FlowReader(context, open());
                onClose(lender::close);
            }
            return lender.next();
        });
    }

    /** Has an action run when the query is closed, after its workers have stopped. */
    public void onClose(Runnable action) {
        context.owner().onRelease(action);
    }

    /** Runs the whole query into sinks, one for each worker, and returns them finished. */
    public <S extends Sink> List<S> drainTo(Supplier<S> newSink) {
        return guarded(() -> context.drain(open(), newSink));
    }

    /** Runs the whole query, discarding its rows, and returns the plan with each operator's rows, time and memory. */
    public String analyze() {
        watch(plan.root());
        Overlap overlap = scope.overlap();
        overlap.measure();
        long start = System.nanoTime();
        drainTo(() -> {
            // Lazy columns cost nothing until they are read, as a real consumer would.
            Vector scratch = new Vector();
            return batch -> IntStream.range(0, batch.columnCount()).forEach(column -> batch.read(column, scratch));
        });
        long nanos = System.nanoTime() - start;
        long serialNanos = nanos - overlap.nanos();
        return Explain.of(plan, profiles) + "\nTotal time: " + Explain.millis(nanos) + ", of which "
                + Explain.millis(serialNanos) + " on one thread";
    }

    private void watch(PlanNode node) {
        if (profiles.put(node, new Profile()) == null) {
            node.inputs().forEach(this::watch);
        }
    }

    private Flow open() {
        return new PlanRunner(scope, tables, profiles).open(plan.root());
    }

    /** Runs a step, and releases everything at once if it fails. */
    private synchronized <T extends @Nullable Object> T guarded(Supplier<T> step) {
        if (closed) {
            throw new TufaException(SqlState.INVALID_CURSOR_STATE, "the query is closed");
        }
        try {
            return step.get();
        } catch (OutOfMemoryError e) {
            close();
            throw new TufaException(
                    SqlState.OUT_OF_MEMORY, "the Java heap is full; lower memory_limit or raise -Xmx", e);
        } catch (StackOverflowError e) {
            close();
            throw new TufaException(SqlState.STATEMENT_TOO_COMPLEX, "the statement is nested too deeply; split it", e);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** Waits for a step that another thread is running, so that nothing is freed under a worker. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            cursor = null;
            lender = null;
            scope.close();
        }
    }
}
