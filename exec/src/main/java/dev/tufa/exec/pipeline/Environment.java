package dev.tufa.exec.pipeline;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.memory.MemoryPool;
import java.nio.file.Path;

/** The resources and settings that a query runs with. */
public record Environment(Backend backend, MemoryPool memory, Path tempDirectory, int threads, Tuning tuning) {}
