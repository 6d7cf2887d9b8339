package dev.tufa.exec.aggregate;

import dev.tufa.exec.pipeline.Context;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Sinks whose arrays have grown to the size of one part of a merge, and serve the next. Thread-safe. */
final class IdleSinks {
    private final Context context;
    private final Grouping grouping;
    private final Queue<GroupSink> idle = new ConcurrentLinkedQueue<>();

    IdleSinks(Context context, Grouping grouping) {
        this.context = context;
        this.grouping = grouping;
    }

    /** Returns an empty sink for partial states. */
    GroupSink take() {
        GroupSink used = idle.poll();
        if (used == null) {
            return new GroupSink(context, grouping, 1);
        }
        used.clear();
        return used;
    }

    void add(GroupSink sink) {
        idle.add(sink);
    }

    void release() {
        idle.forEach(GroupSink::release);
    }
}
