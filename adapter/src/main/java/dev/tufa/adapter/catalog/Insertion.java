package dev.tufa.adapter.catalog;

import static com.google.common.base.Preconditions.checkState;

import dev.tufa.adapter.stored.Write;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.table.Sink;
import java.util.BitSet;
import java.util.function.LongSupplier;

/** One statement's write to a table. Nothing shows before {@link #commit}, and closing it without one aborts. */
public final class Insertion implements AutoCloseable {
    private final Write write;
    private final LongSupplier publish;
    private boolean open = true;

    Insertion(Write write, LongSupplier publish) {
        this.write = write;
        this.publish = publish;
    }

    /** Returns a sink for one worker, whose batches must start with the table's columns, in order and of its types. */
    public Sink newSink() {
        return write.newSink();
    }

    /** Returns a sink for the new versions of rows; see {@link Write#newUpdateSink}. */
    public Sink newUpdateSink(BitSet kept) {
        return write.newUpdateSink(kept);
    }

    /** Marks rows for deletion; see {@link Write#delete}. */
    public int delete(Vector ids, int[] accepted) {
        return write.delete(ids, accepted);
    }

    /** Checks the keys and publishes the change, once every sink has finished. Returns how much the table grew. */
    public long commit() {
        checkState(open, "the write has ended");
        try {
            return publish.getAsLong();
        } finally {
            close();
        }
    }

    /** Frees whatever was not committed. The workers must have stopped. */
    @Override
    public void close() {
        open = false;
        write.close();
    }
}
