package dev.tufa.adapter.parquet.write;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.FileWriter;
import dev.tufa.adapter.file.Option;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageWriteStore;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;

/** Writes one Parquet file, with statistics, page indexes and page checksums. */
public final class ParquetWriter implements FileWriter {
    public static final List<Option> OPTIONS = List.of(Option.of("compression", "codec"), Option.of("row_group_size"));

    /** Two of Tufa's segments, and what DuckDB writes too. */
    private static final int ROW_GROUP_ROWS = 122_880;

    /** Longer text is cut in statistics, to a bound that still holds. */
    private static final int BOUND_BYTES = 64;

    /** About what parquet-java holds of a chunk's statistics and indexes, with their copy as the footer is written. */
    private static final long FOOTER_BYTES_PER_CHUNK = 1200;

    private final Schema columns;
    private final MessageType schema;
    private final CompressionCodecName codec;
    private final int rowGroupRows;
    private final FileContext context;
    private final StreamFile stream;
    private final ParquetFileWriter file;

    public ParquetWriter(Schema columns, FileOptions options, OutputStream out, FileContext context) {
        this.columns = columns;
        this.schema = ParquetTypes.of(columns);
        this.codec = PageCompressor.codecOf(options);
        this.rowGroupRows = (int) options.number("row_group_size", 1, Integer.MAX_VALUE, ROW_GROUP_ROWS);
        this.context = context;
        this.stream = new StreamFile(out);
        try {
            this.file = new ParquetFileWriter(
                    stream, schema, ParquetFileWriter.Mode.CREATE, 0, 0, BOUND_BYTES, BOUND_BYTES, true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public int blockRows() {
        return rowGroupRows;
    }

    @Override
    public long footerBytesPerBlock() {
        return FOOTER_BYTES_PER_CHUNK * schema.getPaths().size();
    }

    @Override
    public void start() throws IOException {
        file.start();
    }

    @Override
    public Block encode(List<MaterializedBatch> batches) {
        PageCompressor compressor = new PageCompressor(codec);
        ColumnChunkPageWriteStore pages = ColumnChunkPageWriteStore.builder()
                .withSchema(schema)
                .withCompressorProvider(column -> compressor)
                .withAllocator(HeapByteBufferAllocator.getInstance())
                .withColumnIndexTruncateLength(BOUND_BYTES)
                .withPageWriteChecksumEnabled(true)
                .build();
        Iterator<ColumnDescriptor> leaves = schema.getColumns().iterator();
        List<ChunkWriter.Page> buffers = new ArrayList<>();
        Vector scratch = new Vector();
        for (int column = 0; column < columns.size(); column++) {
            List<ChunkWriter> chunks = chunkWriters(columns.type(column), leaves, pages, buffers);
            Shredder shredder = new Shredder(columns.type(column), chunks);
            for (MaterializedBatch batch : batches) {
                context.cancellation().check();
                shredder.add(batch.read(column, scratch));
            }
            chunks.forEach(ChunkWriter::finish);
        }
        long rows = batches.stream().mapToLong(MaterializedBatch::rowCount).sum();
        return () -> {
            file.startBlock(rows);
            pages.flushToFileWriter(file);
            file.endBlock();
        };
    }

    /** Returns a writer for each leaf of a column. Columns are encoded in turn, and so share their buffers. */
    private static List<ChunkWriter> chunkWriters(
            Type type, Iterator<ColumnDescriptor> leaves, PageWriteStore pages, List<ChunkWriter.Page> buffers) {
        List<ChunkWriter> chunks = new ArrayList<>();
        for (Type leafType : Shredder.leavesOf(type).toList()) {
            if (buffers.size() == chunks.size()) {
                buffers.add(new ChunkWriter.Page());
            }
            ColumnDescriptor leaf = leaves.next();
            chunks.add(new ChunkWriter(leaf, leafType, pages.getPageWriter(leaf), buffers.get(chunks.size())));
        }
        return chunks;
    }

    @Override
    public void finish() throws IOException {
        if (columns.types().stream().noneMatch(type -> type.contains(Kind.INTERVAL))) {
            file.end(Map.of());
            return;
        }
        ByteArrayOutputStream tail = new ByteArrayOutputStream();
        OutputStream out = stream.divert(tail);
        file.end(Map.of());
        IntervalFooter.writeMended(tail.toByteArray(), out);
    }
}
