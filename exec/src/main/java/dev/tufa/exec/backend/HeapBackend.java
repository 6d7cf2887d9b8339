package dev.tufa.exec.backend;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Origin;
import dev.tufa.exec.memory.Owner;

/**
 * Keeps columns in Java arrays: the reference backend. It has no state, so every instance owns every heap column, and
 * a column stays readable after its owner is released.
 */
public final class HeapBackend extends StoringBackend {
    static final String NAME = "heap";

    public HeapBackend() {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    Storage storage(Owner owner) {
        return new HeapStorage(owner.workspace());
    }

    @Override
    public boolean owns(Column column) {
        Origin origin = column.origin();
        return origin != null && origin.backend() instanceof HeapBackend;
    }

    @Override
    public Column adopt(Column column, Owner owner) {
        return owns(column) ? column : copy(column.type(), column, owner);
    }

    @Override
    public long allocatedBytes() {
        return 0;
    }
}
