package dev.tufa.exec.pipeline;

/** Measures for how long more than one thread works on a statement. The rest of its time is serial. Thread-safe. */
public final class Overlap {
    /** The statement's own thread counts from the start. */
    private int working = 1;

    private long sinceNanos;
    private long nanos;

    synchronized void threadStarts() {
        if (++working == 2) {
            sinceNanos = System.nanoTime();
        }
    }

    synchronized void threadStops() {
        if (working-- == 2) {
            nanos += System.nanoTime() - sinceNanos;
        }
    }

    /** Returns the length of the overlaps that have ended. */
    public synchronized long nanos() {
        return nanos;
    }
}
