package dev.tufa.adapter.file;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tufa.exec.type.Schema;
import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a format has learnt about one file. It holds for as long as the file's {@link FileStamp} does.
 *
 * @param schema columns whose names differ in more than letter case
 * @param options everything that reading needs; the format may add entries of its own
 * @param untyped columns that hold only NULLs, and so may take their type from other files
 * @param details whatever else the format wants back when the file is opened: immutable, and compared by value
 */
public record FileDescription(
        Schema schema,
        long estimatedRows,
        FileOptions options,
        Set<Integer> untyped,
        @Nullable Serializable details) implements Serializable {
    private static final int MOST_CACHED_COLUMNS = 200_000;

    public FileDescription {
        untyped = Set.copyOf(untyped);
    }

    public FileDescription(Schema schema, long estimatedRows, FileOptions options) {
        this(schema, estimatedRows, options, Set.of());
    }

    public FileDescription(Schema schema, long estimatedRows, FileOptions options, Set<Integer> untyped) {
        this(schema, estimatedRows, options, untyped, null);
    }

    /** Returns an empty cache, bounded by the columns that it holds and by the heap. */
    public static <K> Cache<K, FileDescription> newCache() {
        return CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(MOST_CACHED_COLUMNS)
                .weigher((K key, FileDescription found) -> 4 + found.schema().size())
                .softValues()
                .build();
    }

    /** Returns this description with other types for the same columns. */
    public FileDescription withSchema(Schema retyped) {
        return new FileDescription(retyped, estimatedRows, options, untyped, details);
    }

    /** Whether another description differs from this one in nothing but its estimate. */
    boolean readsAs(FileDescription other) {
        return equals(new FileDescription(other.schema, estimatedRows, other.options, other.untyped, other.details));
    }
}
