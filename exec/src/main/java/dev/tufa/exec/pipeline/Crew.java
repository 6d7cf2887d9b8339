package dev.tufa.exec.pipeline;

import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The workers of one pipeline. One of few rows is most often over before a second worker would have paid for its waking,
 * its operators and the merging of its sink. So the caller begins it alone, and calls for help once it proves slow.
 * After a long pipeline of the same query it calls at once, since the helpers are awake.
 */
final class Crew {
    private static final long HEAD_START_NANOS = 1_000_000;

    private final Context context;
    private final Pipeline pipeline;
    private final Progress.Step step;
    private final int size;
    private final IntConsumer equip;
    private final long startNanos = System.nanoTime();

    /** Only the caller changes these, and before any helper is at work. */
    private boolean alone;

    private @Nullable Workers round;

    /** {@code equip} is told on the calling thread how many workers there are, before they begin. */
    Crew(Context context, Pipeline pipeline, IntConsumer equip) {
        this.context = context;
        this.pipeline = pipeline;
        this.step = context.scope().cancellation().progress().begin(pipeline);
        this.size = pipeline.usefulWorkers(context.scope().environment());
        this.equip = equip;
        if (!pipeline.isShort(context.tuning())) {
            context.scope().markLarge();
        }
        this.alone = size > 1 && !context.scope().isLarge();
        equip.accept(alone ? 1 : size);
    }

    Driver newDriver() {
        return new Driver(context, pipeline, rows -> {
            step.advance(rows);
            callHelpIfSlow();
        });
    }

    /** Runs a task for each worker, and waits for them. Their time belongs to the pipeline's own operators. */
    void run(IntConsumer task) {
        round = new Workers(context.scope(), size, worker -> {
            if (worker == 0 || !alone) {
                task.accept(worker);
            }
        });
        if (!alone) {
            round.callHelp();
        }
        round.finish();
    }

    /** Tasks call this between batches. */
    void callHelpIfSlow() {
        if (alone && round != null && System.nanoTime() - startNanos > HEAD_START_NANOS) {
            equip.accept(size);
            alone = false;
            round.callHelp();
        }
    }
}
