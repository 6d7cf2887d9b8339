package dev.tufa.planner.session;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tufa.planner.bind.Sources;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** A database's recent plans. Each use checks that a plan still holds in its own snapshot. */
final class PlanCache {
    /** A plan takes memory in proportion to its text, and some whatever the text. */
    private static final int MAX_CHARACTERS = 1 << 20;

    private static final int CHARACTERS_PER_ENTRY = 1 << 10;
    private static final int CHARACTERS_PER_FILE = 8;

    /** Everything besides the catalog that a plan depends on. */
    record Key(
            String sql,
            List<RelDataType> parameterTypes,
            List<String> searchPath,
            long functionsVersion,
            @Nullable Object disabledRewrites) {}

    private record Entry(Command command, Sources sources) {}

    private final Cache<Key, Entry> entries = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            // Plans are outside the memory budget, and a view can make a large one of a short text.
            .softValues()
            .maximumWeight(MAX_CHARACTERS)
            .weigher((Key key, Entry entry) -> CHARACTERS_PER_ENTRY
                    + key.sql().length()
                    + CHARACTERS_PER_FILE * entry.sources().fileCount())
            .build();

    @Nullable
    Command find(Key key, Execution execution) {
        Entry entry = entries.getIfPresent(key);
        if (entry == null
                || (entry.sources().fileCount() > 0 && !execution.settings().fileAccess())) {
            return null;
        }
        return entry.sources().holdIn(execution.snapshot(), execution.cancellation()) ? entry.command() : null;
    }

    void put(Key key, Command command, Sources sources) {
        entries.put(key, new Entry(command, sources));
    }
}
