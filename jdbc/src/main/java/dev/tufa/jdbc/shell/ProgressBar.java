package dev.tufa.jdbc.shell;

import dev.tufa.exec.pipeline.Progress;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Shows how far a long statement has come, on a line of the terminal that is wiped before anything else is printed. */
final class ProgressBar implements AutoCloseable {
    private static final long DELAY_MILLIS = 700;
    private static final long PERIOD_MILLIS = 100;
    private static final int CELLS = 20;
    private static final String WIPE = "\r\033[K";

    private final Progress progress;
    private final long startNanos = System.nanoTime();
    private final CountDownLatch closed = new CountDownLatch(1);
    private boolean drawn;

    private ProgressBar(Progress progress) {
        this.progress = progress;
    }

    static ProgressBar start(Progress progress) {
        ProgressBar bar = new ProgressBar(progress);
        Thread thread = new Thread(bar::run, "tufa-progress");
        thread.setDaemon(true);
        thread.start();
        return bar;
    }

    private void run() {
        try {
            for (long wait = DELAY_MILLIS; !closed.await(wait, TimeUnit.MILLISECONDS); wait = PERIOD_MILLIS) {
                draw();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void draw() {
        if (closed.getCount() > 0) {
            Progress.Step step = progress.current();
            double fraction = step.fraction();
            int full = (int) (fraction * CELLS);
            String stage = step.number() == 0
                    ? "preparing"
                    : String.format(
                            Locale.ROOT,
                            "step %d [%s%s] %3d%%",
                            step.number(),
                            "#".repeat(full),
                            ".".repeat(CELLS - full),
                            (int) (fraction * 100));
            System.out.printf(Locale.ROOT, "%s%s  %.1f s", WIPE, stage, (System.nanoTime() - startNanos) / 1e9);
            System.out.flush();
            drawn = true;
        }
    }

    @Override
    public synchronized void close() {
        closed.countDown();
        if (drawn) {
            System.out.print(WIPE);
            System.out.flush();
            drawn = false;
        }
    }
}
