package dev.tufa.exec.pipeline;

/** Measures for how long more than one thread works on a statement. The rest of its time is serial. Thread-safe. */
public final class Overlap {
    /** Until someone asks, workers take no lock. */
    private volatile boolean measuring;

    /** The statement's own thread counts from the start. */
    private int working = 1;

    private long sinceNanos;
    private long nanos;

    /** Starts from zero. No other thread may be at work on the statement. */
    public synchronized void measure() {
        measuring = true;
        nanos = 0;
    }

    void threadStarts() {
        if (measuring) {
            change(1);
        }
    }

    void threadStops() {
        if (measuring) {
            change(-1);
        }
    }

    private synchronized void change(int threads) {
        long now = System.nanoTime();
        nanos += working > 1 ? now - sinceNanos : 0;
        sinceNanos = now;
        working += threads;
    }

    /** Returns the length of the overlaps that have ended. */
    public synchronized long nanos() {
        return nanos;
    }
}
