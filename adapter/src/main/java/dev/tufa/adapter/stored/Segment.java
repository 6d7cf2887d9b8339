package dev.tufa.adapter.stored;

import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import java.util.function.IntFunction;

/** Consecutive rows of a table, as one chunk for each column. Immutable: deleting rows makes another segment. */
final class Segment {
    private final Chunk[] chunks;
    private final SegmentRows rows;
    private final MemoryPool memory;
    private final long expandedBytes;
    private final Owner owner = new Owner();

    /** Takes over one hold of each chunk that {@code source} gives. The caller holds the new segment. */
    Segment(int columnCount, IntFunction<Chunk> source, SegmentRows rows, MemoryPool memory) {
        this.chunks = new Chunk[columnCount];
        this.rows = rows;
        this.memory = memory;
        long bytes = 0;
        try (owner) {
            if (rows.memorySize() > 0) {
                Reservation reservation = memory.reserve("the record of a table's deleted rows");
                owner.onRelease(reservation::close);
                reservation.resize(rows.memorySize());
            }
            for (int column = 0; column < columnCount; column++) {
                Chunk chunk = source.apply(column);
                owner.onRelease(chunk.owner()::close);
                chunks[column] = chunk;
                bytes += Long.BYTES * chunk.summary().rows() + chunk.summary().textBytes();
            }
            owner.pin();
        }
        expandedBytes = bytes * rows.liveCount() / rows.count();
    }

    /** Returns a segment of the same chunks, which the caller holds. */
    Segment withRows(SegmentRows newRows) {
        return new Segment(chunks.length, this::pinChunk, newRows, memory);
    }

    /** Returns a segment of the same rows, which the caller holds. It takes over one hold of each chunk. */
    Segment withChunks(int columnCount, IntFunction<Chunk> source) {
        return new Segment(columnCount, source, rows, memory);
    }

    SegmentRows rows() {
        return rows;
    }

    /** Returns the number of rows that are not deleted. */
    int rowCount() {
        return rows.liveCount();
    }

    /** Returns about what the values take as vectors of words and plain text. */
    long expandedBytes() {
        return expandedBytes;
    }

    int columnCount() {
        return chunks.length;
    }

    Chunk chunk(int column) {
        return chunks[column];
    }

    /** Returns a chunk, with one more hold for the caller. */
    Chunk pinChunk(int column) {
        chunks[column].owner().pin();
        return chunks[column];
    }

    Owner owner() {
        return owner;
    }
}
