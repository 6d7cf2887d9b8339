package dev.tufa.exec.pipeline;

import dev.tufa.exec.disk.TempFile;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Workspace;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What the operators of one running query share. Closing it, after the workers have stopped, releases everything. */
public final class QueryScope implements AutoCloseable {
    private final Environment environment;
    private final long memoryLimitBytes;
    private final Bindings bindings;
    private final Cancellation cancellation;
    private final Owner owner = new Owner();
    private final Workspace workspace = new Workspace();
    private final TempFile spillFile;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile boolean large;

    public QueryScope(Environment environment, Bindings bindings, Cancellation cancellation) {
        this.environment = environment;
        this.memoryLimitBytes = environment.memory().limitBytes();
        this.bindings = bindings.cancelledBy(cancellation::check);
        this.cancellation = cancellation;
        this.spillFile = new TempFile(environment.tempSpace());
        owner.onRelease(spillFile::close);
        owner.onRelease(workspace::close);
    }

    /** Returns the context for one operator, which errors will call by {@code name}. */
    public Context context(String name, Profile profile) {
        return new Context(this, name, profile);
    }

    Environment environment() {
        return environment;
    }

    long memoryLimitBytes() {
        return memoryLimitBytes;
    }

    public Bindings bindings() {
        return bindings;
    }

    public Overlap overlap() {
        return cancellation.progress().overlap();
    }

    Cancellation cancellation() {
        return cancellation;
    }

    Owner owner() {
        return owner;
    }

    Workspace workspace() {
        return workspace;
    }

    TempFile spillFile() {
        return spillFile;
    }

    /** Whether the query has had a long pipeline, for which its helpers were woken. */
    boolean isLarge() {
        return large;
    }

    void markLarge() {
        large = true;
    }

    /** Records the first failure, which then stops the other workers. */
    void fail(Throwable cause) {
        failure.compareAndSet(null, cause);
    }

    void throwIfFailed() {
        Throwable cause = failure.get();
        if (cause != null) {
            com.google.common.base.Throwables.throwIfUnchecked(cause);
        }
    }

    @Override
    public void close() {
        owner.close();
    }
}
