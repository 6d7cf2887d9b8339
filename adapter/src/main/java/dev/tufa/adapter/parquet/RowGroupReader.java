package dev.tufa.adapter.parquet;

import dev.tufa.adapter.parquet.page.Buffers;
import dev.tufa.adapter.parquet.page.ChunkDecoder;
import dev.tufa.adapter.parquet.page.FileRange;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Reads a row group, as batches of borrowed columns that last until the next batch. */
final class RowGroupReader implements BatchReader {
    private static final int MOST_WINDOW_ROWS = 2048;
    private static final int PACKED_ENTRY_BYTES = 10;

    private final Footer footer;
    private final RowGroup group;
    private final Schema schema;
    private final int windowRows;
    private final Runnable checkCancelled;
    private final RandomAccessFile file;
    private final Buffers buffers;
    private final List<ChunkDecoder> chunks = new ArrayList<>();
    private final List<WindowColumn> columns = new ArrayList<>();
    private long skipped;
    private long left;

    /** Opens the file, and takes over the reservation. */
    RowGroupReader(
            Portion portion, List<Integer> wanted, int batchRows, Reservation reservation, Runnable checkCancelled) {
        this.footer = portion.footer();
        this.group = portion.group();
        this.schema = footer.schema().schema().select(wanted);
        this.windowRows = wanted.isEmpty() ? Integer.MAX_VALUE : Math.min(MOST_WINDOW_ROWS, batchRows);
        this.checkCancelled = checkCancelled;
        this.left = portion.rows();
        this.skipped = portion.skipped();
        this.file = footer.open();
        this.buffers = new Buffers(
                reservation,
                wanted.stream()
                        .mapToInt(column ->
                                footer.schema().columns().get(column).leaves().size())
                        .sum());
        for (int i = 0; i < wanted.size(); i++) {
            Place place = Place.of(footer.file()).column(schema.name(i));
            try {
                columns.add(column(footer.schema().columns().get(wanted.get(i)), place, portion.groupStart()));
            } catch (TufaException e) {
                close();
                throw place.blame(e);
            }
        }
    }

    private WindowColumn column(Node node, Place place, long firstRow) {
        if (node instanceof Node.Leaf leaf) {
            return new FlatColumn(leaf, open(leaf), place, firstRow);
        }
        List<NestedLeaf> leaves = new ArrayList<>();
        double bytes = 0;
        for (Node.Leaf leaf : node.leaves()) {
            ColumnMetaData chunk = Footer.chunk(group, leaf);
            leaves.add(new NestedLeaf(leaf, open(leaf), capacity(chunk), buffers, checkCancelled));
            bytes += (double) chunk.getTotal_uncompressed_size() + (double) chunk.getNum_values() * PACKED_ENTRY_BYTES;
        }
        return new NestedColumn(node, leaves, (int) (bytes / (double) group.getNum_rows()), place, firstRow);
    }

    private ChunkDecoder open(Node.Leaf leaf) {
        ColumnMetaData chunk = Footer.chunk(group, leaf);
        FileRange range = footer.range(chunk, file, buffers);
        ChunkDecoder decoder =
                new ChunkDecoder(leaf.layout(), chunk, range, footer.dataEnd(), capacity(chunk), buffers);
        chunks.add(decoder);
        return decoder;
    }

    private int capacity(ColumnMetaData chunk) {
        return (int) Math.min(windowRows, chunk.getNum_values());
    }

    @Override
    public @Nullable MaterializedBatch next() {
        while (skipped > 0) {
            skipped -= advance(skipped).rowCount();
        }
        if (left == 0) {
            return null;
        }
        MaterializedBatch batch = advance(left);
        left -= batch.rowCount();
        return batch;
    }

    private MaterializedBatch advance(long most) {
        int rows = (int) Math.min(most, windowRows);
        for (WindowColumn column : columns) {
            rows = Math.min(rows, column.available());
        }
        Column[] window = new Column[columns.size()];
        for (int i = 0; i < window.length; i++) {
            window[i] = columns.get(i).advance(rows);
        }
        return MaterializedBatch.borrowing(schema, window, rows);
    }

    @Override
    public void close() {
        try (buffers;
                file) {
            chunks.forEach(ChunkDecoder::close);
        } catch (IOException e) {
            throw footer.file().failure(e);
        }
    }
}
