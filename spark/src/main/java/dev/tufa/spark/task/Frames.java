package dev.tufa.spark.task;

import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A sequence of frames, read once. */
public interface Frames {
    /** Returns the next frame, or null after the last. */
    byte @Nullable [] next();

    static Frames of(List<byte[]> frames) {
        Iterator<byte[]> each = frames.iterator();
        return () -> each.hasNext() ? each.next() : null;
    }

    /** Returns {@code count} sequences in turn, each made when it is reached. */
    static Frames concat(int count, IntFunction<Frames> sequences) {
        return new Frames() {
            private int begun;
            private Frames current = () -> null;

            @Override
            public byte @Nullable [] next() {
                byte[] frame = current.next();
                while (frame == null && begun < count) {
                    current = sequences.apply(begun++);
                    frame = current.next();
                }
                return frame;
            }
        };
    }
}
