package dev.tufa.exec.backend.contract;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.ColumnBuilder;
import dev.tufa.exec.column.Origin;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A third-party backend at its smallest, registered as the service {@code list}: a column is a list of boxed cells. It
 * counts what it builds, and acts as if it freed a column with its owner, so that a leak or a late read shows.
 */
public final class ListBackend implements Backend {
    private static final long CELL_BYTES = 16;

    private final AtomicLong builtColumns = new AtomicLong();
    private final AtomicLong builtValues = new AtomicLong();
    private final AtomicLong allocated = new AtomicLong();

    public ListBackend() {}

    @Override
    public String name() {
        return "list";
    }

    @Override
    public ColumnBuilder builder(Type type, Owner owner) {
        return new Builder(type, owner);
    }

    @Override
    public long allocatedBytes() {
        return allocated.get();
    }

    public long builtColumns() {
        return builtColumns.get();
    }

    public long builtValues() {
        return builtValues.get();
    }

    private final class Builder implements ColumnBuilder {
        private final Type type;
        private final Owner owner;
        private final List<@Nullable Object> cells = new ArrayList<>();

        Builder(Type type, Owner owner) {
            this.type = type;
            this.owner = owner;
        }

        @Override
        public Type type() {
            return type;
        }

        @Override
        public int count() {
            return cells.size();
        }

        @Override
        public void appendPhysical(@Nullable Object cell) {
            cells.add(Cells.checkForm(type, cell));
        }

        @Override
        public Column finish() {
            if (cells.contains(null)) {
                Cells.checkNullAllowed(type);
            }
            Column column = new ListColumn(type, cells, new Origin(ListBackend.this, owner));
            long bytes = column.memorySize();
            owner.onRelease(() -> allocated.addAndGet(-bytes));
            allocated.addAndGet(bytes);
            builtColumns.incrementAndGet();
            builtValues.addAndGet(cells.size());
            return column;
        }
    }

    private record ListColumn(Type type, List<@Nullable Object> cells, Origin origin) implements Column {
        @Override
        public int count() {
            return cells.size();
        }

        @Override
        public @Nullable Object at(int position) {
            origin.owner().checkOpen();
            return cells.get(position);
        }

        @Override
        public long memorySize() {
            return CELL_BYTES * (cells.size() + 1);
        }
    }
}
