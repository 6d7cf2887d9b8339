package dev.tufa.adapter.stored;

import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;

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
            // A short segment is soon merged with others, so it counts for no more than a byte for each value.
            long overhead = (long) columnCount * Math.min(Chunk.OVERHEAD_BYTES, rows.count());
            Reservation reservation = memory.reserve("the record of a table's segments");
            owner.onRelease(reservation::close);
            reservation.resize(rows.memorySize() + overhead);
            for (int column = 0; column < columnCount; column++) {
                Chunk chunk = source.apply(column);
                owner.onRelease(chunk.owner()::close);
                chunks[column] = chunk;
                bytes += chunk.summary().expandedBytes();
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

    /** Whether this is {@code other} with some more of its rows deleted, or none. */
    boolean onlyLacksRowsOf(Segment other) {
        return Arrays.equals(chunks, other.chunks) && rows.isPartOf(other.rows);
    }

    /**
     * Moves the chosen chunks to new places. If their blocks have no more than {@code inlineBytes} in all, it returns
     * those instead.
     */
    List<byte[]> writeChunks(Predicate<Chunk> chosen, ChunkFiles files, int inlineBytes) {
        List<Chunk> moving = Arrays.stream(chunks).filter(chosen).toList();
        List<byte[]> blocks = moving.stream().map(Chunk::toBlock).toList();
        if (blocks.stream().mapToLong(block -> block.length).sum() <= inlineBytes) {
            return blocks;
        }
        List<Place> places = Place.write(files, blocks);
        for (int i = 0; i < places.size(); i++) {
            moving.get(i).moveTo(places.get(i));
        }
        return List.of();
    }

    /** Returns the places of the chunks that are in a durable database's files, each with its chunk. */
    Map<Place, Chunk> durablePlaces() {
        Map<Place, Chunk> places = new LinkedHashMap<>();
        for (Chunk chunk : chunks) {
            Place place = chunk.durablePlace();
            if (place != null) {
                places.put(place, chunk);
            }
        }
        return places;
    }

    MemoryPool memory() {
        return memory;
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
