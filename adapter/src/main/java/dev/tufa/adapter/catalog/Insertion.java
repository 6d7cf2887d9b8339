package dev.tufa.adapter.catalog;

import static com.google.common.base.Preconditions.checkState;

import dev.tufa.adapter.stored.Appender;
import dev.tufa.exec.table.Sink;
import java.util.function.LongSupplier;

/** One statement's write to a table. Nothing shows before {@link #commit}, and closing it without one aborts. */
public final class Insertion implements AutoCloseable {
    private final Appender appender;
    private final LongSupplier publish;
    private boolean open = true;

    Insertion(Appender appender, LongSupplier publish) {
        this.appender = appender;
        this.publish = publish;
    }

    /** Returns a sink for one worker, whose batches must have the table's columns, in its order and of its types. */
    public Sink newSink() {
        return appender.newSink();
    }

    /** Checks the primary key and publishes the rows, once every sink has finished. Returns how many there were. */
    public long commit() {
        checkState(open, "the insertion has ended");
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
        appender.close();
    }
}
