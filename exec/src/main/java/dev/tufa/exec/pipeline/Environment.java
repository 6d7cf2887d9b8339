package dev.tufa.exec.pipeline;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.disk.TempSpace;
import dev.tufa.exec.memory.MemoryPool;
import java.nio.file.Path;

/** The resources and settings that a query runs with. */
public record Environment(Backend backend, MemoryPool memory, TempSpace tempSpace, int threads, Tuning tuning) {
    /** A worker has buffers that it cannot spill, and scratch that is not reserved at all. */
    private static final long BYTES_PER_WORKER = 16 << 20;

    private static final int WORKERS_IN_ANY_BUDGET = 4;

    /** Takes no more threads than the budget has room for. */
    public Environment {
        threads = (int) Math.min(threads, Math.max(WORKERS_IN_ANY_BUDGET, memory.limitBytes() / BYTES_PER_WORKER));
    }

    /** Makes an environment whose temporary files have no limit but the disk's. */
    public Environment(Backend backend, MemoryPool memory, Path tempDirectory, int threads, Tuning tuning) {
        this(backend, memory, new TempSpace(tempDirectory), threads, tuning);
    }
}
