package dev.tufa.adapter.stored;

import com.google.common.io.ByteStreams;
import dev.tufa.exec.type.Schema;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A version of a table as bytes, whole or as its difference from an earlier one. The values stay in the chunks' blocks,
 * which an image only names, so rebuilding a version reads no file. docs/segments.md gives the layout.
 */
public final class TableImage {
    private final byte[] bytes;
    private final Set<Long> files;

    TableImage(byte[] bytes, Set<Long> files) {
        this.bytes = bytes;
        this.files = Set.copyOf(files);
    }

    /**
     * Describes a version. The size of a difference depends on what changed, and not on the table's.
     *
     * @param before any version of any table, or null to describe the whole
     * @param inlineBytes how many bytes of blocks that are in no file yet may go into the image. The other such blocks
     *     are written to the storage's files
     */
    public static TableImage between(
            @Nullable StoredTable before, StoredTable after, Storage storage, int inlineBytes) {
        boolean comparable = before != null && before.schema().equals(after.schema());
        return new ImageWriter(storage.files(), inlineBytes).write(comparable ? before : null, after);
    }

    /**
     * Rebuilds a version, which the caller holds. The caller has checked the bytes.
     *
     * @param before the version that the image was made against. If there was none, any version may lend the chunks
     *     whose extents are named again, so that those stay loaded
     */
    public static StoredTable rebuild(
            byte[] bytes, @Nullable StoredTable before, Schema schema, List<Key> keys, Storage storage) {
        try (ImageReader reader = new ImageReader(schema, ByteStreams.newDataInput(bytes), storage)) {
            return reader.read(before, keys);
        }
    }

    /** Returns the image, which the caller must not change. */
    public byte[] bytes() {
        return bytes;
    }

    /** Returns the files that the image names, which must be synced before it is. */
    public Set<Long> files() {
        return files;
    }
}
