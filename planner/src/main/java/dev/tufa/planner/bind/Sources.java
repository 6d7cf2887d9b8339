package dev.tufa.planner.bind;

import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.fileset.FileSet;
import dev.tufa.exec.pipeline.Cancellation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the names in a statement resolved to. Its plan holds for as long as these do. */
public final class Sources {
    private static final int GROWTH_FACTOR = 4;

    /** Below this many rows, any plan is as good as another. */
    private static final long FEW_ROWS = 16;

    private final Map<QualifiedName, @Nullable Definition> meanings = new HashMap<>();
    private final IdentityHashMap<TableDefinition, Long> rowCounts = new IdentityHashMap<>(2);
    private final List<FileSet> files = new ArrayList<>();

    /** Records what a name stood for, if anything: a new table may hide one in a later schema. */
    void add(QualifiedName name, @Nullable Definition meaning) {
        meanings.put(name, meaning);
    }

    void add(TableDefinition table, long rowCount) {
        rowCounts.put(table, rowCount);
    }

    void add(FileSet file) {
        files.add(file);
    }

    public int fileCount() {
        return files.isEmpty() ? 0 : files.stream().mapToInt(FileSet::fileCount).sum();
    }

    /** Whether every name still means the same, and no table has grown or shrunk fourfold. */
    public boolean holdIn(Snapshot snapshot, Cancellation cancellation) {
        for (Map.Entry<QualifiedName, @Nullable Definition> meaning : meanings.entrySet()) {
            Definition planned = meaning.getValue();
            if (!Definition.servesFor(snapshot.find(meaning.getKey()), planned)) {
                return false;
            }
            Long rows = rowCounts.get(planned);
            if (planned != null
                    && rows != null
                    && differ(rows, snapshot.table(planned.name()).rowCount())) {
                return false;
            }
        }
        return files.isEmpty() || files.stream().allMatch(set -> set.isCurrent(cancellation));
    }

    private static boolean differ(long a, long b) {
        return Math.max(a, b) >= GROWTH_FACTOR * Math.max(FEW_ROWS, Math.min(a, b));
    }
}
