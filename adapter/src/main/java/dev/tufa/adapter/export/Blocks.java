package dev.tufa.adapter.export;

import com.google.common.collect.Iterables;
import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileWriter;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Scratch;
import dev.tufa.exec.pipeline.Environment;
import dev.tufa.exec.pipeline.Slicer;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows into blocks, and those into rounds. In each round the workers encode its blocks, while one of them
 * writes those of the round before. A block that is a whole file is written at once, by the worker that encoded it.
 */
final class Blocks implements Closeable {
    private static final int BLOCKS_PER_THREAD = 2;
    private static final int MOST_BLOCKS_IN_ROUND = 256;
    private static final long MOST_BLOCK_BYTES = 64 << 20;

    /** A round's rows, their encoding and that of the round before are held at once. */
    private static final int COPIES = 3;

    /** A footer describes each column of each block, so blocks of many columns may outgrow the usual round. */
    private static final long LEAST_BYTES_PER_COLUMN = 8 << 10;

    private static final int MOST_ROUNDS_IN_BLOCK = 2;

    /** A row that is larger than a round also passes whole through the encoder's and the compressor's buffers. */
    private static final int COPIES_OF_LONG_ROW = 8;

    /** Rows for one file. */
    private static final class Job {
        final OutputFile file;
        final List<MaterializedBatch> batches = new ArrayList<>();
        final List<MaterializedBatch> pins = new ArrayList<>();
        long rows;
        long bytes;
        final boolean beginsFile;
        boolean endsFile;
        FileWriter.@Nullable Block block;

        Job(OutputFile file, boolean beginsFile) {
            this.file = file;
            this.beginsFile = beginsFile;
        }

        boolean isWholeFile() {
            return beginsFile && endsFile;
        }

        void dropRows() {
            pins.forEach(MaterializedBatch::close);
            pins.clear();
            batches.clear();
        }
    }

    private final FileContext context;
    private final Reservation reservation;
    private final Reservation footer;
    private final int fullBlocksInRound;
    private final long roundBytes;
    private List<Job> encoded = List.of();
    private List<Job> gathered = new ArrayList<>();
    private long gatheredBytes;
    private int fullBlocks;

    Blocks(FileContext context) {
        Environment environment = context.environment();
        this.context = context;
        this.reservation = new Reservation(environment.memory(), "COPY TO", false, bytes -> {});
        this.footer = environment.memory().reserve("the footer of COPY TO");
        this.fullBlocksInRound = BLOCKS_PER_THREAD * environment.threads();
        this.roundBytes = Math.min(
                MOST_BLOCK_BYTES * fullBlocksInRound, environment.memory().limitBytes() / (8 * COPIES));
    }

    /** Ends the present file, if any. The next rows go to this one. */
    void begin(OutputFile file) {
        endFile();
        if (gathered.size() >= MOST_BLOCKS_IN_ROUND) {
            runRound();
        }
        gathered.add(new Job(file, true));
    }

    private void endFile() {
        if (!gathered.isEmpty()) {
            gathered.get(gathered.size() - 1).endsFile = true;
        }
    }

    /** Takes some columns and rows of a batch, which it keeps a hold on. */
    void add(MaterializedBatch source, List<Integer> columns, SelectionVector selection) {
        Column[] kept = columns.stream().map(source::column).toArray(Column[]::new);
        MaterializedBatch rows = MaterializedBatch.borrowing(
                        source.schema().select(columns), kept, source.positionCount())
                .select(selection);
        Job job = gathered.get(gathered.size() - 1);
        long bytes = rows.rowCount() * (Slicer.stringBytesInRow(rows) + (long) Long.BYTES * rows.columnCount());
        job.pins.add(source.retain());
        job.batches.add(rows);
        job.rows += rows.rowCount();
        job.bytes += bytes;
        gatheredBytes += bytes;
        long leastBytes = Math.min(LEAST_BYTES_PER_COLUMN * rows.columnCount(), MOST_ROUNDS_IN_BLOCK * roundBytes);
        boolean full = job.rows >= job.file.writer().blockRows()
                || job.bytes >= Math.min(MOST_BLOCK_BYTES, Math.max(leastBytes, roundBytes / 2));
        if (bytes > Math.max(roundBytes, Scratch.usualBytes())) {
            reservation.resize(Math.max(reservation.bytes(), COPIES_OF_LONG_ROW * bytes));
        }
        boolean refused = !reservation.tryResize(Math.max(reservation.bytes(), COPIES * gatheredBytes));
        fullBlocks += full ? 1 : 0;
        if (refused || fullBlocks == fullBlocksInRound || gatheredBytes >= Math.max(leastBytes, roundBytes)) {
            runRound();
        }
        if (full || gathered.isEmpty()) {
            gathered.add(new Job(job.file, false));
        }
    }

    /** Writes all that is left. */
    void finish() {
        endFile();
        runRound();
        runRound();
    }

    private void runRound() {
        context.parallel(1 + gathered.size(), task -> {
            if (task == 0) {
                encoded.stream().filter(job -> !job.isWholeFile()).forEach(this::writePart);
            } else {
                encode(gathered.get(task - 1));
            }
        });
        // An unfinished file stays in the list, where closing finds it.
        encoded = gathered;
        gathered = new ArrayList<>();
        gatheredBytes = 0;
        fullBlocks = 0;
    }

    private void encode(Job job) {
        context.cancellation().check();
        if (job.rows > 0) {
            job.block = job.file.writer().encode(job.batches);
        }
        job.dropRows();
        if (job.isWholeFile()) {
            write(job);
        }
    }

    /** Only one file at a time is written in parts. */
    private void writePart(Job job) {
        footer.grow(job.block == null ? 0 : job.file.writer().footerBytesPerBlock());
        write(job);
        if (job.endsFile) {
            footer.close();
        }
    }

    private void write(Job job) {
        context.cancellation().check();
        try {
            if (job.block != null) {
                job.file.append(job.block);
                job.block = null;
            }
            if (job.endsFile) {
                job.file.finish();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        reservation.close();
        footer.close();
        gathered.forEach(Job::dropRows);
        for (Job job : Iterables.concat(encoded, gathered)) {
            job.file.abandon();
        }
    }
}
