package dev.tufa.adapter.arrow;

import dev.tufa.adapter.file.Damage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Guards the reading of metadata: a flatbuffer checks nothing itself but the bounds of its array. */
final class Flatbuffers {
    private Flatbuffers() {}

    /** Runs code that follows a flatbuffer's offsets. */
    static <T> T follow(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw Damage.of("the metadata is malformed", e);
        }
    }

    static <T> T required(@Nullable T part, String what) {
        if (part == null) {
            throw Damage.of("the metadata lacks " + what);
        }
        return part;
    }
}
