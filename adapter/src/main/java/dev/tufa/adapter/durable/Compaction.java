package dev.tufa.adapter.durable;

import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.stored.Storage;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Empties the data files that are mostly dead or very small, so that the next manifest need not name them. */
record Compaction(Folder folder, FileUse use, Limits limits, Storage storage) {
    /** What must stay free beside the copies, since only a new manifest lets their originals go. */
    private static final long SPARE_BYTES = 16 << 20;

    /** Copies a version's chunks out of each file in which less than {@code liveShare} is still needed. */
    void run(Snapshot version, double liveShare) {
        Set<Long> chosen = filesToEmpty(liveShare);
        for (Definition definition : Changes.lasting(version)) {
            if (definition instanceof TableDefinition && !chosen.isEmpty()) {
                move(version.table(definition.name()), chosen);
            }
        }
    }

    private Set<Long> filesToEmpty(double liveShare) {
        Set<Long> chosen = new HashSet<>();
        long roomBytes = folder.freeBytes() - SPARE_BYTES;
        for (Map.Entry<FileId, Long> file : use.liveBytes().entrySet()) {
            long liveBytes = file.getValue();
            long size = folder.size(file.getKey().name());
            if ((size < limits.smallFileBytes() || liveBytes < liveShare * size) && liveBytes <= roomBytes) {
                chosen.add(file.getKey().word());
                roomBytes -= liveBytes;
            }
        }
        return chosen;
    }

    private void move(StoredTable table, Set<Long> outOf) {
        try {
            table.moveChunks(outOf::contains, storage);
        } catch (TufaException e) {
            // A damaged chunk stays where it is and fails whoever reads it. The other tables still need checkpoints.
            if (e.state() != SqlState.DATA_CORRUPTED) {
                throw e;
            }
        }
    }
}
