package dev.tufa.adapter.stored;

/** Where the block of one chunk lies in a durable database's {@link ChunkFiles}. */
public record Extent(long file, long offset, int length) {}
