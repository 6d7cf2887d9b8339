package dev.tufa.planner.bind;

import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.file.FileSource;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** What the names in a statement resolved to. Its plan holds for as long as these do. */
public final class Sources {
    private static final int GROWTH_FACTOR = 4;

    /** Below this many rows, any plan is as good as another. */
    private static final long FEW_ROWS = 16;

    private final List<Definition> definitions = new ArrayList<>();
    private final IdentityHashMap<TableDefinition, Long> rowCounts = new IdentityHashMap<>(2);
    private final List<FileSource> files = new ArrayList<>();

    /** Records a view, or a table whose size does not matter to the plan. */
    public void add(Definition definition) {
        definitions.add(definition);
    }

    void add(TableDefinition table, long rowCount) {
        add(table);
        rowCounts.put(table, rowCount);
    }

    void add(FileSource file) {
        files.add(file);
    }

    public boolean includeFiles() {
        return !files.isEmpty();
    }

    /** Whether every name still means the same, and no table has grown or shrunk fourfold. */
    public boolean holdIn(Snapshot snapshot) {
        for (Definition definition : definitions) {
            if (!snapshot.holds(definition)) {
                return false;
            }
            Long planned = rowCounts.get(definition);
            if (planned != null
                    && differ(planned, snapshot.table(definition.name()).rowCount())) {
                return false;
            }
        }
        return files.stream().allMatch(FileSource::isCurrent);
    }

    private static boolean differ(long a, long b) {
        return Math.max(a, b) >= GROWTH_FACTOR * Math.max(FEW_ROWS, Math.min(a, b));
    }
}
