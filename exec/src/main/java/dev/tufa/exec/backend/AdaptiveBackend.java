package dev.tufa.exec.backend;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.ColumnBuilder;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/** The default backend: the heap, which is faster, unless the memory limit asks for more than the heap can give. */
public final class AdaptiveBackend implements Backend {
    static final String NAME = "adaptive";

    private final Backend chosen;

    public AdaptiveBackend(long memoryLimitBytes) {
        chosen = memoryLimitBytes > MemoryPool.heap().limitBytes() ? new ArrowBackend() : new HeapBackend();
    }

    /** Returns the backend that does the work. */
    public Backend chosen() {
        return chosen;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public ColumnBuilder builder(Type type, Owner owner) {
        return chosen.builder(type, owner);
    }

    @Override
    public Column copy(Type type, Column source, Owner owner) {
        return chosen.copy(type, source, owner);
    }

    @Override
    public Column constant(Type type, @Nullable Object value, int count, Owner owner) {
        return chosen.constant(type, value, count, owner);
    }

    @Override
    public Column adopt(Column column, Owner owner) {
        return chosen.adopt(column, owner);
    }

    @Override
    public boolean owns(Column column) {
        return chosen.owns(column);
    }

    @Override
    public boolean isOffHeap() {
        return chosen.isOffHeap();
    }

    @Override
    public long allocatedBytes() {
        return chosen.allocatedBytes();
    }
}
