package dev.tufa.adapter.parquet;

import dev.tufa.adapter.file.Damage;
import dev.tufa.adapter.file.FileStamp;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.adapter.parquet.page.Buffers;
import dev.tufa.adapter.parquet.page.FileRange;
import dev.tufa.adapter.parquet.page.ParsedFooters;
import dev.tufa.adapter.parquet.page.Thrift;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.MemoryPool;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * What the end of a file says of it, checked as far as that can be without reading pages.
 *
 * @param stamp the state of the file that this was read from
 * @param dataEnd where the footer starts
 */
record Footer(InputFile file, FileStamp stamp, FileMetaData metadata, FileSchema schema, long dataEnd, long rows) {
    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int MAGIC_BYTES = 4;
    private static final int TAIL_BYTES = Integer.BYTES + MAGIC_BYTES;

    static Footer read(InputFile file, ReadOptions options, MemoryPool memory) {
        FileStamp stamp = file.stamp();
        try (RandomAccessFile open = open(file, stamp);
                Buffers buffers = new Buffers(memory.reserve("the footer"), 1)) {
            long end = stamp.sizeBytes() - TAIL_BYTES;
            long start = end - length(open, stamp.sizeBytes());
            FileMetaData metadata = ParsedFooters.read(file, open, start, end, buffers);
            FileSchema schema = FileSchema.of(metadata.getSchema(), options);
            return new Footer(file, stamp, metadata, schema, start, countRows(metadata, schema));
        } catch (IOException e) {
            throw file.failure(e);
        } catch (TufaException e) {
            throw Place.of(file).blame(e);
        }
    }

    /** Opens the file, and throws if it is no longer the one that this footer describes. The caller closes it. */
    RandomAccessFile open() {
        try {
            return open(file, stamp);
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    private static RandomAccessFile open(InputFile file, FileStamp stamp) throws IOException {
        RandomAccessFile open = file.open();
        try {
            if (!file.stamp().equals(stamp)) {
                throw changed(file);
            }
            return open;
        } catch (TufaException e) {
            open.close();
            throw e;
        }
    }

    static TufaException changed(InputFile file) {
        return new TufaException(
                SqlState.IO_ERROR,
                "file '%s' changed while it was read; run the statement again".formatted(file.name()));
    }

    private static long length(RandomAccessFile open, long size) throws IOException {
        String head = magic(open, 0, size);
        String tail = magic(open, size - MAGIC_BYTES, size);
        if (tail.equals(ENCRYPTED_MAGIC)) {
            throw TufaException.unsupported("Parquet encryption");
        } else if (!head.equals(MAGIC)) {
            throw new TufaException(
                    SqlState.BAD_FILE_FORMAT,
                    size == 0 ? "it is empty" : "it does not start with " + MAGIC + ", so it has some other format");
        } else if (!tail.equals(MAGIC) || size < MAGIC_BYTES + TAIL_BYTES) {
            throw Damage.of("it does not end with " + MAGIC + ", so it is truncated or still being written");
        }
        open.seek(size - TAIL_BYTES);
        long length = Integer.toUnsignedLong(Integer.reverseBytes(open.readInt()));
        if (length > size - MAGIC_BYTES - TAIL_BYTES) {
            throw Damage.of("the footer claims " + length + " bytes, which is more than the file has");
        } else if (length > Thrift.MAX_BYTES) {
            throw new TufaException(
                    SqlState.OUT_OF_MEMORY,
                    "a footer of " + length + " bytes is too large for this Java heap; raise the JVM's -Xmx");
        }
        return length;
    }

    private static String magic(RandomAccessFile open, long offset, long size) throws IOException {
        byte[] magic = new byte[MAGIC_BYTES];
        if (size >= MAGIC_BYTES) {
            open.seek(offset);
            open.readFully(magic);
        }
        return new String(magic, StandardCharsets.ISO_8859_1);
    }

    /** Some writers leave the file's own count at zero, so the row groups decide. */
    private static long countRows(FileMetaData metadata, FileSchema schema) {
        List<Node.Leaf> leaves = schema.columns().stream()
                .flatMap(node -> node.leaves().stream())
                .toList();
        long rows = 0;
        for (RowGroup group : metadata.getRow_groups()) {
            rows += group.getNum_rows();
            if (group.getNum_rows() < 0 || rows < 0 || group.getColumnsSize() != schema.leafCount()) {
                throw Damage.of("a row group does not suit the schema");
            }
            leaves.forEach(leaf -> checkChunk(leaf, group));
        }
        return rows;
    }

    private static void checkChunk(Node.Leaf leaf, RowGroup group) {
        ColumnMetaData chunk = group.getColumns().get(leaf.index()).getMeta_data();
        if (chunk == null) {
            return;
        }
        boolean repeats = leaf.depth().repetition() > 0;
        long entries = chunk.getNum_values();
        if (chunk.getType() != leaf.element().getType()
                || (repeats ? entries < group.getNum_rows() : entries != group.getNum_rows())) {
            throw Damage.of("the field \"" + leaf.element().getName() + "\" does not suit its row group");
        }
    }

    /** Returns the chunk of a column that is not nested, if the footer describes it. */
    static @Nullable ColumnMetaData flatChunk(RowGroup group, Node column) {
        return column instanceof Node.Leaf leaf
                ? group.getColumns().get(leaf.index()).getMeta_data()
                : null;
    }

    /** Returns a leaf's chunk in a row group, or throws if it cannot be read. */
    static ColumnMetaData chunk(RowGroup group, Node.Leaf leaf) {
        ColumnChunk chunk = group.getColumns().get(leaf.index());
        if (chunk.isSetCrypto_metadata()) {
            throw TufaException.unsupported("Parquet encryption");
        } else if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
            throw TufaException.unsupported("a column chunk in another file");
        } else if (!chunk.isSetMeta_data()) {
            throw Damage.of("a column chunk has no description");
        }
        return chunk.getMeta_data();
    }

    /** Returns the bytes of a chunk. Writers put 0 for the offset of a page that they did not write. */
    FileRange range(ColumnMetaData chunk, RandomAccessFile open, Buffers buffers) {
        long data = chunk.getData_page_offset();
        long dictionary = chunk.getDictionary_page_offset();
        long start = dictionary >= MAGIC_BYTES && (dictionary < data || data == 0) ? dictionary : data;
        long length = chunk.getTotal_compressed_size();
        if (start < MAGIC_BYTES || start > dataEnd || length < 0) {
            throw Damage.of("a column chunk lies outside the file");
        }
        return new FileRange(file, open, start, start + Math.min(length, dataEnd - start), buffers);
    }
}
