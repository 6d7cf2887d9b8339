package dev.tufa.adapter.stored;

import dev.tufa.exec.memory.Owner;
import java.util.function.IntFunction;

/** Consecutive rows of a table, as one chunk for each column. Immutable. */
final class Segment {
    private final Chunk[] chunks;
    private final long expandedBytes;
    private final Owner owner = new Owner();

    /** Takes over one hold of each chunk that {@code source} gives. The caller holds the new segment. */
    Segment(int columnCount, IntFunction<Chunk> source) {
        chunks = new Chunk[columnCount];
        long bytes = 0;
        try (owner) {
            for (int column = 0; column < columnCount; column++) {
                Chunk chunk = source.apply(column);
                owner.onRelease(chunk.owner()::close);
                chunks[column] = chunk;
                bytes += Long.BYTES * chunk.summary().rows() + chunk.summary().textBytes();
            }
            owner.pin();
        }
        expandedBytes = bytes;
    }

    int rowCount() {
        return chunks[0].column().count();
    }

    /** Returns about what the values take as vectors of words and plain text. */
    long expandedBytes() {
        return expandedBytes;
    }

    Chunk chunk(int column) {
        return chunks[column];
    }

    Owner owner() {
        return owner;
    }
}
