package dev.tufa.planner.session;

import dev.tufa.adapter.catalog.Catalog;
import dev.tufa.adapter.catalog.Journal;
import dev.tufa.adapter.durable.DurableCatalog;
import dev.tufa.adapter.durable.FolderLocks;
import dev.tufa.adapter.stored.Storage;
import dev.tufa.exec.backend.Backends;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.disk.TempSpace;
import dev.tufa.exec.memory.MemoryPool;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a database's tables live in.
 *
 * @param memory the whole budget
 * @param queryMemory the part of it that running queries hold
 * @param durable the catalog's folder, or null for a database in memory
 */
record Resources(
        Backend backend,
        MemoryPool memory,
        MemoryPool queryMemory,
        Catalog catalog,
        @Nullable DurableCatalog durable) {
    static final String DEFAULT_BACKEND = "adaptive";

    static Resources open(@Nullable Path folder, Settings settings, TempSpace tempSpace) {
        long heapShare = MemoryPool.heap().limitBytes();
        long limit = settings.get(Setting.MEMORY_LIMIT, heapShare);
        Object choice = settings.<Object>get(Setting.BACKEND, DEFAULT_BACKEND);
        Backend backend = choice instanceof Backend given ? given : Backends.named(choice.toString(), limit);
        MemoryPool memory = backend.isOffHeap() && limit > heapShare
                ? MemoryPool.withLimit(limit)
                : MemoryPool.heap().child(limit);
        // Hash tables and sort runs are on the heap whatever the backend.
        MemoryPool queryMemory = memory.sharedWith(MemoryPool.heap());
        Storage storage = new Storage(backend, memory, settings.tuning(), tempSpace);
        if (folder == null) {
            return new Resources(backend, memory, queryMemory, new Catalog(storage, Journal.NONE), null);
        }
        DurableCatalog durable = DurableCatalog.open(folder, new FolderLocks(folder), storage, !settings.readOnly());
        return new Resources(backend, memory, queryMemory, durable.catalog(), durable);
    }
}
