package dev.tufa.adapter.export;

import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.export.Partitions.Partition;
import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileFormat;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.FileWriter;
import dev.tufa.adapter.file.Option;
import dev.tufa.adapter.fileset.FileRequest;
import dev.tufa.adapter.fileset.Format;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.IoErrors;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A checked request to write rows to a file, or to a folder of partitions. It can be run many times. */
public final class Export {
    private static final Option PARTITION_BY = Option.of("partition_by");
    private static final Option WRITE_PARTITION_COLUMNS = Option.of("write_partition_columns");
    private static final Option OVERWRITE = Option.of("overwrite");
    private static final Option COMPRESSION = Option.of("compression");

    private final FileRequest request;
    private final String path;
    private final Format format;
    private final FileOptions options;
    private final Schema columns;
    private final List<Integer> keys;
    private final List<Integer> written;
    private final boolean gzip;
    private final boolean overwrite;

    /** Checks the options and the types, and touches no file. */
    public Export(FileRequest request, Schema columns, FileContext context) {
        FileFormat files = request.format().files();
        List<Option> known = new ArrayList<>(files.writeOptions());
        known.addAll(List.of(PARTITION_BY, WRITE_PARTITION_COLUMNS, OVERWRITE));
        if (files.isText()) {
            known.add(COMPRESSION);
        }
        FileOptions given = FileOptions.parse(request.options(), known, "writing " + request.format());
        this.request = request;
        this.path = request.paths().get(0);
        this.format = request.format();
        this.options = format.optionsFor(path, given.only(files.writeOptions()));
        this.columns = columns;
        this.keys = given.list(PARTITION_BY.name()).stream()
                .map(this::key)
                .distinct()
                .toList();
        boolean keepKeys = given.flag(WRITE_PARTITION_COLUMNS.name(), false);
        this.written = IntStream.range(0, columns.size())
                .filter(column -> keepKeys || !keys.contains(column))
                .boxed()
                .toList();
        this.gzip = Format.isGzip(path, given, files);
        this.overwrite = given.flag(OVERWRITE.name(), keys.isEmpty());
        if (written.isEmpty()) {
            throw new TufaException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "PARTITION_BY leaves no column for the files; add one, or give WRITE_PARTITION_COLUMNS");
        }
        newWriter(OutputStream.nullOutputStream(), context);
    }

    private int key(String name) {
        int[] namesakes = IntStream.range(0, columns.size())
                .filter(column -> columns.name(column).equalsIgnoreCase(name))
                .toArray();
        if (namesakes.length != 1) {
            throw new TufaException(
                    namesakes.length == 0 ? SqlState.UNDEFINED_COLUMN : SqlState.AMBIGUOUS_COLUMN,
                    "PARTITION_BY needs exactly one column \"%s\" among %s".formatted(name, columns.names()));
        }
        Type type = columns.type(namesakes[0]);
        if (!Partitions.canName(type)) {
            throw new TufaException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "PARTITION_BY a column of type %s is not supported; cast \"%s\" to VARCHAR"
                            .formatted(type.sqlName(), name));
        }
        return namesakes[0];
    }

    /** Returns the partition columns. Rows must come sorted by them, so that few files are open at a time. */
    public List<Integer> sortColumns() {
        return keys;
    }

    /**
     * Writes rows, and returns how many.
     *
     * @param lastCheck runs when all is written and nothing shows yet; if it throws, nothing ever will
     */
    public long run(BatchReader rows, FileContext context, Runnable lastCheck) {
        return publish(
                context, lastCheck, staging -> write(rows, context, partition -> () -> placeOf(partition, staging)));
    }

    /** Returns what an equal export can be made from, in another process. */
    public FileRequest request() {
        return request;
    }

    /**
     * Has other processes write the rows, and returns how many. Only the pieces that {@code writers} returns are kept,
     * so a writer may fail, or run twice.
     *
     * @param writers calls {@link #writePieces} with its argument: once, or once for each range of partitions
     */
    public long assemble(Function<Pieces.Folder, List<Pieces>> writers, FileContext context) {
        return publish(context, () -> {}, staging -> {
            try (Pieces.Folder folder = Pieces.Folder.beside(staging)) {
                long count = 0;
                for (Pieces pieces : writers.apply(folder)) {
                    for (Pieces.Piece piece : pieces.files()) {
                        Files.move(
                                folder.resolve(piece),
                                placeOf(piece.partition(), staging),
                                StandardCopyOption.ATOMIC_MOVE);
                    }
                    count += pieces.rowCount();
                }
                return count;
            }
        });
    }

    /** Writes rows to new files, for {@link #assemble} to put in their places. */
    public Pieces writePieces(BatchReader rows, Pieces.Folder folder, FileContext context) {
        List<Pieces.Piece> files = new ArrayList<>();
        try {
            long count = write(rows, context, partition -> {
                Pieces.Piece piece = new Pieces.Piece(UUID.randomUUID(), partition);
                files.add(piece);
                return () -> folder.create(piece);
            });
            return new Pieces(files, count);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Fills a hidden file or folder, and returns the number of rows. */
    private interface Filler {
        long fill(Path staging) throws IOException;
    }

    private long publish(FileContext context, Runnable lastCheck, Filler filler) {
        try (Destination destination =
                keys.isEmpty() ? new StagedFile(path, overwrite) : new StagedFolder(path, overwrite)) {
            long count = filler.fill(destination.staging());
            context.cancellation().check();
            lastCheck.run();
            destination.publish();
            return count;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private Path placeOf(Partition partition, Path staging) throws IOException {
        return keys.isEmpty()
                ? staging
                : partition.makeFolder(staging).resolve("data_0." + format.extension() + (gzip ? ".gz" : ""));
    }

    private long write(BatchReader rows, FileContext context, Function<Partition, OutputFile.Place> places)
            throws IOException {
        try (Blocks blocks = new Blocks(context)) {
            Consumer<Partition> begin = partition -> blocks.begin(
                    new OutputFile(places.apply(partition), gzip, out -> newWriter(out, context), context));
            long count =
                    keys.isEmpty() ? writeWhole(rows, begin, blocks) : writePartitions(rows, begin, blocks, context);
            blocks.finish();
            return count;
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private long writeWhole(BatchReader rows, Consumer<Partition> begin, Blocks blocks) {
        begin.accept(new Partition(List.of(), List.of()));
        return forEachBatch(rows, batch -> blocks.add(batch, written, batch.selection()));
    }

    private long writePartitions(BatchReader rows, Consumer<Partition> begin, Blocks blocks, FileContext context) {
        Partitions partitions = new Partitions(columns, keys, context.zone());
        return forEachBatch(rows, batch -> partitions.divide(batch, begin, run -> blocks.add(batch, written, run)));
    }

    private static long forEachBatch(BatchReader rows, Consumer<MaterializedBatch> action) {
        long count = 0;
        for (MaterializedBatch next = rows.next(); next != null; next = rows.next()) {
            try (MaterializedBatch batch = next) {
                action.accept(batch);
                count += batch.rowCount();
            }
        }
        return count;
    }

    private FileWriter newWriter(OutputStream out, FileContext context) {
        return format.files().writer(columns.select(written), options, out, context);
    }

    private TufaException failure(IOException cause) {
        return new TufaException(
                IoErrors.state(cause), "cannot write '%s': %s".formatted(path, IoErrors.cause(cause)), cause);
    }
}
