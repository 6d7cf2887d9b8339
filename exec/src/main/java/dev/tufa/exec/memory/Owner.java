package dev.tufa.exec.memory;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;

/**
 * The reference-counted owner of some buffers: a segment, a query or a result batch. It starts with one hold; each
 * {@link #pin} adds one, and each {@link #close} gives one up. The last frees the buffers. Thread-safe.
 */
public final class Owner implements AutoCloseable {
    private final List<Runnable> releases = new ArrayList<>(0);
    private final Workspace workspace;
    private volatile int holds = 1;

    public Owner() {
        this(Workspace.NONE);
    }

    /** Makes an owner whose heap buffers come from a workspace. It must be released before that is closed. */
    public Owner(Workspace workspace) {
        this.workspace = workspace;
    }

    public Workspace workspace() {
        return workspace;
    }

    public synchronized Owner pin() {
        checkOpen();
        holds = holds + 1;
        return this;
    }

    /** Runs {@code release} when the last hold is given up, before anything that was registered earlier. */
    public synchronized void onRelease(Runnable release) {
        checkOpen();
        releases.add(release);
    }

    public void checkOpen() {
        checkState(holds > 0, "these buffers have been released");
    }

    @Override
    public void close() {
        synchronized (this) {
            checkOpen();
            holds = holds - 1;
            if (holds > 0) {
                return;
            }
        }
        Lists.reverse(releases).forEach(Runnable::run);
        releases.clear();
    }
}
