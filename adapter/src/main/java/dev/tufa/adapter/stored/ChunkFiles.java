package dev.tufa.adapter.stored;

import java.util.List;

/**
 * The files that hold a durable database's chunks. A file without holds is needed by no snapshot, transaction or
 * statement of this process. Thread-safe.
 */
public interface ChunkFiles {
    /** Writes the blocks of one segment, without syncing them. Each extent that it returns has one hold. */
    List<Extent> write(List<byte[]> blocks);

    /** Returns the bytes of an extent that is held. The caller checks them. */
    byte[] read(Extent extent);

    /** Adds a hold. */
    void hold(Extent extent);

    /** Gives up a hold. It must not reserve memory, nor wait for a writer's turn. */
    void release(Extent extent);

    /** Returns the name by which errors call a file. */
    String nameOf(long file);
}
