package dev.tufa.exec.span;

import dev.tufa.exec.column.Vector;
import java.util.function.Supplier;

/** Computes one aggregate over the frames of one chunk. */
public interface FrameValues {
    /**
     * Returns each frame's value, in parts: every call of the supplier gives those of one or more further frames. All
     * parts are taken before the next frames are given, which lie no earlier in the chunk.
     */
    Supplier<Vector> over(Frames frames);
}
